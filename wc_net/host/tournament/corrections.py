"""An organiser's changes to one table's result. Each public function returns the next state, or raises Refusal."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from wc_core import scoring
from wc_core.components import MAX_SEATS, MIN_SEATS
from wc_net.protocol.errors import Code, Reason, require, require_now
from wc_net.protocol.values import Correction
from wc_net.storage.tournament_state import DrawnSeat, RoundTable, TournamentState


class Position(NamedTuple):
    """Where a table is in a tournament. Both numbers count from 1."""

    round: int
    number: int


def find(state: TournamentState, round: int, number: int) -> Position:
    """Return the position of a table that has been drawn. Round 0 means the latest."""
    require_now(state.drawn, Reason.NOT_STARTED)
    round = round or len(state.drawn)
    require(round <= len(state.drawn) and 1 <= number <= len(state.drawn[round - 1]), Code.NO_SUCH_TABLE)
    return Position(round, number)


def strike(state: TournamentState, position: Position) -> TournamentState:
    """Strike out a table's result, so that nobody there scores in that round."""
    table = _corrected(table_at(state, position), Correction.STRUCK)
    seats = tuple(replace(seat, score=None) for seat in table.seats)
    return _with_table(state, position, replace(table, seats=seats, is_scored=True))


def await_cardboard(state: TournamentState, position: Position) -> TournamentState:
    """Note that a table is playing on cardboard, so that its round waits for the result. That takes two people."""
    table = table_at(state, position)
    require_now(not table.is_scored, Reason.SCORED)
    require_now(len(set(table.entrants) - state.bots) >= MIN_SEATS, Reason.TOO_FEW_NAMES)
    return _with_table(state, position, _corrected(table, Correction.CARDBOARD))


def score_cardboard(
    state: TournamentState, position: Position, money: Mapping[str, int], season: int
) -> TournamentState:
    """Give a table the scores that follow from each player's money. Anyone else drawn there scores nothing.

    A player need not have been drawn there, so long as they have no other table in that round.
    """
    require_now(len(money) >= MIN_SEATS, Reason.TOO_FEW_NAMES)
    table = table_at(state, position)
    drawn_elsewhere = {who for other in state.drawn[position.round - 1] if other is not table for who in other.entrants}
    require_now(drawn_elsewhere.isdisjoint(money), Reason.AT_ANOTHER_TABLE)
    named = map(DrawnSeat, money, scoring.scores(list(money.values())))
    left_out = (replace(seat, score=None) for seat in table.seats if seat.entrant not in money)
    seats = (*named, *left_out)
    require(len(seats) <= MAX_SEATS, Code.TABLE_FULL)
    scored = replace(_corrected(table, Correction.CARDBOARD), seats=seats, is_scored=True, season=season)
    return _with_table(state, position, scored)


def with_game(state: TournamentState, position: Position, game: str | None) -> TournamentState:
    """Note which game a table has, so that a correction also strikes out the result of anyone who left it early."""
    return _with_table(state, position, replace(table_at(state, position), game=game))


def table_at(state: TournamentState, position: Position) -> RoundTable:
    return state.drawn[position.round - 1][position.number - 1]


def _corrected(table: RoundTable, correction: Correction) -> RoundTable:
    """Mark a drawn table as corrected. If its game is running, it loses its name, and the director then closes it."""
    return replace(table, correction=correction, table=table.table if table.is_scored else None)


def _with_table(state: TournamentState, position: Position, table: RoundTable) -> TournamentState:
    """Return the state with the table at this position replaced."""
    drawn = [list(tables) for tables in state.drawn]
    drawn[position.round - 1][position.number - 1] = table
    return replace(state, drawn=tuple(map(tuple, drawn)))
