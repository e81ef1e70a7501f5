"""A tournament's scores: a game is worth 100 times the share of one's rivals beaten, and a tie counts half."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

# Shares are whole numbers of these parts for any size of table, so that equal totals are exactly equal.
WHOLE = 120


class Score(Struct, frozen=True, array_like=True):
    share: int
    money: int


class Total(NamedTuple):
    who: str
    place: int
    share: int
    money: int
    games: int


def points(share: int) -> float:
    return 100 * share / WHOLE


def shares(money: Sequence[int]) -> list[int]:
    rivals = max(1, len(money) - 1)
    halves = (sum((other < own) + (other <= own) for other in money) - 1 for own in money)
    return [WHOLE * count // (2 * rivals) for count in halves]


def scores(money: Sequence[int]) -> list[Score]:
    return [Score(*each) for each in zip(shares(money), money, strict=True)]


def standings(games: Mapping[str, Sequence[Score]]) -> list[Total]:
    return ranked(
        (who, sum(each.share for each in own), sum(each.money for each in own), len(own)) for who, own in games.items()
    )


def ranked(totals: Iterable[tuple[str, int, int, int]]) -> list[Total]:
    """Best first, from each one's share, money and games. Money breaks ties, and those still equal share a place."""
    rows: list[Total] = []
    for who, share, money, games in sorted(totals, key=lambda each: (-each[1], -each[2])):
        level = rows and (rows[-1].share, rows[-1].money) == (share, money)
        rows.append(Total(who, rows[-1].place if level else len(rows) + 1, share, money, games))
    return rows
