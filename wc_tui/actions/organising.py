"""The organiser's menu: a tournament's options, holding it, correcting a table's result, and ending it."""

from dataclasses import replace
from functools import partial

from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code
from wc_net.protocol.values import Stage
from wc_tui.actions import corrections, seats
from wc_tui.actions.action import ActionError, Frontend, PlayerAction, items_of
from wc_tui.actions.arguments import followed_tournament, read_number
from wc_tui.actions.conditions import (
    all_of,
    before_the_first_round,
    is_organiser,
    is_tournament_over,
    tournament_where,
    unless,
)
from wc_tui.actions.new_game import BOT_LEVEL
from wc_tui.actions.options import DECK, VARIANT, next_choice, option_actions
from wc_tui.actions.prompts import Confirmation, Menu, MenuItem
from wc_tui.client.app_state import AppState
from wc_tui.text import wording
from wc_tui.text.i18n import N_

_ROUNDS = (1, 2, 3, 4, 5, 6, 8)

_is_held = tournament_where(lambda tournament: tournament.held)
_is_running = tournament_where(lambda tournament: tournament.stage is Stage.PLAYING)

_HOLD = PlayerAction(
    "hold",
    lambda ui: ui.send(c.Hold()),
    N_("Hold the next round"),
    keys="h",
    when=all_of(_is_running, tournament_where(lambda tournament: tournament.has_a_round_to_come), unless(_is_held)),
)
_RELEASE = PlayerAction(
    "release", lambda ui: ui.send(c.Hold(on=False)), N_("Release the hold"), keys="h", when=_is_held
)


def _end(ui: Frontend) -> None:
    """End or delete the tournament, if the organiser confirms."""
    if followed_tournament(ui).stage is Stage.PLAYING:
        note = ui._("The finished rounds decide it. Games that are still running are dropped.")
    else:
        note = ui._("It is deleted, with any title that was won.")
    question = Confirmation(ui._("End the tournament"), note, is_irreversible=True)
    ui.confirm(question, partial(ui.send, c.EndTournament()))


def _may_end(state: AppState) -> bool:
    """Return whether the tournament can be ended or deleted. Only an operator can delete a title."""
    return state.session.is_operator or not is_tournament_over(state)


END = PlayerAction("end", _end, N_("End the tournament"), keys="k", when=_may_end)


def _rounds_item(ui: Frontend) -> list[MenuItem]:
    """Return the menu item that shows the number of rounds, and steps it."""
    tournament = followed_tournament(ui)
    # In a break, stepping down to the rounds that have been played would end it, with no question asked.
    least = tournament.round if tournament.running else tournament.round + 1
    choices = tuple(rounds for rounds in _ROUNDS if rounds >= least) or (tournament.rounds,)
    following = next_choice(choices, tournament.rounds)
    return [_SET_ROUNDS.item(ui, str(following), key="n", value=str(tournament.rounds))]


_SET_ROUNDS = PlayerAction(
    "rounds",
    lambda ui, number: ui.send(c.Configure(rounds=read_number(number, c.MAX_ROUNDS))),
    N_("Rounds"),
    usage="NUMBER",
    when=unless(is_tournament_over),
    menu_items=_rounds_item,
)


_AT_ANY_STAGE = (_HOLD, _RELEASE, _SET_ROUNDS, corrections.CARDBOARD, corrections.STRIKE)
_ORGANISERS_ACTIONS = (
    *_AT_ANY_STAGE,
    *option_actions(rules=False, when=before_the_first_round, in_a_tournament=True),
    *option_actions(rules=True, when=before_the_first_round, in_a_tournament=True),
    replace(DECK, when=before_the_first_round),
    replace(VARIANT, when=before_the_first_round),
    replace(BOT_LEVEL, when=before_the_first_round),
    replace(seats.REMOVE_ENTRANT, when=before_the_first_round),
    END,
)


def _open_organisers_menu(ui: Frontend) -> None:
    title = followed_tournament(ui).title
    if not is_organiser(ui.state):
        raise ActionError(wording.refusal(ui._, Code.NOT_ORGANISER))
    ui.open_menu(Menu(lambda: title, lambda: items_of(ui, _ORGANISERS_ACTIONS)))


ORGANISERS_MENU = PlayerAction(
    "menu", _open_organisers_menu, N_("organise"), keys="m", when=is_organiser, contains=_ORGANISERS_ACTIONS
)
FROM_A_TABLE = replace(
    ORGANISERS_MENU, verb="organise", label=N_("Organise the tournament"), keys="o", contains=_AT_ANY_STAGE
)
