"""Conditions for offering an action, and ways to build them."""

from collections.abc import Callable

from wc_net.protocol.tournaments import Tournament
from wc_net.protocol.values import Stage
from wc_tui.actions.action import Condition
from wc_tui.client.app_state import AppState
from wc_tui.client.table_session import TableSession, TableStep


def all_of(*conditions: Condition) -> Condition:
    """Return a condition that holds when all of these do."""
    return lambda state: all(condition(state) for condition in conditions)


def unless(condition: Condition) -> Condition:
    """Return a condition that holds when this one does not."""
    return lambda state: not condition(state)


def table_where(test: Callable[[TableSession], object]) -> Condition:
    """Return a condition that holds while the player is looking at a table that passes a test."""
    return lambda state: state.table_session is not None and bool(test(state.table_session))


def table_on_host_where(test: Callable[[TableSession], object]) -> Condition:
    """Return a condition that holds while the player has a place at a host's table that passes a test."""
    return lambda state: state.session.table_session is not None and bool(test(state.session.table_session))


def tournament_where(test: Callable[[Tournament], object]) -> Condition:
    """Return a condition that holds while the player follows a tournament that passes a test."""
    return lambda state: state.session.tournament is not None and bool(test(state.session.tournament))


def showing(*steps: TableStep) -> Condition:
    """Return a condition that holds while one of these parts of a game is on screen."""
    return table_where(lambda table: table.step in steps)


def has_guests(state: AppState) -> bool:
    """Return whether other people can connect to this host."""
    return bool(state.session.me and state.session.me.address)


def is_back_for_a_rematch(state: AppState) -> bool:
    """Return whether the player is being shown a game's end, and has a seat in the waiting room of the same table."""
    ending = state.session.ending
    table_session = state.session.table_session
    if ending is None or table_session is None or table_session.is_in_a_game:
        return False
    return bool(table_session.latest.mine) and table_session.latest.table.name == ending.table_session.latest.table.name


def is_away_from_lobby(state: AppState) -> bool:
    """Return whether the player is at one of the host's tables or tournaments."""
    return bool(state.session.table_session or state.session.tournament)


def on_a_touch_screen(state: AppState) -> bool:
    """Return whether the player has buttons in place of keys."""
    return state.session.settings.is_touch


def is_alone(state: AppState) -> bool:
    """Return whether this is `play`."""
    return state.alone


in_waiting_room = showing(TableStep.WAITING_ROOM)
is_owner = table_on_host_where(lambda table: table.is_owner)
is_in_a_game = table_on_host_where(lambda table: table.is_in_a_game)
is_game_running = table_on_host_where(lambda table: table.latest.table.stage is Stage.PLAYING)
at_a_tournaments_table = table_on_host_where(lambda table: table.latest.table.tournament)
at_a_daily_race = table_on_host_where(lambda table: table.latest.table.daily)
is_organiser = tournament_where(lambda tournament: tournament.may_manage)
before_the_first_round = tournament_where(lambda tournament: tournament.stage is Stage.WAITING)
is_tournament_over = tournament_where(lambda tournament: tournament.stage is Stage.FINISHED)
