"""A family of simple habits of betting, such as "back the horse with the most money on it".

A habit is a preference among the horses, a way to break ties, and an order for the chips. `champion` trains against
rivals who have these habits, and looks for them in its real rivals' bets.
"""

from collections.abc import Callable

import numpy as np

from wc_core import track
from wc_core.bots.learned.batches import HORSE_COUNT
from wc_core.bots.learned.betting import CHIP_VALUES, BettingState
from wc_core.bots.learned.net import Array

# A preference is a whole number. It is multiplied by this, so that it outweighs any tie-break.
_PREFERENCE_WEIGHT = 1000
# This is greater than any bet's number.
_NO_BET = 99

_Scoring = Callable[[BettingState], Array]
"""How much the next seat likes each horse, as an array that broadcasts to (races, horses)."""


def _units(betting: BettingState) -> Array:
    units: Array = betting.setup.visible_units.sum(axis=1)
    return units


def _gates(betting: BettingState) -> Array:
    return np.array(track.gates(betting.setup.variants))


def _head_speed(betting: BettingState) -> Array:
    return betting.setup.speeds[:, :, 0]


def _longest_move(betting: BettingState) -> Array:
    speeds: Array = betting.setup.speeds.max(axis=2)
    return speeds


def _earliness(betting: BettingState) -> Array:
    """Return a score for each bet that is higher the earlier it was, or 0 for no bet, as (races, seats, horses)."""
    return np.where(betting.bet_numbers, _NO_BET - betting.bet_numbers, 0)


def _richest_rivals_earliest(betting: BettingState) -> Array:
    """Score the horses that the richest rival has backed, the earliest highest."""
    is_richest_rival = betting.setup.richest_rivals(betting.seat)[:, :, None]
    scores: Array = (_earliness(betting) * is_richest_rival).max(axis=1)
    return scores


_PREFERENCES: dict[str, _Scoring] = {
    "the most units": _units,
    "the fewest units": lambda betting: -_units(betting),
    "the most backers": lambda betting: betting.setup.placed.sum(axis=1),
    "any backer": lambda betting: betting.setup.placed.max(axis=1),
    "the latest bet": lambda betting: betting.bet_numbers.max(axis=1),
    "the earliest bet": lambda betting: _earliness(betting).max(axis=1),
    "the previous seat's latest bet": lambda betting: betting.bet_numbers[:, betting.seat - 1],
    "the richest rival's earliest bet": _richest_rivals_earliest,
    "the front gate": _gates,
    "the back gate": lambda betting: -_gates(betting),
    "steady's rule": lambda betting: _gates(betting) - _units(betting),
    "the best head": _head_speed,
    "the longest move": _longest_move,
    "novice's rule": lambda betting: 2 * _head_speed(betting) + _longest_move(betting),
}
_TIE_BREAKS: dict[str, _Scoring] = {
    "the front gate": _gates,
    "steady's horse": lambda betting: betting.steady_horse[:, betting.seat],
    "the best head": _head_speed,
    "chance": lambda _betting: np.zeros(HORSE_COUNT),
}
# Most people bet their highest chip first, and a few their lowest.
_CHIP_ORDER_SHARES = np.array([0.85, 0.15])
PRIORS: Array = np.tile(_CHIP_ORDER_SHARES, len(_PREFERENCES) * len(_TIE_BREAKS))
"""(habits,): how common each habit is taken to be."""
PRIORS /= PRIORS.sum()


def bet_chances(betting: BettingState, random_rate: float) -> Array:
    """Return the chance that each habit gives to each bet by the next seat, as (races, habits, horses, chip values).

    `random_rate` is how often a player ignores their habit, when they choose a horse and when they choose a chip.
    """
    legal_bets = betting.legal_bets
    # (races, 1, 1, horses)
    legal_horses = legal_bets.max(axis=2)[:, None, None]
    scores = _PREFERENCE_WEIGHT * _scores(_PREFERENCES, betting)[:, :, None] + _scores(_TIE_BREAKS, betting)[:, None]
    # (races, preferences, tie-breaks, horses)
    horse_chances = _chances_from_scores(scores, legal_horses, random_rate)

    # (races, 1, chip values)
    legal_chips = legal_bets.max(axis=1)[:, None]
    highest_first = np.arange(CHIP_VALUES)
    # (races, chip orders, chip values)
    chip_chances = _chances_from_scores(np.stack([highest_first, -highest_first]), legal_chips, random_rate)

    chances: Array = horse_chances[:, :, :, None, :, None] * chip_chances[:, None, None, :, None, :]
    return chances.reshape(len(legal_bets), len(PRIORS), *legal_bets.shape[1:])


def _scores(scorings: dict[str, _Scoring], betting: BettingState) -> Array:
    """Return each scoring's scores, as (races, scorings, horses)."""
    return np.stack(np.broadcast_arrays(*(scoring(betting) for scoring in scorings.values())), axis=1)


def _chances_from_scores(scores: Array, legal: Array, random_rate: float) -> Array:
    """Share `random_rate` among the legal options on the last axis, and the rest among those with the best score."""
    legal_scores = np.where(legal, scores, -np.inf)
    is_best = legal_scores == legal_scores.max(axis=-1, keepdims=True)
    by_habit = is_best / is_best.sum(axis=-1, keepdims=True)
    at_random = legal / legal.sum(axis=-1, keepdims=True)
    chances: Array = (1 - random_rate) * by_habit + random_rate * at_random
    return chances
