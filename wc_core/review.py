"""What a finished game's assessments add up to. Amounts are chances of winning the game, as `champion` sees them."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from wc_core.actions import Choice
from wc_core.components import MAX_SEATS, SeatIndex

EDITION = 2
"""Kept reviews of any other edition are worked out again. Raise it when the weights or the method change."""
# Below this, a cost is within the nets' own error.
WORTH_NAMING = 0.015

_Share = Annotated[float, Meta(ge=-1, le=1)]
_BySeat = Annotated[tuple[_Share, ...], Meta(max_length=MAX_SEATS)]


class Assessment(Struct, frozen=True, omit_defaults=True):
    """One action. `chances` is each seat's chance of winning the game after it."""

    chances: _BySeat
    luck: _BySeat = ()
    """For a roll: what it gave each seat, against an average roll."""
    seat: SeatIndex | None = None
    """For a real choice: who made it, and the best one."""
    better: Choice | None = None
    cost: _Share = 0
    """Against the best choice."""
    gain: _Share = 0
    """Over the mean of the other choices."""
    stake: _Share = 0
    """Between the best choice and the worst."""


def luck(assessments: Sequence[Assessment], seat: int) -> float:
    return sum(each.luck[seat] for each in assessments if each.luck)


def given_away(assessments: Sequence[Assessment], seat: int) -> float:
    return sum(each.cost for each in assessments if each.seat == seat)


def accuracy(assessments: Sequence[Assessment], seat: int) -> float | None:
    """1 for always the best choice, and 0 for always the worst. Each counts by what was at stake."""
    stakes = sum(each.stake for each in assessments if each.seat == seat)
    return 1 - given_away(assessments, seat) / stakes if stakes else None


def turning_points(assessments: Sequence[Assessment], count: int) -> list[tuple[int, int]]:
    """The actions after which someone's chance rose most, each with that seat, in the order of play."""
    rises = []
    for at in range(1, len(assessments)):
        changes = [now - was for now, was in zip(assessments[at].chances, assessments[at - 1].chances, strict=True)]
        gainer = changes.index(max(changes))
        # The chances come from a quick look, and a cost from a search. Where they disagree, the search is believed.
        if max(changes) > 0 and not (assessments[at].seat == gainer and assessments[at].cost >= WORTH_NAMING):
            rises.append((max(changes), at, gainer))
    return sorted((at, seat) for _rise, at, seat in sorted(rises, reverse=True)[:count])


def costliest(assessments: Sequence[Assessment], seat: int, count: int) -> list[int]:
    mistakes = [at for at, each in enumerate(assessments) if each.seat == seat and each.cost >= WORTH_NAMING]
    return sorted(mistakes, key=lambda at: -assessments[at].cost)[:count]


def best(assessments: Sequence[Assessment], seat: int) -> int | None:
    """Of the choices that were right, the one that mattered most."""
    right = [at for at, each in enumerate(assessments) if each.seat == seat and each.cost < WORTH_NAMING / 3]
    found = max(right, key=lambda at: assessments[at].gain, default=None)
    return found if found is not None and assessments[found].gain >= WORTH_NAMING / 3 else None
