"""Decides when a table's game starts, and for whom it could be dealt again."""

from wc_core.components import MAX_SEATS, MIN_SEATS
from wc_net.host.services import Visitor
from wc_net.host.table.presence import Presence
from wc_net.protocol.values import Stage
from wc_net.storage.table_state import TableState


def is_due(state: TableState, here: set[str], *, is_counting_down: bool) -> bool:
    """Return whether a waiting room's game should start: everyone is ready, and one of them is here."""
    if state.stage is not Stage.WAITING or not here & state.players:
        return False
    if not all(seat.ready for seat in state.seats if seat.player):
        return False
    if state.gathering:
        return not state.gathering.is_held and not is_counting_down
    return len(state.seats) >= MIN_SEATS


def is_only_a_change_of_seats(before: TableState, after: TableState) -> bool:
    """Return whether someone has come or gone between two states, and nobody has said that they are ready."""
    have_seats_changed = [seat.player for seat in before.seats] != [seat.player for seat in after.seats]
    return have_seats_changed and after.ready_players <= before.ready_players


def with_one_not_ready(state: TableState, here: set[str]) -> TableState:
    """Return the state in which the owner, or if they are away someone who is here, has to say that they are ready."""
    players_here = [seat.player for seat in state.seats if seat.player and seat.player in here]
    asked = state.owner if state.owner in players_here else players_here[0]
    return state.with_seats_changed(state.seats_of(asked), ready=False)


def may_deal_again(state: TableState) -> bool:
    """Return whether a game could still be started afresh. One that somebody has left has a result already."""
    return state.is_before_the_first_roll and not state.progress.departures and not state.policy.has_fixed_seats


def watchers_to_seat(state: TableState, presence: Presence) -> dict[str, Visitor]:
    """Return the watchers who came to play and for whom there is room, by name, the earliest first."""
    room = MAX_SEATS - sum(1 for seat in state.seats if seat.player)
    watchers = presence.watchers(state).items()
    came_to_play = [(name, each) for name, each in watchers if each.player.id in presence.came_to_play]
    return dict(came_to_play[:room])


def latecomers(state: TableState, presence: Presence) -> tuple[str, ...]:
    """Return the names of those for whom the game could be dealt again, whether or not they have taken a bot's seat."""
    if not may_deal_again(state):
        return ()
    in_bots_seats = [seat.name for seat in state.seats if seat.player and seat.taken_over]
    return (*in_bots_seats, *watchers_to_seat(state, presence))
