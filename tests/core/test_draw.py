"""A tournament's draw: the sizes of its tables, and keeping apart those who have already met."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wc_core import draw


def count_repeats(rounds):
    """Count repeated meetings. A pair's second meeting counts as one, its third as two more, and so on."""
    meetings = Counter(frozenset(pair) for tables in rounds for table in tables for pair in combinations(table, 2))
    return sum(times * (times - 1) // 2 for times in meetings.values())


def draw_rounds(entrants, count, seed):
    """Draw `count` rounds for entrants named "0", "1" and so on, and return each round's tables."""
    rng = Random(seed)
    names = [str(number) for number in range(entrants)]
    rounds = []
    for _ in range(count):
        earlier_tables = [table for tables in rounds for table in tables]
        rounds.append(draw.seat_avoiding_repeats(names, earlier_tables, rng))
    return rounds


@pytest.mark.parametrize("entrants", range(2, 121))
def test_tables_have_four_or_five_where_the_numbers_allow(entrants):
    sizes = draw.table_sizes(entrants)
    assert sum(sizes) == entrants
    assert max(sizes) - min(sizes) <= 1
    fours_and_fives_fit = any((entrants - 5 * fives) % 4 == 0 for fives in range(entrants // 5 + 1))
    assert set(sizes) <= ({4, 5} if fours_and_fives_fit else {2, 3, 4})


@given(st.integers(2, 120), st.integers(0, 9))
def test_everyone_is_seated_once_in_every_round(entrants, seed):
    for tables in draw_rounds(entrants, 2, seed):
        assert sorted(int(name) for table in tables for name in table) == list(range(entrants))
        assert list(map(len, tables)) == draw.table_sizes(entrants)


@given(st.integers(4, 120), st.integers(0, 99))
def test_a_second_round_has_the_fewest_possible_repeats(entrants, seed):
    # At best, each old table is spread as evenly as it can be over the new ones.
    sizes = draw.table_sizes(entrants)
    still_together = [(size + table) // len(sizes) for size in sizes for table in range(len(sizes))]
    fewest_repeats = sum(count * (count - 1) // 2 for count in still_together)
    assert count_repeats(draw_rounds(entrants, 2, seed)) == fewest_repeats


@pytest.mark.parametrize(("entrants", "rounds"), [(16, 3), (20, 3), (28, 4), (120, 8)])
def test_nobody_meets_twice_where_there_is_room(entrants, rounds):
    for seed in range(3):
        assert count_repeats(draw_rounds(entrants, rounds, seed)) == 0
