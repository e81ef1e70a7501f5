"""What each visitor is told about a table. Only what is named here leaves the host."""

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
from wc_net.protocol.messages import Listing, SeatInfo, Stage, TableInfo, Update, VoteInfo, plays
from wc_net.storage.table_state import TableState


def listing(state: TableState, present: set[str]) -> Listing:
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
    """What has just happened."""

    events: tuple[Event, ...] = ()
    stand_in: bool = False
    taken_back: int | None = None


def _vote_info(state: TableState, vote: Vote | None) -> VoteInfo | None:
    if vote is None:
        return None
    awaited = tuple(at for at, seat in enumerate(state.seats) if seat.player in vote.awaited)
    return VoteInfo(vote.kind, vote.seat, vote.name, awaited)


def table_info(state: TableState, presence: Presence, trouble: str | None, kept_waiting: set[str]) -> TableInfo:
    here, watchers = presence.here, presence.watchers(state)
    seats = tuple(
        SeatInfo(
            name=seat.name,
            program=seat.program,
            owner=seat.player == state.owner,
            ready=seat.ready or seat.player in presence.done_reading | presence.supervision.ready,
            away=seat.player not in here,
            stand_in=seat.player in presence.past_grace,
            may_take_over=seat.player in kept_waiting,
            taking_over=seat.player in presence.taking_over,
            wins=seat.wins,
            helped=seat.hints_allowed,
        )
        if seat.player
        else SeatInfo(name=seat.name, bot=seat.level.value, ready=True, wins=seat.wins)
        for seat in state.seats
    )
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
        unrated=any(each.reason is ResultReason.TOOK_BACK for each in state.game.conduct) if state.game else False,
        question=_vote_info(state, presence.vote),
        deck=state.deck.title if state.deck else None,
        tournament=state.group,
        **asdict(replace(state.options, odds=state.shows_odds)),
    )


def view_for(state: TableState, game: Game | None, player: str) -> View | None:
    """Several people at one keyboard see the view of whichever of them is to play, and else a watcher's."""
    if game is None:
        return None
    mine, turn = state.seats_of(player), game.turn
    return view_of(game, mine[0] if len(mine) == 1 else turn if turn in mine else None)


def update_for(
    state: TableState,
    game: Game | None,
    presence: Presence,
    info: TableInfo,
    recent: RecentEvents,
    deadline: float | None,
    player: str,
) -> Update:
    mine, view = state.seats_of(player), view_for(state, game, player)
    actions: tuple[Offered, ...] = ()
    if mine and not state.is_paused and not info.trouble:
        if view is None or state.stage is Stage.FINISHED:
            is_offered = view is None or state.policy.offers_ready_after_the_game
            actions = (Ready(),) if is_offered and not info.seats[mine[0]].ready else ()
        elif view.phase is Phase.PAYOUT:
            actions = () if player in presence.done_reading else (NextRace(state.seq),)
        elif view.turn in mine:
            actions = plays(view, state.seq)
    undoable = bool(mine) and not presence.vote and not take_backs.obstacle(state, game, player)
    own = participant(state, game, player) if game else None
    is_over = state.stage is Stage.FINISHED
    # Someone who has missed most of the game so far may yet play most of it.
    passing = set() if is_over else {ResultReason.PLAYED_UNDER_HALF}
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
        may_take_back=undoable,
        rating_may_rise=own is not None and not own.reasons - passing,
        result_reason=own.reason if own and is_over else None,
    )
