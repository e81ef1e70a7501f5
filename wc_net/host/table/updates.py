"""What each visitor is told about a table. Only what is named here leaves the host."""

from typing import NamedTuple

from wc_core.events import Event
from wc_core.results import Reason
from wc_core.state import Game, Phase
from wc_core.view import View, view_of
from wc_net.host.table import take_backs
from wc_net.host.table.participants import participant
from wc_net.host.table.presence import Petition, Presence
from wc_net.protocol.commands import NextRace, Offered, Ready
from wc_net.protocol.messages import Listing, Question, SeatInfo, Stage, TableInfo, Update, plays
from wc_net.storage.rows import TableState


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
        wait=state.wait,
        sprint=state.sprint,
    )


class News(NamedTuple):
    """What has just happened."""

    events: tuple[Event, ...] = ()
    stand_in: bool = False
    taken_back: int | None = None


def _question(state: TableState, petition: Petition | None) -> Question | None:
    if petition is None:
        return None
    awaited = tuple(at for at, seat in enumerate(state.seats) if seat.player in petition.awaited)
    return Question(petition.kind, petition.seat, petition.name, awaited)


def table_info(state: TableState, presence: Presence, trouble: str | None, kept_waiting: set[str]) -> TableInfo:
    here, watchers = presence.here, presence.watchers(state)
    seats = tuple(
        SeatInfo(
            name=seat.name,
            program=seat.program,
            owner=seat.player == state.owner,
            ready=seat.ready or seat.player in presence.done_reading,
            away=seat.player not in here,
            stand_in=seat.player in presence.lapsed,
            may_take_over=seat.player in kept_waiting,
            taking_over=seat.player in presence.taking_over,
            wins=seat.wins,
            helped=seat.helped,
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
        variants=state.variants,
        clock=state.clock,
        odds=state.shows_odds,
        code=state.code,
        paused=state.paused,
        trouble=trouble,
        game=state.game,
        games=state.games,
        stalled=bool(kept_waiting),
        tvs=tuple(name for name, watcher in watchers.items() if watcher.tv),
        wait=state.wait,
        take_backs=state.take_backs,
        unrated=state.unrated,
        question=_question(state, presence.petition),
        sprint=state.sprint,
        deck=state.deck.title if state.deck else None,
        tournament=state.fixture.tournament if state.fixture else None,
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
    news: News,
    deadline: float | None,
    player: str,
) -> Update:
    mine, view = state.seats_of(player), view_for(state, game, player)
    actions: tuple[Offered, ...] = ()
    if mine and not state.paused and not info.trouble:
        if state.fixture and state.stage is Stage.FINISHED:
            actions = () if state.fixture.last_round or player in presence.done_reading else (Ready(),)
        elif view is None or state.stage is Stage.FINISHED:
            actions = () if state.seats[mine[0]].ready else (Ready(),)
        elif view.phase is Phase.PAYOUT:
            actions = () if player in presence.done_reading else (NextRace(state.seq),)
        elif view.turn in mine:
            actions = plays(view, state.seq)
    undoable = bool(mine) and not presence.petition and not take_backs.obstacle(state, game, player)
    own = participant(state, game, player) if game else None
    is_over = state.stage is Stage.FINISHED
    # Someone who has missed most of the game so far may yet play most of it.
    passing = set() if is_over else {Reason.PLAYED_UNDER_HALF}
    return Update(
        seq=state.seq,
        table=info,
        mine=mine,
        view=view,
        events=news.events,
        actions=actions,
        deadline=deadline,
        stand_in=news.stand_in,
        taken_back=news.taken_back,
        may_take_back=undoable,
        rating_may_rise=own is not None and not own.reasons - passing,
        result_reason=own.reason if own and is_over else None,
    )
