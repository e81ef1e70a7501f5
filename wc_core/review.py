"""The figures in a finished game's review. Every amount is a chance of winning the game, as `champion` sees it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct

from wc_core.actions import Bet, Choice, Move
from wc_core.components import MAX_SEATS, Chip, Horse, SeatIndex
from wc_core.reasons import Theme

EDITION = 2
"""Stored reviews of any other edition are worked out again. Raise it when what their figures mean has changed."""
# A smaller cost is within the nets' own error, so the review does not call it a mistake.
MIN_MISTAKE_COST = 0.015
# A choice that costs less than this counts as right, and one that gains less than this is not worth praising.
_NEGLIGIBLE_CHANCE = MIN_MISTAKE_COST / 3
_LITTLE_AT_STAKE = 0.15

_Share = Annotated[float, Meta(ge=-1, le=1)]
_BySeat = Annotated[tuple[_Share, ...], Meta(max_length=MAX_SEATS)]


class RankedChoice(Struct, frozen=True, omit_defaults=True):
    """A bet or a move, and the chance of winning the game that it leaves. Only a bet has a `chip`."""

    horse: Horse
    chance: Annotated[float, Meta(ge=0, le=1)]
    chip: Chip | None = None

    @property
    def choice(self) -> Choice:
        return Move(self.horse) if self.chip is None else Bet(self.horse, self.chip)


Ranking = Annotated[tuple[RankedChoice, ...], Meta(max_length=32)]
"""Every choice of a position, the best first."""


class Assessment(Struct, frozen=True, omit_defaults=True):
    """The review's verdict on one action.

    Only a roll has `luck`. Only a bet or a move that had an alternative has the fields from `seat` on.
    """

    chances: _BySeat
    """Each seat's chance of winning the game after the action."""
    luck: _BySeat = ()
    """What the roll gave each seat, compared with an average roll."""
    seat: SeatIndex | None = None
    """The seat that made the choice."""
    better: Choice | None = None
    """The best choice, which may be the one that was made."""
    cost: _Share = 0
    """How much worse the choice was than the best one."""
    gain: _Share = 0
    """How much better the choice was than the mean of the others."""
    stake: _Share = 0
    """The difference between the best choice and the worst."""
    theme: Theme | None = None
    """For a mistake, the part of playing well that it overlooked, if a rule can tell."""
    puzzle: Ranking = ()
    """For a person's mistake in a position that makes a good puzzle, what each choice was worth."""


def luck(assessments: Sequence[Assessment], seat: int) -> float:
    """Return the total that all rolls gave a seat, compared with average rolls."""
    return sum(each.luck[seat] for each in assessments if each.luck)


def given_away(assessments: Sequence[Assessment], seat: int) -> float:
    """Return the total cost of a seat's choices, compared with the best ones."""
    return sum(each.cost for each in assessments if each.seat == seat)


def accuracy(assessments: Sequence[Assessment], seat: int) -> float | None:
    """Score a seat's choices from 0 (always the worst) to 1 (always the best), or None if none mattered.

    Each choice is weighted by what was at stake.
    """
    stakes = sum(each.stake for each in assessments if each.seat == seat)
    return 1 - given_away(assessments, seat) / stakes if stakes else None


def was_little_at_stake(assessments: Sequence[Assessment], seat: int) -> bool:
    """Return whether a seat's moves, all together, could hardly have changed its chance of winning."""
    moves = (each for each in assessments if each.seat == seat and isinstance(each.better, Move))
    return sum(each.stake for each in moves) < _LITTLE_AT_STAKE


def turning_points(assessments: Sequence[Assessment], count: int) -> list[tuple[int, int]]:
    """Return (action index, seat) for the `count` actions that raised a seat's chance most, in the order of play."""
    rises = []
    for index, (before, after) in enumerate(pairwise(assessments), 1):
        changes = [new - old for new, old in zip(after.chances, before.chances, strict=True)]
        rise = max(changes)
        gainer = changes.index(rise)
        # The chances come from the nets alone, and a cost from a search. Where they disagree, the search is believed.
        is_gainers_mistake = after.seat == gainer and after.cost >= MIN_MISTAKE_COST
        if rise > 0 and not is_gainers_mistake:
            rises.append((rise, index, gainer))
    largest = sorted(rises, reverse=True)[:count]
    return sorted((index, seat) for _rise, index, seat in largest)


def costliest_choices(assessments: Sequence[Assessment], seat: int, count: int) -> list[int]:
    """Return the action indexes of up to `count` of a seat's mistakes, costliest first."""
    mistakes = [index for index, each in enumerate(assessments) if each.seat == seat and each.cost >= MIN_MISTAKE_COST]
    return sorted(mistakes, key=lambda index: -assessments[index].cost)[:count]


def best_choice(assessments: Sequence[Assessment], seat: int) -> int | None:
    """Return the action index of the right choice that gained a seat most, or None if none gained much."""
    good_choices = [
        index
        for index, each in enumerate(assessments)
        if each.seat == seat and each.cost < _NEGLIGIBLE_CHANCE and each.gain >= _NEGLIGIBLE_CHANCE
    ]
    return max(good_choices, key=lambda index: assessments[index].gain, default=None)
