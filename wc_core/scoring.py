"""A tournament's scores: a game is worth 100 times the share of one's rivals beaten, and a tie counts half."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

# The share for beating every rival. Any share at any size of table is then an integer, so totals compare exactly.
FULL_SHARE = 120


class Score(Struct, frozen=True, array_like=True):
    """One player's score in one game: the share of rivals beaten, and their money, which breaks ties."""

    share: int
    money: int


class Total(NamedTuple):
    """One row of the standings: a player's place, and their scores summed over their games."""

    who: str
    place: int
    share: int
    money: int
    games: int


def points(share: int) -> float:
    """Convert a share to the points that players see, where beating every rival is 100."""
    return 100 * share / FULL_SHARE


def shares(money: Sequence[int]) -> list[int]:
    """Return each seat's share of its rivals beaten, from 0 to FULL_SHARE. A tie counts as half."""
    rivals = max(1, len(money) - 1)
    seat_shares = []
    for own in money:
        beaten = sum(other < own for other in money)
        tied = money.count(own) - 1
        seat_shares.append(FULL_SHARE * (2 * beaten + tied) // (2 * rivals))
    return seat_shares


def scores(money: Sequence[int]) -> list[Score]:
    """Return each seat's score, given each seat's final money."""
    return [Score(*each) for each in zip(shares(money), money, strict=True)]


def standings(games: Mapping[str, Sequence[Score]]) -> list[Total]:
    """Add up each player's scores, and return the totals with the best first."""
    return ranked(
        (who, sum(each.share for each in own), sum(each.money for each in own), len(own)) for who, own in games.items()
    )


def ranked(totals: Iterable[tuple[str, int, int, int]]) -> list[Total]:
    """Sort (player, share, money, games) totals with the best first, and give each its place.

    Money breaks ties, and players who are still equal share a place.
    """
    rows: list[Total] = []
    for who, share, money, games in sorted(totals, key=lambda total: (total[1], total[2]), reverse=True):
        place = len(rows) + 1
        if rows and rows[-1].share == share and rows[-1].money == money:
            place = rows[-1].place
        rows.append(Total(who, place, share, money, games))
    return rows
