"""The ways to leave a table, a tournament or the host."""

from dataclasses import replace
from functools import partial

from wc_net.protocol import commands as c
from wc_net.protocol.errors import Reason
from wc_net.protocol.messages import Stage, Update
from wc_tui.actions import organising, tournaments
from wc_tui.actions.action import ActionError, Frontend, PlayerAction, items_of
from wc_tui.actions.arguments import table_on_host
from wc_tui.actions.conditions import (
    all_of,
    at_a_tournaments_table,
    is_away_from_lobby,
    is_in_a_game,
    is_organiser,
    unless,
)
from wc_tui.actions.prompts import Confirmation, Menu, MenuKind
from wc_tui.text import wording
from wc_tui.text.i18n import N_

QUIT = PlayerAction("quit", lambda ui: ui.session.quit(), N_("Quit"), keys="y", short_verb="q")


def _go_to_lobby(ui: Frontend) -> None:
    """Go to the lobby. A seat in a running game is kept."""
    ui.state.close_local_places()
    if ui.session.ending:
        ui.session.dismiss_ending()
    if ui.session.lobby is None:
        ui.send(c.Browse())


GO_TO_LOBBY = PlayerAction("lobby", _go_to_lobby, N_("Go to the lobby"), keys="l", when=is_away_from_lobby)


def _is_free_to_give_up(update: Update) -> bool:
    """Return whether the player is alone among bots and has yet to bet, so that giving up costs nothing."""
    if update.view is None or update.table.tournament:
        return False
    is_alone = all(seat.bot or at in update.mine for at, seat in enumerate(update.table.seats))
    has_bet = any(bet.seat in update.mine for bet in update.view.bets)
    return is_alone and update.view.race == 1 and not has_bet


def _agreement_to_give_up(update: Update) -> str:
    """Return the words for agreeing to give up, which say what it costs."""
    if update.table.daily:
        return N_("Yes") if update.table.daily.practice else N_("Yes, and get no score today")
    return N_("Yes") if _is_free_to_give_up(update) else N_("Yes, and take last place")


def _give_up(ui: Frontend) -> None:
    """Give up the player's seat in a running game and go to the lobby, if they confirm."""
    table_session = table_on_host(ui)
    if not table_session.is_in_a_game:
        raise ActionError(wording.describe_reason(ui._, Reason.NO_GAME))
    question = Confirmation(
        ui._("Give up your seat for good"),
        yes=_agreement_to_give_up(table_session.latest),
        no=N_("No, keep it"),
        is_irreversible=True,
    )
    ui.confirm(question, partial(ui.send, c.Browse(give_up=True)))


_ACTIONS = (
    QUIT,
    replace(
        tournaments.GO_TO_STANDINGS,
        label=N_("Go to the tournament's standings"),
        keys="t",
        when=all_of(at_a_tournaments_table, unless(is_in_a_game)),
    ),
    GO_TO_LOBBY,
    PlayerAction("giveup", _give_up, N_("Give up your seat for good"), keys="g", when=is_in_a_game),
    replace(
        tournaments.WITHDRAW,
        label=N_("Withdraw from the tournament"),
        when=all_of(at_a_tournaments_table, tournaments.WITHDRAW.when),
    ),
    replace(organising.END, when=all_of(is_in_a_game, is_organiser)),
)


def _consequences(ui: Frontend) -> list[str]:
    """Return what happens to the player's seat or entry if they leave now."""
    _ = ui._
    tournament = ui.session.tournament
    table_session = ui.session.table_session
    if tournament and tournament.entered and tournament.stage is not Stage.FINISHED:
        note = _("You stay entered. A game that a bot mostly plays for you scores nothing.")
    elif table_session is None or not table_session.is_in_a_game:
        return []
    elif table_session.latest.table.wait:
        note = _("This table waits for absent players.")
    else:
        note = _("Your seat is kept. If others play on, a bot stands in until you are back.")
    return [note, *ui.session.rejoin_code_note()]


def _open_leave_menu(ui: Frontend) -> None:
    ui.open_menu(
        Menu(lambda: ui._("Leave?"), lambda: items_of(ui, _ACTIONS), lambda: _consequences(ui), MenuKind.LEAVE)
    )


LEAVE_MENU = PlayerAction("leave", _open_leave_menu, N_("leave"), keys="q,ctrl+c", contains=_ACTIONS)


def _leave_finished_table(ui: Frontend) -> None:
    """Go from the final standings to the lobby. A player is first told that it frees their seat."""
    if not table_on_host(ui).latest.mine:
        _go_to_lobby(ui)
        return
    question = Confirmation(
        ui._("Leave the table?"),
        ui._("That frees your seat for the rematch. The table remembers your wins while it is open."),
        yes=N_("Yes, go to the lobby"),
        no=N_("No, stay here"),
    )
    ui.confirm(question, partial(_go_to_lobby, ui))


LEAVE_FINISHED_TABLE = replace(GO_TO_LOBBY, run=_leave_finished_table)
