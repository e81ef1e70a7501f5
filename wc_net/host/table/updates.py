"""Builds the messages that describe a table. Only what is named here leaves the host."""

from typing import NamedTuple, Protocol

from msgspec.structs import asdict, replace

from wc_core.events import Event
from wc_core.results import ResultReason
from wc_core.state import Game, Phase
from wc_core.view import View, view_of
from wc_net.host.services import Services
from wc_net.host.table import pacing, starting, take_backs, waits
from wc_net.host.table.participants import participant
from wc_net.host.table.presence import Presence
from wc_net.host.table.timers import Timers
from wc_net.protocol.commands import NextRace, Offered, Ready
from wc_net.protocol.messages import (
    DailyInfo,
    GatheringInfo,
    Listing,
    SeatInfo,
    Stage,
    TableInfo,
    Update,
    VoteInfo,
    legal_plays,
)
from wc_net.storage import endings
from wc_net.storage.table_state import Seat, TableState


def listing(state: TableState, present: set[str]) -> Listing:
    """Return a table's row in the lobby. `present` has the ids of whoever is at the table."""
    people = tuple(seat.name for seat in state.seats if seat.player)
    bots = len(state.seats) - len(people)
    here = len(present & state.players)
    return Listing(
        state.name,
        state.title,
        state.stage,
        state.race,
        people,
        bots,
        here,
        False,
        wait=state.options.wait,
        sprint=state.options.sprint,
    )


class RecentEvents(NamedTuple):
    """What has just happened at a table, which the next update reports."""

    events: tuple[Event, ...] = ()
    stand_in: bool = False
    """Whether a bot took the action for a person."""
    taken_back: int | None = None
    """The seat whose move was undone."""


def view_for(state: TableState, game: Game | None, player: str) -> View | None:
    """Return the view of the game that a player or a watcher may see, or None if there is no game.

    Several people at one keyboard see the view of whichever of them is to play, and otherwise a watcher's.
    """
    if game is None:
        return None
    mine = state.seats_of(player)
    if len(mine) == 1:
        return view_of(game, mine[0])
    return view_of(game, game.turn if game.turn in mine else None)


class DescribedTable(Protocol):
    """The part of a `Table` that its updates are built from."""

    services: Services
    state: TableState
    game: Game | None
    presence: Presence
    timers: Timers
    trouble: str | None

    @property
    def kept_waiting(self) -> set[str]: ...


class Broadcast:
    """The updates that a table's visitors are sent after one change. What they all share is worked out once."""

    def __init__(self, table: DescribedTable, recent: RecentEvents) -> None:
        self._table = table
        self._recent = recent
        self._info = _table_info(table)
        self._deadline = _deadline(table)
        self._saw_ending = _who_saw_the_ending(table)

    def update_for(self, player: str) -> Update:
        """Return the update for one visitor, with their own view and the actions that they may take."""
        state = self._table.state
        game = self._table.game
        presence = self._table.presence
        mine = state.seats_of(player)
        view = view_for(state, game, player)
        own = participant(state, game, player) if game else None
        is_over = state.stage is Stage.FINISHED
        # Someone who has missed most of the game so far may yet play most of it.
        temporary_reasons = set() if is_over else {ResultReason.PLAYED_UNDER_HALF}
        return Update(
            seq=state.seq,
            table=self._info,
            mine=mine,
            view=view,
            events=self._recent.events,
            actions=self._actions(player, mine, view),
            deadline=self._deadline,
            stand_in=self._recent.stand_in,
            taken_back=self._recent.taken_back,
            may_take_back=bool(mine) and not presence.vote and not take_backs.obstacle(state, game, player),
            rating_may_rise=own is not None and not own.reasons - temporary_reasons,
            result_reason=own.reason if own and is_over else None,
            late=player in presence.came_to_play,
            saw_ending=player in self._saw_ending,
        )

    def _actions(self, player: str, mine: tuple[int, ...], view: View | None) -> tuple[Offered, ...]:
        """Return the commands that a visitor is offered now."""
        state = self._table.state
        if not mine or state.is_paused or self._table.trouble:
            return ()
        if view is None or state.stage is Stage.FINISHED:
            is_offered = view is None or state.policy.offers_ready_after_the_game
            return (Ready(),) if is_offered and not self._info.seats[mine[0]].ready else ()
        if view.phase is Phase.PAYOUT:
            return () if player in self._table.presence.done_reading else (NextRace(state.seq),)
        return legal_plays(view, state.seq) if view.turn in mine else ()


def _deadline(table: DescribedTable) -> float | None:
    """Return the seconds that players see counted down: until the start, or on the turn clock or the payout clock."""
    timers = table.timers
    if table.state.stage is Stage.WAITING:
        return timers.seconds_shown(waits.MorePlayers)
    if timers.includes(waits.BotPause):
        return None
    return timers.seconds_shown(waits.TurnClock, waits.PayoutClock)


def _who_saw_the_ending(table: DescribedTable) -> set[str]:
    """Return the players who have been shown how the table's game ended. It is not recorded at a tournament's table."""
    state = table.state
    if state.stage is not Stage.FINISHED or state.policy.has_fixed_seats:
        return set()
    return state.players - endings.yet_to_see(table.services.store, state.progress.id)


def _vote_info(table: DescribedTable) -> VoteInfo | None:
    """Return the open vote as clients see it, with seats in place of players' ids."""
    vote = table.presence.vote
    if vote is None:
        return None
    awaited = tuple(at for at, seat in enumerate(table.state.seats) if seat.player in vote.awaited)
    return VoteInfo(vote.kind, vote.seat, vote.name, awaited, table.timers.seconds_shown(waits.VoteAnswers))


def _seat_info(seat: Seat, state: TableState, presence: Presence, kept_waiting: set[str]) -> SeatInfo:
    """Return a seat as clients see it."""
    if not seat.player:
        return SeatInfo(name=seat.name, bot=seat.level.value, ready=True, wins=seat.wins, mark=seat.mark)
    return SeatInfo(
        name=seat.name,
        program=seat.program,
        owner=seat.player == state.owner,
        ready=seat.ready or seat.player in presence.done_reading | presence.supervision.ready,
        away=seat.player not in presence.here,
        stand_in=seat.player in presence.past_grace and state.stage is Stage.PLAYING,
        may_take_over=seat.player in kept_waiting,
        taking_over=seat.player in presence.taking_over,
        wins=seat.wins,
        helped=seat.hints_allowed,
        mark=seat.mark,
    )


def _table_info(table: DescribedTable) -> TableInfo:
    """Return the part of an update that is the same for every visitor: the seats, watchers and options."""
    state = table.state
    presence = table.presence
    kept_waiting = table.kept_waiting
    watchers = presence.watchers(state)
    has_take_back = state.game is not None and any(each.reason is ResultReason.TOOK_BACK for each in state.game.conduct)
    speed = pacing.speed_in_force(table.services, state, presence)
    return TableInfo(
        name=state.name,
        title=state.title,
        stage=state.stage,
        seats=tuple(_seat_info(seat, state, presence, kept_waiting) for seat in state.seats),
        watchers=tuple(watchers),
        code=state.code,
        paused=state.is_paused,
        trouble=table.trouble,
        game=state.game.id if state.game else None,
        games=state.games,
        stalled=bool(kept_waiting),
        tvs=tuple(name for name, watcher in watchers.items() if watcher.tv),
        unrated=has_take_back,
        question=_vote_info(table),
        deck=state.deck.title if state.deck else None,
        tournament=state.group,
        gathering=GatheringInfo(state.gathering.level, state.gathering.is_held) if state.gathering else None,
        latecomers=starting.latecomers(state, presence),
        solo=state.is_solo,
        daily=DailyInfo(state.daily.day, state.daily.is_practice) if state.daily else None,
        **asdict(replace(state.options, odds=state.shows_odds, speed=speed)),
    )
