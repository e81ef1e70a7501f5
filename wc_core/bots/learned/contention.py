"""A roll moves only one horse, so horses contend for it. The nets do not find that out for themselves.

Arrays here have the races last, which is several times as quick.
"""

import numpy as np

from wc_core.bots.learned import net
from wc_core.bots.learned.net import Array
from wc_core.components import DIE, Symbol

SHARES: Array = np.array([DIE.count(symbol) / len(DIE) for symbol in Symbol], np.float32)[:, None, None]


def above_the_mean(steps: Array) -> Array:
    """By symbol and horse, as is `steps`."""
    result: Array = steps - (SHARES * steps).sum(axis=0)
    return result


def keenness(wishes: Array) -> Array:
    """By seat and horse, with every seat's on one scale."""
    result: Array = wishes / (np.sqrt((wishes**2).mean(axis=1, keepdims=True)) + np.float32(0.02))
    return result


def turns(keen: Array, gains: Array) -> Array:
    """By seat, symbol and horse: roughly how often that seat gives that roll to that horse, over a round."""
    scores = keen[:, None] * gains * np.float32(0.4)
    preferred = (scores[:, :, None] - scores[:, :, :, None]).clip(-0.5, 0.5).sum(axis=3) + np.float32(3)
    result: Array = np.exp(preferred * np.float32(-0.7)) * SHARES
    return result


def next_turn(keen: Array, gains: Array, waiting: Array) -> Array:
    """The same, for one seat and one turn."""
    result: Array = net.softmax(np.where(waiting, keen * gains * np.float32(1.2), np.float32(-99)), axis=1) * SHARES
    return result


def clashes(gains: Array) -> list[Array]:
    """By horse: how far its good rolls are other horses' good rolls too, and its bad rolls theirs."""
    parts = np.maximum(gains[1:], 0), np.minimum(gains[1:], 0)
    return [(each * (each.sum(axis=1, keepdims=True) - each)).sum(axis=0) / 200 for each in parts]
