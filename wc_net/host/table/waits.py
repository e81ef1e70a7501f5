"""What a table is waiting for, worked out afresh from its state after every change.

A wait's fields say what it is about. While they stay the same it is the same wait, with the time that it has left.
So nobody gains time by coming, going or pausing.
"""

from dataclasses import dataclass
from typing import NamedTuple

from wc_core.bots import Level
from wc_core.events import CameHome, Dealt, Event, PaceTaken
from wc_core.state import Game, Phase
from wc_net.host.services import Services
from wc_net.host.table.presence import Presence
from wc_net.protocol.messages import Stage
from wc_net.storage.table_state import TableState

PAYOUT_SECONDS = 30
IDLE_SECONDS = 20
STALL_SECONDS = 180
# During a pause, the others may be at dinner.
ANSWER_SECONDS, PAUSED_ANSWER_SECONDS = 60, 3600
BROWSER_GRACE_SECONDS = 1800
VOTE_SECONDS = 30
RETRY_SECONDS = 2
# The clock at a table that is hurried, and for someone who keeps letting it run out.
HURRIED_SECONDS, REPEATED_TIMEOUT_SECONDS, TIMEOUTS_FORGIVEN = 10, 5, 1
_PACE_OF_BOTS_ALONE = 0.25
# Long enough, at normal speed, for people to see what has just happened.
_BOT_PAUSE = {Phase.BETTING: 0.8, Phase.ROLLING: 1.1, Phase.MOVING: 0.9}
_EVENT_PAUSES: dict[type[Event], float] = {Dealt: 1.2, PaceTaken: 1.4, CameHome: 2.3}


@dataclass(frozen=True)
class PlayerTurn:
    """One bet, or one roll and its move, by one player."""

    game: str
    race: int
    number: int
    player: str


@dataclass(frozen=True)
class Grace:
    """For a player whose line has dropped. Then a bot stands in."""

    player: str


@dataclass(frozen=True)
class BrowserGrace:
    """For a phone that sleeps between games. Then it loses its seat."""

    player: str


@dataclass(frozen=True)
class BotPause:
    seq: int
    level: Level


@dataclass(frozen=True)
class TurnClock:
    turn: PlayerTurn
    seconds: int


@dataclass(frozen=True)
class IdleTurn:
    """Once it is over, the seat can be given away."""

    turn: PlayerTurn


@dataclass(frozen=True)
class PayoutClock:
    seq: int


@dataclass(frozen=True)
class NextDeal:
    seq: int


@dataclass(frozen=True)
class Stall:
    """One player's wait for the others. Once it is over, the table can be taken from its owner."""

    seq: int
    stall_restarts: int
    player: str


@dataclass(frozen=True)
class TakeOverAnswers:
    """Someone has asked for the stalled table. Once it is over, those who have not answered do not count."""

    through_a_pause: bool


@dataclass(frozen=True)
class VoteAnswers:
    """To a take-back, or to a claim to a seat. Once it is over, the answer is no."""

    asker: str


@dataclass(frozen=True)
class RetryWrite:
    pass


Wait = (
    Grace
    | BrowserGrace
    | BotPause
    | TurnClock
    | IdleTurn
    | PayoutClock
    | NextDeal
    | Stall
    | TakeOverAnswers
    | VoteAnswers
    | RetryWrite
)


class Duration(NamedTuple):
    seconds: float
    running: bool = True
    """If not, the wait keeps the time that it has left."""


Plan = dict[Wait, Duration]


def turn_of(state: TableState, game: Game | None) -> PlayerTurn | None:
    """None unless a person is to play."""
    player = state.seats[game.turn].player if game and game.turn is not None else None
    if game is None or player is None:
        return None
    return PlayerTurn(state.progress.id, len(game.races), len(game.race.bets) + len(game.race.turns), player)


def stall_of(state: TableState, presence: Presence, player: str) -> Stall:
    return Stall(state.seq, presence.stall_restarts, player)


def blocked_players(state: TableState, game: Game | None, presence: Presence) -> set[str]:
    """The players other than the owner who are here, want the table to go on, and are not holding it up."""
    wanting = {seat.player for seat in state.seats if seat.player and (seat.ready or state.stage is Stage.PLAYING)}
    turn = None if state.is_paused else turn_of(state, game)
    return (wanting & presence.here) - {state.owner, turn.player if turn else None}


def plan(
    services: Services,
    state: TableState,
    game: Game | None,
    presence: Presence,
    events: tuple[Event, ...],
    *,
    can_save: bool,
) -> Plan:
    here, playing = presence.here & state.players, state.stage is Stage.PLAYING
    waits: Plan = {}
    if presence.vote:
        waits[VoteAnswers(presence.vote.asker)] = Duration(VOTE_SECONDS)
    going = bool(here or presence.supervision.keeps_going)
    if not state.options.wait and (going or (presence.visitors and not playing)):
        turn = None if state.is_paused else turn_of(state, game)
        for player in state.players - here - presence.past_grace:
            in_browser = state.seats[state.seats_of(player)[0]].in_browser
            if in_browser and not playing:
                waits[BrowserGrace(player)] = Duration(BROWSER_GRACE_SECONDS, can_save)
            else:
                awaited = not in_browser or bool(turn and turn.player == player)
                waits[Grace(player)] = Duration(services.grace, can_save and awaited)
    if len(state.players) > 1 and not state.options.wait and not state.policy.has_fixed_seats:
        waits |= _stall_waits(state, presence, blocked_players(state, game, presence) if can_save else set())
    if game and playing:
        # At a table that waits, the bots play on to the next person, who can then be told that it is their turn.
        running = (going or state.options.wait) and can_save and not state.is_paused
        if game.turn is None:
            waits |= _payout_waits(state, presence, running)
        else:
            waits |= _turn_waits(state, game, presence, running)
            seat = state.seats[game.turn]
            if running and (seat.player is None or seat.player in presence.past_grace):
                event_pause = sum(_EVENT_PAUSES.get(type(event), 0) for event in events)
                pause = (
                    (_BOT_PAUSE[game.phase] + event_pause) * services.speed.scale * _bot_pause_factor(state, presence)
                )
                waits[BotPause(state.seq, seat.level)] = Duration(pause)
    if not can_save:
        waits[RetryWrite()] = Duration(RETRY_SECONDS)
    return waits


def _bot_pause_factor(state: TableState, presence: Presence) -> float:
    """Return what a bot's pause is multiplied by."""
    if not state.policy.limits_delays or state.players - presence.past_grace:
        return 1
    return _PACE_OF_BOTS_ALONE if presence.visitors else 0


def _stall_waits(state: TableState, presence: Presence, waiting: set[str]) -> Plan:
    seconds = max(STALL_SECONDS, state.options.clock + IDLE_SECONDS)
    waits: Plan = {stall_of(state, presence, player): Duration(seconds, player in waiting) for player in state.players}
    if presence.taking_over:
        waits[TakeOverAnswers(through_a_pause=False)] = Duration(ANSWER_SECONDS, bool(waiting) and not state.is_paused)
        waits[TakeOverAnswers(through_a_pause=True)] = Duration(PAUSED_ANSWER_SECONDS, bool(waiting))
    return waits


def _payout_waits(state: TableState, presence: Presence, running: bool) -> Plan:
    if running and presence.here & state.players <= presence.done_reading:
        return {NextDeal(state.seq): Duration(0)}
    if not state.options.wait and (presence.done_reading or state.options.clock):
        return {
            PayoutClock(state.seq): Duration(
                HURRIED_SECONDS if presence.supervision.is_hurried else PAYOUT_SECONDS, running
            )
        }
    return {}


def _turn_waits(state: TableState, game: Game, presence: Presence, running: bool) -> Plan:
    waits: Plan = {}
    if not state.options.wait and (turn := turn_of(state, game)):
        if state.options.clock:
            seconds = (
                min(state.options.clock, HURRIED_SECONDS) if presence.supervision.is_hurried else state.options.clock
            )
            if state.policy.limits_delays and presence.timeouts[turn.player] > TIMEOUTS_FORGIVEN:
                seconds = REPEATED_TIMEOUT_SECONDS
            waits[TurnClock(turn, seconds)] = Duration(seconds, running)
        if len(state.players) > 1:
            waits[IdleTurn(turn)] = Duration(IDLE_SECONDS, running)
    return waits
