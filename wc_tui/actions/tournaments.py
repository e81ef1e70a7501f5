"""What entrants and the organiser do in a tournament."""

from dataclasses import replace
from functools import partial

from wc_net.protocol import commands as c
from wc_net.protocol.tournaments import MIN_ENTRANTS
from wc_net.protocol.values import Stage
from wc_tui.actions import joining, playing, seats
from wc_tui.actions.action import ActionError, Frontend, PlayerAction, items_of
from wc_tui.actions.arguments import followed_tournament, read_number
from wc_tui.actions.conditions import before_the_first_round, is_tournament_over, tournament_where
from wc_tui.actions.new_game import BOT_LEVEL
from wc_tui.actions.options import DECK, VARIANT, next_choice, option_actions
from wc_tui.actions.prompts import Confirmation, Menu, MenuItem, digit_key, fixed_menu
from wc_tui.client import directions
from wc_tui.client.app_state import AppState
from wc_tui.text.i18n import N_

_ROUNDS = (1, 2, 3, 4, 5, 6, 8)

is_entered = tournament_where(lambda tournament: tournament.entered)
may_enter = tournament_where(lambda tournament: tournament.has_a_round_to_come and not tournament.entered)
may_start = tournament_where(lambda tournament: tournament.may_start and len(tournament.standings) >= MIN_ENTRANTS)
_has_running_games = tournament_where(lambda tournament: tournament.running)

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
        if table in tournament.running:
            label = f"#{number} " + ", ".join(table.players)
            # It goes by the table's name, since the next round gives the number to another table.
            watch = partial(ui.send, c.Join(table.name, watch=True))
            items.append(MenuItem(digit_key(number), label, watch, typed=f"watch {number}"))
    return items


def _watch(ui: Frontend, words: str = "") -> None:
    """Watch the table that these words name, or with none the first game that is running."""
    running = followed_tournament(ui).running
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


def _end(ui: Frontend) -> None:
    """End or delete the tournament, if the organiser confirms."""
    if followed_tournament(ui).stage is Stage.PLAYING:
        note = ui._("The finished rounds decide it. Games that are still running are dropped.")
    else:
        note = ui._("It is deleted, with any title that was won.")
    question = Confirmation(ui._("End the tournament"), note, is_irreversible=True)
    ui.confirm(question, partial(ui.send, c.EndTournament()))


END = PlayerAction("end", _end, N_("End the tournament"), keys="k")


def _rounds_item(ui: Frontend) -> list[MenuItem]:
    """Return the menu item that shows the number of rounds, and steps it."""
    rounds = followed_tournament(ui).rounds
    return [_SET_ROUNDS.item(ui, str(next_choice(_ROUNDS, rounds)), key="n", value=str(rounds))]


_SET_ROUNDS = PlayerAction(
    "rounds",
    lambda ui, number: ui.send(c.Configure(rounds=read_number(number, c.MAX_ROUNDS))),
    N_("Rounds"),
    usage="NUMBER",
    when=before_the_first_round,
    menu_items=_rounds_item,
)


_ORGANISERS_ACTIONS = (
    _SET_ROUNDS,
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
    ui.open_menu(Menu(lambda: title, lambda: items_of(ui, _ORGANISERS_ACTIONS)))


def _may_organise(state: AppState) -> bool:
    """Return whether the organiser's menu has anything for this player. Only an operator can delete a title."""
    tournament = state.session.tournament
    if tournament is None or not tournament.may_manage:
        return False
    return state.session.is_operator or not is_tournament_over(state)


ORGANISERS_MENU = PlayerAction(
    "menu", _open_organisers_menu, N_("organise"), keys="m", when=_may_organise, contains=_ORGANISERS_ACTIONS
)
