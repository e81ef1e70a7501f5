"""Drawing a round, and scoring its games."""

import secrets
from collections.abc import Callable, Collection, Mapping
from random import Random

from msgspec.structs import replace

from wc_core import draw, scoring
from wc_core.scoring import Score
from wc_core.state import Game
from wc_net import text
from wc_net.host.table.recording import results_at
from wc_net.host.tournament.standings import totals
from wc_net.protocol.values import Stage
from wc_net.storage.rows import Fixture, Heat, Seat, TableState, TournamentState

_OF_THE_NAME, _OF_THE_TITLE = 12, 19


def absentees(state: TournamentState) -> set[str]:
    """Those who were drawn in the latest round, and missed their game."""
    return {
        who
        for heat in state.heats
        for who, score in zip(heat.entrants, heat.scores or (), strict=False)
        if heat.game and score is None
    }


def with_next_round(state: TournamentState, is_free: Callable[[str], bool], rng: Random) -> TournamentState:
    number, ids = len(state.drawn) + 1, [each.id for each in state.active]
    if number == state.rounds > 1:
        places = {each.who: each.place for each in totals(state)}
        tables = draw.in_order(sorted(rng.sample(ids, len(ids)), key=places.__getitem__))
    else:
        tables = draw.mixed(ids, [heat.entrants for heats in state.drawn for heat in heats], rng)
    heats = []
    for at, table in enumerate(tables, 1):
        name = text.slug(f"{state.name[:_OF_THE_NAME]} r{number} t{at}")
        while not is_free(name):
            name = f"heat-{secrets.token_hex(4)}"
        heats.append(Heat(name, tuple(rng.sample(table, len(table)))))
    return replace(state, stage=Stage.PLAYING, drawn=(*state.drawn, tuple(heats)))


def tables_for(state: TournamentState, names: Mapping[str, str], programs: Collection[str]) -> list[TableState]:
    """The latest round's, each ready to start."""
    levels = {each.id: each.level for each in state.entrants}

    def seat(who: str) -> Seat:
        level = levels[who]
        return Seat(names[who], level=level) if level else Seat(names[who], who, program=who in programs, ready=True)

    return [
        TableState(
            heat.table,
            f"{state.title[:_OF_THE_TITLE].rstrip()} #{at}",
            seats=tuple(map(seat, heat.entrants)),
            variants=state.variants,
            clock=state.clock,
            odds=state.odds,
            take_backs=state.take_backs,
            sprint=state.sprint,
            deck=state.deck,
            fixture=Fixture(state.name, len(state.drawn) == state.rounds),
        )
        for at, heat in enumerate(state.heats, 1)
    ]


def scored(heat: Heat, table: TableState, game: Game) -> Heat:
    """Give each entrant their result's score. A seat that scores nothing still counts as a rival."""
    scores: list[Score | None] = list(scoring.scores(game.money))
    for result in results_at(table, game):
        scores[result.participant.seat] = result.tournament_score
    # Of a linked player's two seats, only one has a result.
    for departure in table.departures:
        scores[departure.seat] = None
    return replace(heat, game=table.game, scores=tuple(scores))


def void(heat: Heat) -> Heat:
    """For a table that an operator has closed, or that cannot be read."""
    return replace(heat, scores=(None,) * len(heat.entrants))
