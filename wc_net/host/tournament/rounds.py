"""Draws a tournament's rounds, and scores their games."""

import secrets
from collections.abc import Callable, Collection, Mapping
from random import Random

from msgspec.structs import replace

from wc_core import draw, scoring
from wc_core.state import Game
from wc_net import text
from wc_net.host.table.recording import results_at
from wc_net.host.tournament.standings import totals
from wc_net.protocol.values import Stage
from wc_net.storage.table_state import Policy, Seat, TableState
from wc_net.storage.tournament_state import DrawnSeat, RoundTable, TournamentState

# A table's name and title begin with this many characters of its tournament's.
_NAME_PREFIX_LENGTH = 12
_TITLE_PREFIX_LENGTH = 19


def absentees(state: TournamentState) -> set[str]:
    """Return those who were drawn in the latest round, and missed their game."""
    played = (table for table in state.latest_round if table.game and not table.correction)
    return {seat.entrant for table in played for seat in table.seats if seat.counts and seat.score is None}


def with_next_round(state: TournamentState, is_free: Callable[[str], bool], rng: Random) -> TournamentState:
    """Return the state with one more round drawn. `is_free` says whether a table's name can be used.

    The last of several rounds seats the leaders together. The others mix the entrants, to avoid repeated meetings.
    """
    number = len(state.drawn) + 1
    ids = [each.id for each in state.active]
    is_last_of_several = number == state.rounds and state.rounds > 1
    if is_last_of_several:
        places = {each.who: each.place for each in totals(state)}
        # Shuffling first breaks ties at random.
        shuffled = rng.sample(ids, len(ids))
        groups = draw.seat_in_order(sorted(shuffled, key=places.__getitem__))
    else:
        groups = draw.seat_avoiding_repeats(ids, [table.entrants for table in state.every_table()], rng)
    tables = []
    for at, group in enumerate(groups, 1):
        name = text.slug(f"{state.name[:_NAME_PREFIX_LENGTH]} r{number} t{at}")
        while not is_free(name):
            name = f"table-{secrets.token_hex(4)}"
        seating_order = rng.sample(group, len(group))
        tables.append(RoundTable(name, tuple(map(DrawnSeat, seating_order))))
    return replace(state, stage=Stage.PLAYING, drawn=(*state.drawn, tuple(tables)))


def tables_for(state: TournamentState, names: Mapping[str, str], programs: Collection[str]) -> list[TableState]:
    """Return the tables of a round that has just been drawn, each ready to start."""
    levels = {each.id: each.level for each in state.entrants}
    policy = Policy(
        is_listed=False,
        has_fixed_seats=True,
        allows_rematch=False,
        offers_ready_after_the_game=len(state.drawn) < state.rounds,
        limits_delays=True,
    )

    def seat(who: str) -> Seat:
        level = levels[who]
        return Seat(names[who], level=level) if level else Seat(names[who], who, program=who in programs, ready=True)

    return [
        TableState(
            name=drawn.table or "",
            title=f"{state.title[:_TITLE_PREFIX_LENGTH].rstrip()} #{at}",
            options=state.options,
            policy=policy,
            group=state.name,
            named_after=state.named_after,
            seats=tuple(map(seat, drawn.entrants)),
            odds_were_chosen=True,
            deck=state.deck,
        )
        for at, drawn in enumerate(state.latest_round, 1)
    ]


def scored(drawn: RoundTable, bots: Collection[str], table: TableState, game: Game) -> RoundTable:
    """Return a drawn table with the scores of its finished game.

    Each person gets their result's score, and each bot its seat's. A seat that scores nothing is still a rival.
    """
    of_people = {result.participant.player: result.tournament_score for result in results_at(table, game)}
    seats = tuple(
        replace(seat, score=of_seat if seat.entrant in bots else of_people.get(seat.entrant))
        for seat, of_seat in zip(drawn.seats, scoring.scores(game.money), strict=True)
    )
    return replace(drawn, seats=seats, is_scored=True, game=table.progress.id)
