"""A tournament's draw, which decides who sits with whom in a round."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random

_SWAPS_TRIED = 6000
# The search sometimes accepts a swap that adds a repeat, to get out of a dead end. This sets how often.
_WORSE_SWAP_RATE = 0.03


def table_sizes(entrants: int) -> list[int]:
    """Split the entrants into tables of four and five, with as many fours as possible, and return the sizes.

    Only 6, 7, 11 and fewer than 4 entrants need a smaller table.
    """
    tables = max(entrants // 4, math.ceil(entrants / 5))
    size, larger_tables = divmod(entrants, tables)
    return [size + 1] * larger_tables + [size] * (tables - larger_tables)


def seat_in_order(entrants: Sequence[str]) -> list[list[str]]:
    """Seat the entrants in the order given, filling the first table first."""
    tables = []
    start = 0
    for size in table_sizes(len(entrants)):
        tables.append(list(entrants[start : start + size]))
        start += size
    return tables


def seat_avoiding_repeats(entrants: Sequence[str], earlier: Iterable[Sequence[str]], rng: Random) -> list[list[str]]:
    """Seat the entrants at random, keeping apart those who shared one of the `earlier` tables.

    The search swaps pairs of entrants a bounded number of times, and returns the seating with the fewest repeats.
    A pair's third meeting counts as two repeats, and so on.
    """
    meetings = _count_meetings(entrants, earlier)

    def repeats_at(table: list[str], entrant: str, *, replacing: str) -> int:
        """Count the entrant's earlier meetings with those at the table, other than the one they would replace."""
        return sum(meetings[entrant].get(other, 0) for other in table if other != replacing)

    tables = seat_in_order(rng.sample(entrants, len(entrants)))
    if len(tables) == 1:
        return tables
    repeats = sum(meetings[one][other] for table in tables for one, other in combinations(table, 2))
    best_tables = [list(table) for table in tables]
    fewest_repeats = repeats
    for _ in range(_SWAPS_TRIED):
        if fewest_repeats == 0:
            break
        table, other_table = rng.sample(tables, 2)
        seat = rng.randrange(len(table))
        other_seat = rng.randrange(len(other_table))
        one = table[seat]
        other = other_table[other_seat]
        before = repeats_at(table, one, replacing=one) + repeats_at(other_table, other, replacing=other)
        after = repeats_at(other_table, one, replacing=other) + repeats_at(table, other, replacing=one)
        change = after - before
        if change <= 0 or rng.random() < _WORSE_SWAP_RATE**change / len(tables):
            table[seat] = other
            other_table[other_seat] = one
            repeats += change
            if repeats < fewest_repeats:
                best_tables = [list(each) for each in tables]
                fewest_repeats = repeats
    return best_tables


def _count_meetings(entrants: Sequence[str], tables: Iterable[Sequence[str]]) -> dict[str, Counter[str]]:
    """Count, for each entrant, how many of the tables they shared with each other entrant."""
    meetings: dict[str, Counter[str]] = {entrant: Counter() for entrant in entrants}
    for table in tables:
        still_entered = [entrant for entrant in table if entrant in meetings]
        for one, other in combinations(still_entered, 2):
            meetings[one][other] += 1
            meetings[other][one] += 1
    return meetings
