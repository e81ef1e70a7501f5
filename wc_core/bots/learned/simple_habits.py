"""A family of simple habits of betting, such as "back the horse with the most money on it".

A habit is a preference among the horses, a way to break ties, and an order for the chips. `champion` trains against
rivals who have these habits, and looks for them in its real rivals' bets.
"""

import numpy as np

from wc_core import track
from wc_core.bots.learned.batches import HORSE_COUNT
from wc_core.bots.learned.betting import CHIP_VALUES, BettingState
from wc_core.bots.learned.net import Array

_PREFERENCE_COUNT = 14
_TIE_BREAK_COUNT = 4
# Most people bet their highest chip first, and a few their lowest.
_CHIP_ORDER_SHARES = np.array([0.85, 0.15])
PRIORS: Array = np.tile(_CHIP_ORDER_SHARES, _PREFERENCE_COUNT * _TIE_BREAK_COUNT)
"""(habits,): how common each habit is taken to be."""
PRIORS /= PRIORS.sum()

# A preference is a whole number. It is multiplied by this, so that it outweighs any tie-break.
_PREFERENCE_WEIGHT = 1000
# This is greater than any bet's number.
_NO_BET = 99


def bet_chances(betting: BettingState, random_rate: float) -> Array:
    """Return the chance that each habit gives to each bet by the next seat, as (races, habits, horses, chip values).

    `random_rate` is how often a player ignores their habit, when they choose a horse and when they choose a chip.
    """
    legal_bets = betting.legal_bets
    # (races, 1, 1, horses)
    legal_horses = legal_bets.max(axis=2)[:, None, None]
    scores = _PREFERENCE_WEIGHT * _preferences(betting)[:, :, None] + _tie_breaks(betting)[:, None]
    # (races, preferences, tie-breaks, horses)
    horse_chances = _chances_from_scores(scores, legal_horses, random_rate)

    # (races, 1, chip values)
    legal_chips = legal_bets.max(axis=1)[:, None]
    highest_first = np.arange(CHIP_VALUES)
    # (races, chip orders, chip values)
    chip_chances = _chances_from_scores(np.stack([highest_first, -highest_first]), legal_chips, random_rate)

    chances: Array = horse_chances[:, :, :, None, :, None] * chip_chances[:, None, None, :, None, :]
    return chances.reshape(len(legal_bets), len(PRIORS), *legal_bets.shape[1:])


def _chances_from_scores(scores: Array, legal: Array, random_rate: float) -> Array:
    """Share `random_rate` among the legal options on the last axis, and the rest among those with the best score."""
    legal_scores = np.where(legal, scores, -np.inf)
    is_best = legal_scores == legal_scores.max(axis=-1, keepdims=True)
    by_habit = is_best / is_best.sum(axis=-1, keepdims=True)
    at_random = legal / legal.sum(axis=-1, keepdims=True)
    chances: Array = (1 - random_rate) * by_habit + random_rate * at_random
    return chances


def _preferences(betting: BettingState) -> Array:
    """Return how much each preference likes each horse, as (races, preferences, horses)."""
    setup = betting.setup
    units = setup.visible_units.sum(axis=1)
    backers = setup.placed.sum(axis=1)
    gates = np.array(track.gates(setup.variants))
    head_speed = setup.speeds[:, :, 0]
    longest_move = setup.speeds.max(axis=2)

    # These three are (races, seats, horses). The first two are 0 where there is no bet.
    lateness = betting.bet_numbers
    earliness = np.where(lateness, _NO_BET - lateness, 0)
    is_richest_rival = setup.richest_rivals(betting.seat)[:, :, None]

    preferences = [
        units,
        -units,
        backers,
        backers > 0,
        lateness.max(axis=1),
        earliness.max(axis=1),
        lateness[:, betting.seat - 1],
        (earliness * is_richest_rival).max(axis=1),
        gates,
        -gates,
        gates - units,
        head_speed,
        longest_move,
        2 * head_speed + longest_move,
    ]
    return np.stack(np.broadcast_arrays(*preferences), axis=1)


def _tie_breaks(betting: BettingState) -> Array:
    """Return how much each tie-break likes each horse, as (races, tie-breaks, horses). The last leaves it to chance."""
    setup = betting.setup
    tie_breaks = [
        np.array(track.gates(setup.variants)),
        betting.steady_horse[:, betting.seat],
        setup.speeds[:, :, 0],
        np.zeros(HORSE_COUNT),
    ]
    return np.stack(np.broadcast_arrays(*tie_breaks), axis=1)
