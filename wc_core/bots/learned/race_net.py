"""The chance of each way in which a race may end.

The net only scores each horse for first, second, third, last and pace. Payouts are exact, so it need not learn them.
"""

import numpy as np

from wc_core.bots.learned import net
from wc_core.bots.learned.batches import COUNT, EACH, NOBODY, RaceProgress, RaceSetup
from wc_core.bots.learned.endings import IN_SLOT, SLOTS
from wc_core.bots.learned.net import Array, Weights
from wc_core.bots.learned.race_features import features, wishes
from wc_core.components import PLACES

_NEVER = np.float32(-1e4)


def ruled_out(course: RaceProgress) -> Array:
    """By horse, and by slot and then pace."""
    barred = np.empty((*course.places.shape, SLOTS + 1), bool)
    home, is_home = course.places.max(axis=1, keepdims=True), course.places > 0
    for slot in range(PLACES):
        barred[:, :, slot] = np.where(home > slot, course.places != slot + 1, is_home)
    barred[:, :, PLACES] = np.where(home == PLACES, course.last[:, None] != EACH, is_home)
    barred[:, :, SLOTS] = (course.pace[:, None] != NOBODY) & (course.pace[:, None] != EACH)
    return barred


def from_scores(scores: Array, barred: Array) -> tuple[Array, Array]:
    """The chance of each ending, and of each horse's taking the pace chip."""
    scores = np.where(barred, _NEVER, scores[:, 0])
    return net.softmax(scores[:, :, :SLOTS].reshape(len(scores), -1) @ IN_SLOT.T), net.softmax(scores[:, :, SLOTS])


def outlook(
    weights: Weights, board: RaceSetup, course: RaceProgress, races: Array, sureness: float = 1
) -> tuple[Array, Array]:
    """A `sureness` over 1 favours the favourites for the three places."""
    scores = net.run(weights, features(board, wishes(board), course, races))
    scores[..., :PLACES] *= sureness
    return from_scores(scores, ruled_out(course))


def by_horse(endings: Array, pace: Array) -> Array:
    """Each horse's chance of each slot, and then of the pace chip."""
    return np.concatenate([(endings @ IN_SLOT).reshape(-1, COUNT, SLOTS), pace[:, :, None]], axis=2)


def expected(worth: Array, endings: Array, pace: Array) -> Array:
    """By seat, from something shaped like `purses`."""
    by_pace = (worth.reshape(len(worth), -1, worth.shape[-1]) @ endings[:, :, None]).reshape(worth.shape[:3])
    result: Array = (by_pace * pace[:, :, None]).sum(axis=1)
    return result
