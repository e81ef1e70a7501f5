"""What entrants and followers do in a tournament, and starting it."""

from dataclasses import replace
from functools import partial

from wc_net.protocol import commands as c
from wc_net.protocol.tournaments import MIN_ENTRANTS
from wc_net.protocol.values import Stage
from wc_tui.actions import joining, playing
from wc_tui.actions.action import ActionError, Frontend, PlayerAction
from wc_tui.actions.arguments import followed_tournament
from wc_tui.actions.conditions import tournament_where
from wc_tui.actions.prompts import Confirmation, MenuItem, digit_key, fixed_menu
from wc_tui.client import directions
from wc_tui.client.app_state import AppState
from wc_tui.text.i18n import N_

is_entered = tournament_where(lambda tournament: tournament.entered)
may_enter = tournament_where(lambda tournament: tournament.has_a_round_to_come and not tournament.entered)
may_start = tournament_where(lambda tournament: tournament.may_start and len(tournament.standings) >= MIN_ENTRANTS)
_has_running_games = tournament_where(lambda tournament: tournament.watchable)
is_a_latecomer = tournament_where(lambda tournament: tournament.is_open_to_a_latecomer)

GO_TO_OWN_TABLE = replace(
    joining.ENTER,
    label=N_("go to your table"),
    keys="enter",
    when=tournament_where(lambda tournament: tournament.table),
)
GO_TO_STANDINGS = PlayerAction(
    "tournament", lambda ui: ui.session.go_to_tournament(followed_tournament(ui).name), N_("standings"), is_final=True
)


def _may_be_ready(state: AppState) -> bool:
    followed = state.session.tournament_session
    return followed is not None and followed.may_be_ready


def _be_ready(ui: Frontend) -> None:
    """Say that the player is ready for the next round."""
    # If this was offered, the round may have been drawn meanwhile, and a refusal would only confuse.
    ui.session.send(c.Ready(), quiet=_may_be_ready(ui.state))


READY = PlayerAction("ready", _be_ready, N_("ready"), keys="enter", when=_may_be_ready)


def _start(ui: Frontend) -> None:
    """Draw the first round, if the organiser confirms."""
    tournament = followed_tournament(ui)
    title = ui._("Start with {count} entrants?", count=len(tournament.standings))
    note = ui._("Anyone who comes later plays from the next round.") if tournament.rounds > 1 else ""
    ui.confirm(Confirmation(title, note), partial(ui.send, c.StartTournament()))


START = PlayerAction("start", _start, N_("start"))


def _running_table_items(ui: Frontend) -> list[MenuItem]:
    """Return a menu item for watching each of the round's running games."""
    tournament = followed_tournament(ui)
    items = []
    for number, table in enumerate(tournament.tables, 1):
        if table in tournament.watchable:
            label = f"#{number} " + ", ".join(table.players)
            # It goes by the table's name, since the next round gives the number to another table.
            watch = partial(ui.send, c.Join(table.name, watch=True))
            items.append(MenuItem(digit_key(number), label, watch, typed=f"watch {number}"))
    return items


def _watch(ui: Frontend, words: str = "") -> None:
    """Watch the table that these words name, or with none the first game that is running."""
    running = followed_tournament(ui).watchable
    if words:
        ui.perform(joining.WATCH, words)
    elif running:
        ui.send(c.Join(running[0].name, watch=True))
    else:
        raise ActionError(ui._("No game is under way."))


WATCH = PlayerAction("watch", _watch, N_("watch"), keys="enter", usage="[NUMBER]", when=_has_running_games)
LIST_TABLES = PlayerAction(
    "tables",
    lambda ui: ui.open_menu(fixed_menu(ui._("Watch a table"), _running_table_items(ui))),
    N_("tables"),
    keys="w",
    when=_has_running_games,
)


def _may_invite(state: AppState) -> bool:
    tournament = state.session.tournament
    if tournament is None or not tournament.has_a_round_to_come:
        return False
    return bool(directions.to_tournament(state.session.me, tournament.name).lines)


INVITE = replace(playing.INVITE, when=_may_invite)


def _withdraw(ui: Frontend) -> None:
    """Take the player out of the tournament, if they confirm."""
    has_a_game = followed_tournament(ui).table is not None
    note = ui._("You keep your points, and can enter again until the last round is drawn.")
    if has_a_game:
        note = ui._("That gives up your running game.") + " " + note
    question = Confirmation(ui._("Withdraw?"), note, is_irreversible=has_a_game)
    ui.confirm(question, partial(ui.session.send_and_leave_table, c.Withdraw()))


WITHDRAW = PlayerAction(
    "withdraw",
    _withdraw,
    N_("withdraw"),
    keys="x",
    when=tournament_where(lambda tournament: tournament.entered and tournament.stage is not Stage.FINISHED),
)
