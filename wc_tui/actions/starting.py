"""The owner's say in when a game starts: at once, later, or afresh for someone who came late."""

from functools import partial

from wc_net.protocol import commands as c
from wc_tui.actions.action import Frontend, PlayerAction
from wc_tui.actions.arguments import table_on_host
from wc_tui.actions.conditions import all_of, in_waiting_room, is_owner, table_where, unless
from wc_tui.actions.prompts import Confirmation
from wc_tui.text.i18n import N_

_starts_by_itself = all_of(in_waiting_room, is_owner, table_where(lambda table: table.latest.table.gathering))
_is_held = table_where(lambda table: table.latest.table.gathering and table.latest.table.gathering.held)

START = PlayerAction("start", lambda ui: ui.send(c.Start()), N_("start now"), keys="o", when=_starts_by_itself)
HOLD = PlayerAction(
    "hold", lambda ui: ui.send(c.Hold()), N_("hold"), keys="h", when=all_of(_starts_by_itself, unless(_is_held))
)
RELEASE = PlayerAction(
    "release",
    lambda ui: ui.send(c.Hold(on=False)),
    N_("count down"),
    keys="h",
    when=all_of(_starts_by_itself, _is_held),
)


def _deal_again(ui: Frontend) -> None:
    """Start the game afresh with those who came late, if the owner confirms."""
    names = ", ".join(table_on_host(ui).latest.table.latecomers)
    question = Confirmation(
        ui._("Deal again?"),
        ui._("The game starts afresh, with {names} in it. The bets so far are dropped.", names=names),
        yes=N_("Yes, deal again"),
        no=N_("No, play on"),
    )
    ui.confirm(question, partial(ui.send, c.DealAgain()))


DEAL_AGAIN = PlayerAction(
    "redeal",
    _deal_again,
    N_("deal again"),
    keys="d",
    when=all_of(is_owner, table_where(lambda table: table.latest.table.latecomers)),
)
