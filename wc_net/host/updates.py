"""What each visitor is told about a table. Only what is named here leaves the host."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wc_core.actions import Bet
from wc_core.events import Event
from wc_core.state import Phase
from wc_core.view import View, view_of
from wc_net.protocol.commands import MoveHorse, NextRace, Offered, PlaceBet, Ready, RollDie
from wc_net.protocol.messages import Listing, SeatInfo, Stage, TableInfo, Update
from wc_net.storage.rows import TableState

if TYPE_CHECKING:
    from wc_net.host.table import Table


def listing(state: TableState, present: set[str]) -> Listing:
    people = tuple(seat.name for seat in state.seats if seat.player)
    bots = len(state.seats) - len(people)
    return Listing(state.name, state.title, state.stage, state.race, people, bots, len(present & state.players), False)


def table_info(table: Table) -> TableInfo:
    state, present, steward = table.state, table.present, table.steward
    seats = tuple(
        SeatInfo(
            name=seat.name,
            program=seat.program,
            owner=seat.player == state.owner,
            ready=seat.ready or seat.player in steward.dismissed,
            away=seat.player not in present,
            stand_in=seat.player in steward.lapsed,
            wins=seat.wins,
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
        watchers=tuple(table.watchers),
        variants=state.variants,
        clock=state.clock,
        odds=state.shows_odds,
        code=state.code,
        paused=state.paused,
        trouble=table.trouble,
        game=state.game,
        games=state.games,
    )


def view_for(table: Table, player: str) -> View | None:
    """Several people at one keyboard see the view of whichever of them is to play, and else a watcher's."""
    if table.game is None:
        return None
    mine, turn = table.state.seats_of(player), table.game.turn
    return view_of(table.game, mine[0] if len(mine) == 1 else turn if turn in mine else None)


def update_for(table: Table, info: TableInfo, player: str, events: tuple[Event, ...]) -> Update:
    state = table.state
    mine, view = state.seats_of(player), view_for(table, player)
    actions: tuple[Offered, ...] = ()
    if mine and not state.paused and not table.trouble:
        if view is None or state.stage is Stage.FINISHED:
            actions = () if state.seats[mine[0]].ready else (Ready(),)
        elif view.phase is Phase.PAYOUT:
            actions = () if player in table.steward.dismissed else (NextRace(state.seq),)
        elif view.turn in mine:
            actions = plays(view, state.seq)
    return Update(state.seq, info, mine, view, events, actions, table.steward.seconds_left)


def plays(view: View, seq: int) -> tuple[Offered, ...]:
    if view.phase is Phase.ROLLING:
        return (RollDie(seq),)
    return tuple(
        PlaceBet(seq, c.horse, c.chip) if isinstance(c, Bet) else MoveHorse(seq, c.horse) for c in view.choices
    )
