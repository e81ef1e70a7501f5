"""The race net, which estimates the chance of each way in which a race may end.

The net only scores each horse for five outcomes: first, second, third, last and taking the pace chip. Payouts are
computed exactly, in `endings`, so it need not learn them.
"""

import numpy as np

from wc_core.bots.learned import net, race_features
from wc_core.bots.learned.batches import HORSE_COUNT, HORSE_INDEXES, RaceProgress, RaceSetup
from wc_core.bots.learned.endings import IN_SLOT, LAST_SLOT, SLOTS
from wc_core.bots.learned.net import Array, Weights
from wc_core.bots.rollout import NO_HORSE
from wc_core.components import PLACES

# A horse's outcomes are the slots, and then the pace chip.
OUTCOMES = SLOTS + 1
_PACE_OUTCOME = SLOTS
_IMPOSSIBLE_SCORE = np.float32(-1e4)


def predict(
    weights: Weights, setup: RaceSetup, progress: RaceProgress, setup_indexes: Array, sharpness: float = 1
) -> tuple[Array, Array]:
    """Return each ending's chance as (races, endings), and each horse's chance of the pace chip as (races, horses).

    `setup_indexes` gives, for each race of `progress`, its race in `setup`. A `sharpness` over 1 favours the favourites
    for the first three places.
    """
    inputs = race_features.features(setup, race_features.seat_features(setup), progress, setup_indexes)
    outputs = net.run(weights, inputs)
    outputs[..., :PLACES] *= sharpness
    return chances_from_outputs(outputs, impossible_outcomes(progress))


def impossible_outcomes(progress: RaceProgress) -> Array:
    """Return a (races, horses, outcomes) mask of what the race so far has ruled out."""
    impossible = np.empty((*progress.places.shape, OUTCOMES), bool)
    horses_home = progress.places.max(axis=1, keepdims=True)
    is_home = progress.places > 0
    # A slot that is decided is ruled out for every other horse. One that is open is ruled out for the horses home.
    for slot in range(PLACES):
        impossible[:, :, slot] = np.where(horses_home > slot, progress.places != slot + 1, is_home)
    is_not_last = progress.last_horse[:, None] != HORSE_INDEXES
    impossible[:, :, LAST_SLOT] = np.where(horses_home == PLACES, is_not_last, is_home)
    pace = progress.pace[:, None]
    impossible[:, :, _PACE_OUTCOME] = (pace != NO_HORSE) & (pace != HORSE_INDEXES)
    return impossible


def chances_from_outputs(outputs: Array, impossible: Array) -> tuple[Array, Array]:
    """Turn the net's (races, 1, horses, outcomes) outputs into the two arrays that `predict` returns."""
    scores = np.where(impossible, _IMPOSSIBLE_SCORE, outputs[:, 0])
    # An ending's score is the sum of its four horses' scores for their slots.
    ending_scores = scores[:, :, :SLOTS].reshape(len(scores), -1) @ IN_SLOT.T
    return net.softmax(ending_scores), net.softmax(scores[:, :, _PACE_OUTCOME])


def horse_chances(ending_chances: Array, pace_chances: Array) -> Array:
    """Turn the results of `predict` into each horse's chance of each outcome, as (races, horses, outcomes)."""
    slot_chances = (ending_chances @ IN_SLOT).reshape(-1, HORSE_COUNT, SLOTS)
    return np.concatenate([slot_chances, pace_chances[:, :, None]], axis=2)


def expected_value(values: Array, ending_chances: Array, pace_chances: Array) -> Array:
    """Average (races, pace horses, seats, endings) values over the results of `predict`, into (races, seats)."""
    races, pace_horses, seats, endings = values.shape
    over_endings = values.reshape(races, -1, endings) @ ending_chances[:, :, None]
    expected: Array = (over_endings.reshape(races, pace_horses, seats) * pace_chances[:, :, None]).sum(axis=1)
    return expected
