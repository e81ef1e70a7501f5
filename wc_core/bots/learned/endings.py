"""Every way in which a race can end, and what each is worth to each seat."""

from itertools import permutations

import numpy as np

from wc_core.bots.learned import net
from wc_core.bots.learned.batches import COUNT, EACH, SWING, RaceSetup
from wc_core.bots.learned.net import Array
from wc_core.components import PACE_BONUS, PLACES

SLOTS = PLACES + 1
ENDINGS: Array = np.array(list(permutations(range(COUNT), SLOTS)))
IN_SLOT: Array = (ENDINGS[:, None, :] == EACH[:, None]).reshape(len(ENDINGS), -1).astype(np.float32)
"""By ending, and by horse and slot: whether the horse is in that slot."""
_PLACED: Array = IN_SLOT.reshape(-1, COUNT, SLOTS)[:, :, :PLACES].sum(axis=2).T.copy()


def before_the_pace(board: RaceSetup) -> Array:
    """Money after the prizes and the fine, by seat and ending."""
    stakes = board.units * np.float32(board.factor)
    prizes = (stakes[..., None] * board.rates[:, None]).reshape(-1, COUNT * SLOTS) @ IN_SLOT.T
    money: Array = prizes.reshape(len(stakes), board.seats, -1) + board.money[:, :, None]
    return money


def purses(board: RaceSetup) -> Array:
    """Money after the payout: by the pace chip's horse, seat and ending."""
    stakes = board.units * np.float32(board.factor)
    money: Array = stakes.transpose(0, 2, 1)[..., None] * (PACE_BONUS * _PLACED[:, None, :])
    money += before_the_pace(board)[:, None]
    return np.maximum(money, 0, out=money)


def chances(money: Array, races_to_come: int) -> Array:
    """Of winning the game, from `purses`."""
    return net.softmax(money * np.float32(1 / SWING[races_to_come]), axis=2)
