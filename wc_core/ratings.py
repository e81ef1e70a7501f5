"""How one game moves one player's rating. docs/results.md gives the rules in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from wc_core.bots import Level

# It counts each rival beaten, and learns as much from any result. So a better place never earns less.
_MODEL = BradleyTerryFull()
SIGMAS_BELOW = 3
GAMES_UNTIL_SURE = 5


class Rating(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def shown(self) -> float:
        """openskill's "ordinal": what a player's skill is almost surely above."""
        return self.mu - SIGMAS_BELOW * self.sigma


# Fixed, which anchors the scale.
BOTS = {
    Level.NOVICE: Rating(15, 1),
    Level.STEADY: Rating(25, 1),
    Level.EXPERT: Rating(38, 1),
    Level.CHAMPION: Rating(43, 1),
}
WEAK_BOTS = (Level.NOVICE, Level.STEADY)


@dataclass(frozen=True)
class Rival:
    rating: Rating
    place: int
    is_weak_bot: bool = False


def after_game(before: Rating, place: int, rivals: Sequence[Rival]) -> Rating:
    after = _rate(before, place, rivals)
    is_last = all(rival.place <= place for rival in rivals) and any(rival.place < place for rival in rivals)
    if is_last:
        return _at_most(after, before)
    weak = [rival.rating for rival in rivals if rival.is_weak_bot]
    if not weak:
        return after
    # Weak bots lift nobody above their own rating.
    without_them = _rate(before, place, [rival for rival in rivals if not rival.is_weak_bot])
    level_with_them = Rating(max(rating.shown for rating in weak) + SIGMAS_BELOW * after.sigma, after.sigma)
    return _at_most(after, max(before, without_them, level_with_them, key=lambda rating: rating.shown))


def _at_most(rating: Rating, ceiling: Rating) -> Rating:
    return min(rating, ceiling, key=lambda each: each.shown)


def _rate(before: Rating, place: int, rivals: Sequence[Rival]) -> Rating:
    """A shared place is halfway between beating those who share it and losing to them.

    openskill would give all who share a place the same change, whatever their ratings.
    """
    if not rivals:
        return before
    results = []
    for own in (place - 0.5, place + 0.5):
        order = sorted([(own, before), *((rival.place, rival.rating) for rival in rivals)])
        rated = _MODEL.rate([[_MODEL.rating(*rating)] for _, rating in order])
        results.append(rated[order.index((own, before))][0])
    return Rating((results[0].mu + results[1].mu) / 2, results[0].sigma)
