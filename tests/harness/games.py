"""Provides games for tests: recorded ones, random ones, and every choice of seats and variants."""

import itertools
from pathlib import Path
from random import Random

import pytest

from wc_core import chance
from wc_core.components import Variant
from wc_core.record import read_record
from wc_core.rules import apply
from wc_core.state import Game, Phase
from wc_core.view import view_of
from wc_net.protocol import messages as m

RECORDS = Path(__file__).parents[1] / "records"
VARIANT_SETS = [chosen for size in range(5) for chosen in itertools.combinations(Variant, size)]


def for_all_seats_and_variants(variant_sets=VARIANT_SETS):
    """Run a test with every number of seats and each set of variants. For each number, all but one set is slow."""
    return pytest.mark.parametrize(("seats", "variants"), list(_table_cases(variant_sets)))


def _table_cases(variant_sets):
    """Yield a pytest case for each number of seats with each set of variants."""
    seat_counts = range(2, 7)
    for index, seats in enumerate(seat_counts):
        # The quick cases are spread evenly over the sets, from the first to the last.
        quick_set = variant_sets[index * (len(variant_sets) - 1) // (len(seat_counts) - 1)]
        for variants in variant_sets:
            marks = [] if variants == quick_set else [pytest.mark.slow]
            yield pytest.param(seats, variants, marks=marks, id="+".join((str(seats), *variants)))


def record(name):
    """Read the record with this name from `tests/records`."""
    return read_record((RECORDS / f"{name}.json").read_bytes())


def random_game(seats, variants, seed, choose=None):
    """Yield (action, game, events) for every step of a game.

    Each choice is random, unless `choose` is given, which takes a seat's view and returns its choice.
    """
    rng = Random(seed)
    game = Game(seats, variants)
    while game.phase is not Phase.FINISHED:
        if game.turn is None:
            action = chance.deal(game, rng)
        elif game.phase is Phase.ROLLING:
            action = chance.roll(rng)
        else:
            view = view_of(game, game.turn)
            action = choose(view) if choose else rng.choice(view.choices)
        game, events = apply(game, action)
        yield action, game, events


def updates(name):
    """Return the updates that the first seat would have received during the recorded game with this name."""
    game_record = record(name)
    table = m.TableInfo("t", "t", m.Stage.PLAYING, tuple(map(m.SeatInfo, game_record.players)), game="g")
    return [
        m.Update(n, table, (0,), view_of(game, 0), events) for n, (_, game, events) in enumerate(game_record.steps())
    ]
