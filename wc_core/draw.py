"""Who sits with whom in a tournament's round."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations, pairwise
from random import Random

_SWAPS_TRIED = 6000
# Of swaps that make things worse by one meeting, this share is made, to get out of a dead end.
_DARING = 0.03


def table_sizes(entrants: int) -> list[int]:
    """Fours and fives, with as many fours as can be. Only 6, 7, 11 and fewer than 4 need anything smaller."""
    tables = max(entrants // 4, -(-entrants // 5))
    return [entrants // tables + (at < entrants % tables) for at in range(tables)]


def in_order(entrants: Sequence[str]) -> list[list[str]]:
    """The first of them at the first table, and so on."""
    return [list(entrants[start:end]) for start, end in pairwise([0, *accumulate(table_sizes(len(entrants)))])]


def mixed(entrants: Sequence[str], earlier: Iterable[Sequence[str]], rng: Random) -> list[list[str]]:
    """With as few meetings again as a bounded search finds. A third meeting counts for more than a second."""
    met: dict[str, Counter[str]] = {who: Counter() for who in entrants}
    for table in earlier:
        for one, other in combinations([who for who in table if who in met], 2):
            met[one][other] += 1
            met[other][one] += 1

    def repeats(who: str, table: list[str], without: str) -> int:
        return sum(met[who].get(other, 0) for other in table if other != without)

    tables = in_order(rng.sample(entrants, len(entrants)))
    cost = sum(repeats(who, table, who) for table in tables for who in table) // 2
    best, least = [list(table) for table in tables], cost
    for _ in range(_SWAPS_TRIED if len(tables) > 1 else 0):
        if not least:
            break
        here, there = rng.sample(tables, 2)
        at, to = rng.randrange(len(here)), rng.randrange(len(there))
        one, other = here[at], there[to]
        change = repeats(one, there, other) + repeats(other, here, one)
        change -= repeats(one, here, one) + repeats(other, there, other)
        if change <= 0 or rng.random() < _DARING**change / len(tables):
            here[at], there[to] = other, one
            cost += change
            if cost < least:
                best, least = [list(table) for table in tables], cost
    return best
