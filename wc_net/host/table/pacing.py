"""Works out how fast a table plays, and how long its bots pause."""

from wc_core.events import CameHome, Dealt, Event, PaceTaken
from wc_core.state import Phase
from wc_net.clock import Speed
from wc_net.host.services import Services
from wc_net.host.table.presence import Presence
from wc_net.pace import SOLO_HIGHLIGHT_SCALE, SOLO_TURN_SCALE
from wc_net.storage.rows import Player
from wc_net.storage.table_state import TableState

_PACE_OF_BOTS_ALONE = 0.25
# These pauses, in seconds, are long enough at normal speed for people to see what has just happened.
_TURN_PAUSES = {Phase.BETTING: 0.8, Phase.ROLLING: 1.1, Phase.MOVING: 0.9}
_HIGHLIGHT_PAUSES: dict[type[Event], float] = {Dealt: 1.2, PaceTaken: 1.4, CameHome: 2.3}


def own_speed(player: Player) -> Speed | None:
    """Return the speed that a player has chosen in their settings, or None if they have left it automatic."""
    chosen = player.settings.get("speed")
    return next((speed for speed in Speed if speed == chosen), None)


def follows_own_speed(state: TableState, player: str) -> bool:
    """Return whether a player's own speed is the table's too, because nobody else plays there or waits for it."""
    return state.players == {player} and not state.policy.has_fixed_seats


def speed_in_force(services: Services, state: TableState, presence: Presence) -> Speed:
    """Return the table's own speed if it has one, or else its only player's, or else the host's."""
    if state.options.speed:
        return state.options.speed
    for visitor in presence.visitors:
        if follows_own_speed(state, visitor.player.id):
            return own_speed(visitor.player) or services.speed
    return services.speed


def bot_pause(
    services: Services, state: TableState, presence: Presence, phase: Phase, events: tuple[Event, ...]
) -> float:
    """Return the seconds for which a bot waits before it acts. `events` are those that have just happened."""
    for_the_turn = _TURN_PAUSES[phase]
    for_highlights = sum(_HIGHLIGHT_PAUSES.get(type(event), 0) for event in events)
    if state.is_solo:
        for_the_turn *= SOLO_TURN_SCALE
        for_highlights *= SOLO_HIGHLIGHT_SCALE
    speed = speed_in_force(services, state, presence)
    return (for_the_turn + for_highlights) * speed.scale * _scale_for_bots_alone(state, presence)


def _scale_for_bots_alone(state: TableState, presence: Presence) -> float:
    """Return what a bot's pause is multiplied by. At a table that limits delays, bots alone play faster."""
    if not state.policy.limits_delays or state.players - presence.past_grace:
        return 1
    return _PACE_OF_BOTS_ALONE if presence.visitors else 0
