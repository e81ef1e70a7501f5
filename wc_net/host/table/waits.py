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
from wc_net.storage.rows import TableState

PAYOUT_SECONDS = 30
IDLE_SECONDS = 20
STALL_SECONDS = 180
RETRY_SECONDS = 2
# Long enough, at normal speed, for people to see what has just happened.
_BOT_PAUSE = {Phase.BETTING: 0.8, Phase.ROLLING: 1.1, Phase.MOVING: 0.9}
_MOMENT = 1.2


@dataclass(frozen=True)
class Turn:
    """One bet, or one roll and its move, by one player."""

    game: str | None
    race: int
    number: int
    player: str


@dataclass(frozen=True)
class Grace:
    """For a player whose line has dropped. Then a bot stands in."""

    player: str


@dataclass(frozen=True)
class BotPause:
    seq: int
    level: Level


@dataclass(frozen=True)
class TurnClock:
    turn: Turn
    seconds: int


@dataclass(frozen=True)
class IdleTurn:
    """Once it is over, the seat can be given away."""

    turn: Turn


@dataclass(frozen=True)
class PayoutClock:
    seq: int


@dataclass(frozen=True)
class NextDeal:
    seq: int


@dataclass(frozen=True)
class Stall:
    """Once it is over, the other players can take the table from its owner."""

    seq: int
    owner: str | None
    players: frozenset[str]


@dataclass(frozen=True)
class RetryWrite:
    pass


Wait = Grace | BotPause | TurnClock | IdleTurn | PayoutClock | NextDeal | Stall | RetryWrite


class Length(NamedTuple):
    seconds: float
    running: bool = True
    """If not, the wait keeps the time that it has left."""


Plan = dict[Wait, Length]


def turn_of(state: TableState, game: Game | None) -> Turn | None:
    """None unless a person is to play."""
    player = state.seats[game.turn].player if game and game.turn is not None else None
    if game is None or player is None:
        return None
    return Turn(state.game, len(game.races), len(game.race.bets) + len(game.race.turns), player)


def stall_of(state: TableState) -> Stall:
    # A newcomer to a waiting room starts it again, so that no stranger walks in and takes the table.
    return Stall(state.seq, state.owner, frozenset(() if state.stage is Stage.PLAYING else state.players))


def eager(state: TableState, presence: Presence) -> set[str]:
    """The players other than the owner who are here and want the table to go on."""
    wanting = {seat.player for seat in state.seats if seat.player and (seat.ready or state.stage is Stage.PLAYING)}
    return (wanting & presence.here) - {state.owner}


def plan(
    services: Services,
    state: TableState,
    game: Game | None,
    presence: Presence,
    events: tuple[Event, ...],
    *,
    saving: bool,
) -> Plan:
    here, playing = presence.here & state.players, state.stage is Stage.PLAYING
    waits: Plan = {}
    if here or (presence.visitors and not playing):
        for player in state.players - here - presence.lapsed:
            waits[Grace(player)] = Length(services.grace, saving)
    if len(state.players) > 1:
        waits[stall_of(state)] = Length(STALL_SECONDS, saving and bool(eager(state, presence)))
    if game and playing:
        running = bool(here) and saving and not state.paused
        if game.turn is None:
            waits |= _payout(state, presence, running)
        else:
            waits |= _turn(state, game, running)
            seat = state.seats[game.turn]
            if running and (seat.player is None or seat.player in presence.lapsed):
                moments = sum(isinstance(event, Dealt | PaceTaken | CameHome) for event in events)
                pause = (_BOT_PAUSE[game.phase] + moments * _MOMENT) * services.speed.scale
                waits[BotPause(state.seq, seat.level)] = Length(pause)
    if not saving:
        waits[RetryWrite()] = Length(RETRY_SECONDS)
    return waits


def _payout(state: TableState, presence: Presence, running: bool) -> Plan:
    if running and presence.here & state.players <= presence.done_reading:
        return {NextDeal(state.seq): Length(0)}
    if presence.done_reading or state.clock:
        return {PayoutClock(state.seq): Length(PAYOUT_SECONDS, running)}
    return {}


def _turn(state: TableState, game: Game, running: bool) -> Plan:
    waits: Plan = {}
    if turn := turn_of(state, game):
        if state.clock:
            waits[TurnClock(turn, state.clock)] = Length(state.clock, running)
        if len(state.players) > 1:
            waits[IdleTurn(turn)] = Length(IDLE_SECONDS, running)
    return waits
