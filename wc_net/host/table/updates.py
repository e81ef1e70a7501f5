"""Builds the messages that describe a table. Only what is named here leaves the host."""

from typing import NamedTuple

from msgspec.structs import asdict, replace

from wc_core.events import Event
from wc_core.results import ResultReason
from wc_core.state import Game, Phase
from wc_core.view import View, view_of
from wc_net.host.table import take_backs
from wc_net.host.table.participants import participant
from wc_net.host.table.presence import Presence, Vote
from wc_net.protocol.commands import NextRace, Offered, Ready
from wc_net.protocol.messages import Listing, SeatInfo, Stage, TableInfo, Update, VoteInfo, legal_plays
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


def _vote_info(state: TableState, vote: Vote | None) -> VoteInfo | None:
    """Return an open vote as clients see it, with seats in place of players' ids."""
    if vote is None:
        return None
    awaited = tuple(at for at, seat in enumerate(state.seats) if seat.player in vote.awaited)
    return VoteInfo(vote.kind, vote.seat, vote.name, awaited)


def _seat_info(seat: Seat, state: TableState, presence: Presence, kept_waiting: set[str]) -> SeatInfo:
    """Return a seat as clients see it."""
    if not seat.player:
        return SeatInfo(name=seat.name, bot=seat.level.value, ready=True, wins=seat.wins)
    return SeatInfo(
        name=seat.name,
        program=seat.program,
        owner=seat.player == state.owner,
        ready=seat.ready or seat.player in presence.done_reading | presence.supervision.ready,
        away=seat.player not in presence.here,
        stand_in=seat.player in presence.past_grace,
        may_take_over=seat.player in kept_waiting,
        taking_over=seat.player in presence.taking_over,
        wins=seat.wins,
        helped=seat.hints_allowed,
    )


def table_info(state: TableState, presence: Presence, trouble: str | None, kept_waiting: set[str]) -> TableInfo:
    """Return the part of an update that is the same for every visitor: the seats, watchers and options."""
    watchers = presence.watchers(state)
    has_take_back = state.game is not None and any(each.reason is ResultReason.TOOK_BACK for each in state.game.conduct)
    seats = tuple(_seat_info(seat, state, presence, kept_waiting) for seat in state.seats)
    return TableInfo(
        name=state.name,
        title=state.title,
        stage=state.stage,
        seats=seats,
        watchers=tuple(watchers),
        code=state.code,
        paused=state.is_paused,
        trouble=trouble,
        game=state.game.id if state.game else None,
        games=state.games,
        stalled=bool(kept_waiting),
        tvs=tuple(name for name, watcher in watchers.items() if watcher.tv),
        unrated=has_take_back,
        question=_vote_info(state, presence.vote),
        deck=state.deck.title if state.deck else None,
        tournament=state.group,
        **asdict(replace(state.options, odds=state.shows_odds)),
    )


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


def update_for(
    state: TableState,
    game: Game | None,
    presence: Presence,
    info: TableInfo,
    recent: RecentEvents,
    deadline: float | None,
    player: str,
) -> Update:
    """Return the update for one visitor, with their own view and the actions that they may take."""
    mine = state.seats_of(player)
    view = view_for(state, game, player)
    actions: tuple[Offered, ...] = ()
    if mine and not state.is_paused and not info.trouble:
        if view is None or state.stage is Stage.FINISHED:
            is_offered = view is None or state.policy.offers_ready_after_the_game
            actions = (Ready(),) if is_offered and not info.seats[mine[0]].ready else ()
        elif view.phase is Phase.PAYOUT:
            actions = () if player in presence.done_reading else (NextRace(state.seq),)
        elif view.turn in mine:
            actions = legal_plays(view, state.seq)
    may_take_back = bool(mine) and not presence.vote and not take_backs.obstacle(state, game, player)
    own = participant(state, game, player) if game else None
    is_over = state.stage is Stage.FINISHED
    # Someone who has missed most of the game so far may yet play most of it.
    temporary_reasons = set() if is_over else {ResultReason.PLAYED_UNDER_HALF}
    return Update(
        seq=state.seq,
        table=info,
        mine=mine,
        view=view,
        events=recent.events,
        actions=actions,
        deadline=deadline,
        stand_in=recent.stand_in,
        taken_back=recent.taken_back,
        may_take_back=may_take_back,
        rating_may_rise=own is not None and not own.reasons - temporary_reasons,
        result_reason=own.reason if own and is_over else None,
    )
