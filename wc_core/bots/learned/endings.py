"""Every way in which a race can end, and what each way pays each seat.

A slot is a finishing position that affects the payout: first, second, third or last. An ending puts a different horse
in each slot, so there are 7 * 6 * 5 * 4 = 840 endings.
"""

from itertools import permutations

import numpy as np

from wc_core.bots.learned import net
from wc_core.bots.learned.batches import DOLLARS_PER_LOG_ODDS, HORSE_COUNT, HORSE_INDEXES, RaceSetup
from wc_core.bots.learned.net import Array
from wc_core.components import PACE_BONUS, PLACES

SLOTS = PLACES + 1
LAST_SLOT = PLACES
ENDINGS: Array = np.array(list(permutations(range(HORSE_COUNT), SLOTS)))
"""(endings, slots): the horse in each slot."""
IN_SLOT: Array = (ENDINGS[:, None, :] == HORSE_INDEXES[:, None]).reshape(len(ENDINGS), -1).astype(np.float32)
"""(endings, horses * slots): 1 where the ending has that horse in that slot."""
# (horses, endings): 1 where the horse is in the first three.
_ON_PODIUM: Array = IN_SLOT.reshape(-1, HORSE_COUNT, SLOTS)[:, :, :PLACES].sum(axis=2).T.copy()


def money_without_pace_bonus(setup: RaceSetup) -> Array:
    """Return money after the prizes and the fine, as (races, seats, endings). It may be negative."""
    stakes = setup.units * np.float32(setup.factor)
    # (races, seats, horses, slots)
    winnings_by_slot = stakes[..., None] * setup.rates[:, None]
    winnings = winnings_by_slot.reshape(-1, HORSE_COUNT * SLOTS) @ IN_SLOT.T
    money: Array = winnings.reshape(setup.race_count, setup.seats, -1) + setup.money[:, :, None]
    return money


def money_after_payout(setup: RaceSetup) -> Array:
    """Return money after the whole payout, as (races, pace horses, seats, endings)."""
    stakes = setup.units * np.float32(setup.factor)
    money: Array = stakes.transpose(0, 2, 1)[..., None] * (PACE_BONUS * _ON_PODIUM[:, None, :])
    money += money_without_pace_bonus(setup)[:, None]
    return np.maximum(money, 0, out=money)


def win_chances(money: Array, races_to_come: int) -> Array:
    """Turn `money_after_payout` into each seat's chance of winning the game, in the same shape."""
    return net.softmax(money * np.float32(1 / DOLLARS_PER_LOG_ODDS[races_to_come]), axis=2)
