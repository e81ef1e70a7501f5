"""How one game moves one player's rating. docs/results.md gives the rules in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from wc_core.bots import Level

# This model counts each rival beaten, and learns as much from any result. So a better place never earns less.
_MODEL = BradleyTerryFull()
SIGMAS_BELOW = 3
# A rating is marked as unsure until its player has played this many rated games.
GAMES_UNTIL_SURE = 5


class Rating(NamedTuple):
    """An estimate of a player's skill: its mean `mu`, and its uncertainty `sigma`."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def shown(self) -> float:
        """Return the number that players see: openskill's "ordinal", which their skill is almost surely above."""
        return self.mu - SIGMAS_BELOW * self.sigma


# The bots' ratings never change, which anchors the scale.
BOTS = {
    Level.NOVICE: Rating(15, 1),
    Level.STEADY: Rating(25, 1),
    Level.EXPERT: Rating(38, 1),
    Level.CHAMPION: Rating(43, 1),
}
WEAK_BOTS = (Level.NOVICE, Level.STEADY)


@dataclass(frozen=True)
class Rival:
    """Another person or bot in a rated game, and the place that they took."""

    rating: Rating
    place: int
    is_weak_bot: bool = False


def after_game(before: Rating, place: int, rivals: Sequence[Rival]) -> Rating:
    """Return a player's new rating after a game.

    Coming last never raises a rating, and beating weak bots raises it no higher than theirs.
    """
    after = _rate(before, place, rivals)
    is_last = all(rival.place <= place for rival in rivals) and any(rival.place < place for rival in rivals)
    if is_last:
        return at_most(after, before)
    weak_ratings = [rival.rating.shown for rival in rivals if rival.is_weak_bot]
    if not weak_ratings:
        return after
    without_weak_bots = _rate(before, place, [rival for rival in rivals if not rival.is_weak_bot])
    level_with_weak_bots = Rating(max(weak_ratings) + SIGMAS_BELOW * after.sigma, after.sigma)
    ceiling = max(before, without_weak_bots, level_with_weak_bots, key=lambda rating: rating.shown)
    return at_most(after, ceiling)


def at_most(rating: Rating, ceiling: Rating) -> Rating:
    """Return `rating`, or `ceiling` if that is shown as a lower number."""
    return min(rating, ceiling, key=lambda each: each.shown)


def _rate(before: Rating, place: int, rivals: Sequence[Rival]) -> Rating:
    """Return the model's new rating, counting a shared place as halfway between winning and losing the tie.

    openskill would give all who share a place the same change, whatever their ratings.
    """
    if not rivals:
        return before
    winning_ties = _rate_without_ties(before, place - 0.5, rivals)
    losing_ties = _rate_without_ties(before, place + 0.5, rivals)
    return Rating((winning_ties.mu + losing_ties.mu) / 2, winning_ties.sigma)


def _rate_without_ties(before: Rating, place: float, rivals: Sequence[Rival]) -> Rating:
    """Return the model's new rating for a player whose place no rival shares."""
    finishers = sorted([(place, before), *((rival.place, rival.rating) for rival in rivals)])
    teams = _MODEL.rate([[_MODEL.rating(*rating)] for _, rating in finishers])
    (player,) = teams[finishers.index((place, before))]
    return Rating(player.mu, player.sigma)
