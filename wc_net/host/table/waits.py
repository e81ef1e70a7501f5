"""Works out what a table is waiting for, afresh from its state after every change.

A wait's fields say what it is about. While they stay the same it is the same wait, with the time that it has left.
So nobody gains time by coming, going or pausing.
"""

from dataclasses import dataclass
from typing import NamedTuple

from wc_core.bots import Level
from wc_core.events import Event
from wc_core.state import Game
from wc_net.clock import Speed
from wc_net.host.services import Services
from wc_net.host.table import pacing
from wc_net.host.table.presence import Presence
from wc_net.protocol.messages import Stage
from wc_net.storage.table_state import TableState

GATHERING_SECONDS = 20
PAYOUT_SECONDS = 30
IDLE_SECONDS = 20
STALL_SECONDS = 180
ANSWER_SECONDS = 60
# During a pause, the others may be at dinner.
PAUSED_ANSWER_SECONDS = 3600
BROWSER_GRACE_SECONDS = 1800
VOTE_SECONDS = 30
RETRY_SECONDS = 2
# This is the clock at a table that others have long been waiting for.
HURRIED_SECONDS = 10
# This is the clock for someone who has let it run out more than TIMEOUTS_FORGIVEN times in a row.
REPEATED_TIMEOUT_SECONDS = 5
TIMEOUTS_FORGIVEN = 1


@dataclass(frozen=True)
class PlayerTurn:
    """Identifies one person's turn: one bet, or one roll and its move."""

    game: str
    race: int
    number: int
    player: str


@dataclass(frozen=True)
class MorePlayers:
    """Waits for more people to join these, at a table that starts by itself. Then it starts once all are ready.

    It stays in the plan during the game, so a rematch between the same people does not wait again.
    """

    players: frozenset[str]


@dataclass(frozen=True)
class Grace:
    """Waits for a disconnected player. Then a bot stands in for them, or between games they lose their seat."""

    player: str


@dataclass(frozen=True)
class BrowserGrace:
    """Waits between games for a player whose browser has disconnected, as when a phone sleeps.

    Then they lose their seat.
    """

    player: str


@dataclass(frozen=True)
class BotPause:
    """Waits before a bot acts, so that people can follow the game."""

    seq: int
    level: Level


@dataclass(frozen=True)
class TurnClock:
    """Waits for a person to take their turn. Then a bot takes it for them."""

    turn: PlayerTurn
    seconds: int


@dataclass(frozen=True)
class IdleTurn:
    """Waits for a person to take their turn. Then the owner may give their seat away."""

    turn: PlayerTurn


@dataclass(frozen=True)
class PayoutClock:
    """Waits for the remaining players to read the payout. Then the next race is dealt."""

    seq: int


@dataclass(frozen=True)
class NextDeal:
    """Deals the next race at once, since everyone who is here has read the payout."""

    seq: int


@dataclass(frozen=True)
class Stall:
    """Times how long one player is kept waiting by the others. Then the table can be taken from its owner."""

    seq: int
    stall_restarts: int
    player: str


@dataclass(frozen=True)
class TakeOverAnswers:
    """Waits for others to join a request to take over a stalled table. Then the request is granted without them."""

    through_a_pause: bool


@dataclass(frozen=True)
class VoteAnswers:
    """Waits for the answers to a vote. Then the vote fails."""

    asker: str


@dataclass(frozen=True)
class RetryWrite:
    """Waits after a failed write. Then the table tries to save again."""


Wait = (
    MorePlayers
    | Grace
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
    """How long a wait lasts, and whether its countdown is running."""

    seconds: float
    running: bool = True
    """If not, the wait keeps the time that it has left."""


Plan = dict[Wait, Duration]


def turn_of(state: TableState, game: Game | None) -> PlayerTurn | None:
    """Return the present turn, or None unless a person is to play."""
    player = state.seats[game.turn].player if game and game.turn is not None else None
    if game is None or player is None:
        return None
    return PlayerTurn(state.progress.id, len(game.races), len(game.race.bets) + len(game.race.turns), player)


def more_players(services: Services, state: TableState) -> MorePlayers | None:
    """Return the wait for more people, or None at a table that has no countdown."""
    if state.gathering is None or state.gathering.is_held or services.speed is Speed.INSTANT:
        return None
    return MorePlayers(frozenset(state.players))


def stall_of(state: TableState, presence: Presence, player: str) -> Stall:
    """Return the `Stall` that times this player's wait at present."""
    return Stall(state.seq, presence.stall_restarts, player)


def blocked_players(state: TableState, game: Game | None, presence: Presence) -> set[str]:
    """Return the players other than the owner who are here, want the table to go on, and are not holding it up."""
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
    """Return everything that a table is waiting for, and for how long.

    `events` are those that have just happened, which lengthen a bot's pause. While the table cannot save, play stops.
    """
    is_playing = state.stage is Stage.PLAYING
    is_attended = bool(presence.here & state.players or presence.supervision.keeps_going)
    waits: Plan = {}
    if countdown := more_players(services, state):
        waits[countdown] = Duration(GATHERING_SECONDS, is_attended and can_save)
    if presence.vote:
        waits[VoteAnswers(presence.vote.asker)] = Duration(VOTE_SECONDS)
    is_watched_between_games = bool(presence.visitors) and not is_playing
    if not state.options.wait and (is_attended or is_watched_between_games):
        waits |= _grace_waits(services, state, game, presence, can_save=can_save)
    if len(state.players) > 1 and not state.options.wait and not state.policy.has_fixed_seats:
        waits |= _stall_waits(state, presence, blocked_players(state, game, presence) if can_save else set())
    if game and is_playing:
        # At a table that waits, the bots play on to the next person, who can then be told that it is their turn.
        running = (is_attended or state.options.wait) and can_save and not state.is_paused
        if game.turn is None:
            waits |= _payout_waits(state, presence, running)
        else:
            waits |= _turn_waits(state, game, presence, running)
            seat = state.seats[game.turn]
            if running and (seat.player is None or seat.player in presence.past_grace):
                pause = pacing.bot_pause(services, state, presence, game.phase, events)
                waits[BotPause(state.seq, seat.level)] = Duration(pause)
    if not can_save:
        waits[RetryWrite()] = Duration(RETRY_SECONDS)
    return waits


def _grace_waits(
    services: Services, state: TableState, game: Game | None, presence: Presence, *, can_save: bool
) -> Plan:
    """Return a wait for each absent player who still has some grace."""
    waits: Plan = {}
    turn = None if state.is_paused else turn_of(state, game)
    for player in state.players - presence.here - presence.past_grace:
        first_seat = state.seats[state.seats_of(player)[0]]
        if state.gathering and not (state.games or state.game or first_seat.ready):
            # Everyone who comes to the host is sent here, so a tab that was closed must not hold the table up for long.
            waits[Grace(player)] = Duration(services.grace, can_save)
        elif first_seat.in_browser and state.stage is not Stage.PLAYING:
            waits[BrowserGrace(player)] = Duration(BROWSER_GRACE_SECONDS, can_save)
        else:
            # A phone disconnects whenever its screen locks, so a browser's grace runs only on its own turn.
            is_their_turn = turn is not None and turn.player == player
            is_awaited = is_their_turn or not first_seat.in_browser
            waits[Grace(player)] = Duration(services.grace, can_save and is_awaited)
    return waits


def _stall_waits(state: TableState, presence: Presence, waiting: set[str]) -> Plan:
    """Return a `Stall` for each player, running for those in `waiting`, and the waits of any request to take over."""
    seconds = max(STALL_SECONDS, state.options.clock + IDLE_SECONDS)
    waits: Plan = {stall_of(state, presence, player): Duration(seconds, player in waiting) for player in state.players}
    if presence.taking_over:
        waits[TakeOverAnswers(through_a_pause=False)] = Duration(ANSWER_SECONDS, bool(waiting) and not state.is_paused)
        waits[TakeOverAnswers(through_a_pause=True)] = Duration(PAUSED_ANSWER_SECONDS, bool(waiting))
    return waits


def _payout_waits(state: TableState, presence: Presence, running: bool) -> Plan:
    """Return the wait that ends the payout, or nothing if the table waits for its players with no limit."""
    players_here = presence.here & state.players
    if running and players_here.issubset(presence.done_reading):
        return {NextDeal(state.seq): Duration(0)}
    if not state.options.wait and (presence.done_reading or state.options.clock):
        seconds = HURRIED_SECONDS if presence.supervision.is_hurried else PAYOUT_SECONDS
        return {PayoutClock(state.seq): Duration(seconds, running)}
    return {}


def _turn_waits(state: TableState, game: Game, presence: Presence, running: bool) -> Plan:
    """Return the waits on a person's turn: the turn clock, and the time until they count as idle."""
    turn = turn_of(state, game)
    if state.options.wait or turn is None:
        return {}
    waits: Plan = {}
    if state.options.clock:
        seconds = state.options.clock
        if presence.supervision.is_hurried:
            seconds = min(seconds, HURRIED_SECONDS)
        if state.policy.limits_delays and presence.timeouts[turn.player] > TIMEOUTS_FORGIVEN:
            seconds = REPEATED_TIMEOUT_SECONDS
        waits[TurnClock(turn, seconds)] = Duration(seconds, running)
    if len(state.players) > 1:
        waits[IdleTurn(turn)] = Duration(IDLE_SECONDS, running)
    return waits
