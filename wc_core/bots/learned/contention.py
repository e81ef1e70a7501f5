"""Estimates of how horses compete for rolls, since each roll moves only one. The nets do not learn this unaided.

Arrays here have the race as their last axis, which is several times as quick.
"""

import numpy as np

from wc_core.bots.learned import net
from wc_core.bots.learned.net import Array
from wc_core.components import DIE, Symbol

SYMBOL_CHANCES: Array = np.array([DIE.count(symbol) / len(DIE) for symbol in Symbol], np.float32)[:, None, None]
"""(symbols, 1, 1): the chance of rolling each symbol."""

# This keeps a seat that hardly cares from having its priorities blown up.
_PRIORITY_FLOOR = np.float32(0.02)
# Over a round, horses are ranked by their scaled scores, and a horse's share falls off exponentially with its rank.
_ROUND_SCORE_SCALE = np.float32(0.4)
_MIDDLE_RANK = np.float32(3)
_DECAY_PER_RANK = np.float32(-0.7)
# An overlap is a sum of products of gains. This brings it near the size of the net's other inputs.
_OVERLAP_SCALE = 200
# For one turn, the shares are a softmax of the scaled scores.
_TURN_SCORE_SCALE = np.float32(1.2)
_CANNOT_MOVE_SCORE = np.float32(-99)


def minus_mean_roll(distances: Array) -> Array:
    """Subtract each horse's mean over a roll of the die. The first of the three axes is the symbol."""
    deviations: Array = distances - (SYMBOL_CHANCES * distances).sum(axis=0)
    return deviations


def priorities(preferences: Array) -> Array:
    """Scale each seat's (seats, horses, races) preferences to a root mean square of about 1, so that seats compare."""
    size = np.sqrt((preferences**2).mean(axis=1, keepdims=True))
    scaled: Array = preferences / (size + _PRIORITY_FLOOR)
    return scaled


def move_shares_over_round(priority: Array, gains: Array) -> Array:
    """Estimate how often each seat rolls each symbol and gives it to each horse, as (seats, symbols, horses, races).

    `priority` is (seats, horses, races), and `gains` is (symbols, horses, races).
    """
    scores = priority[:, None] * gains * _ROUND_SCORE_SCALE
    # This is a smooth count of the horses that score higher, from 0 for the best horse to 6 for the worst.
    ranks = (scores[:, :, None] - scores[:, :, :, None]).clip(-0.5, 0.5).sum(axis=3) + _MIDDLE_RANK
    shares: Array = np.exp(ranks * _DECAY_PER_RANK) * SYMBOL_CHANCES
    return shares


def move_shares_next_turn(priority: Array, gains: Array, movable: Array) -> Array:
    """Estimate the chance that one seat rolls each symbol and gives it to each horse, as (symbols, horses, races).

    `priority` and `movable` are (horses, races), and `gains` is (symbols, horses, races).
    """
    scores = np.where(movable, priority * gains * _TURN_SCORE_SCALE, _CANNOT_MOVE_SCORE)
    shares: Array = net.softmax(scores, axis=1) * SYMBOL_CHANCES
    return shares


def roll_overlaps(gains: Array) -> list[Array]:
    """Measure how far each horse's good rolls are good for other horses too, and how far its bad rolls are bad.

    `gains` is (symbols, horses, races), of which heads are left out. Both results are (horses, races).
    """
    overlaps = []
    for own in (np.maximum(gains[1:], 0), np.minimum(gains[1:], 0)):
        others = own.sum(axis=1, keepdims=True) - own
        overlaps.append((own * others).sum(axis=0) / _OVERLAP_SCALE)
    return overlaps
