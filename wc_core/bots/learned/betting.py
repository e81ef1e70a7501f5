"""The rules of betting, for a batch of races at once."""

from dataclasses import dataclass, replace

import numpy as np

from wc_core import track
from wc_core.bots.learned.batches import HORSE_INDEXES, RaceSetup
from wc_core.bots.learned.net import Array
from wc_core.components import chips

CHIP_VALUES = 3
"""A chip is 0, 1 or 2."""
HIGHEST_CHIP_BONUS = np.arange(CHIP_VALUES) * 1e-3
"""(chip values,): added to the value of a horse, this makes the highest chip the best bet on it."""

_ALREADY_BACKED_SCORE = -99


@dataclass(frozen=True)
class BettingState:
    """A batch of races in which the same number of bets has been placed."""

    setup: RaceSetup
    bet_count: int
    bet_numbers: Array
    """(races, seats, horses): which bet of the race this was, counting from 1, or 0 if there is none."""

    @classmethod
    def start(cls, setup: RaceSetup) -> "BettingState":
        """Return the state before the first bet. The setup must have no chips on it."""
        return cls(setup, 0, np.zeros(setup.units.shape, np.int16))

    @property
    def seat(self) -> int:
        """Return the seat that bets next."""
        return self.bet_count % self.setup.seats

    @property
    def is_over(self) -> bool:
        """Return whether every chip has been placed."""
        return self.bet_count == self.setup.seats * len(chips(self.setup.variants))

    def take(self, races: Array) -> "BettingState":
        """Return a batch of the races at these indexes, which may be repeated."""
        return BettingState(self.setup.take(races), self.bet_count, self.bet_numbers[races])

    @property
    def legal_bets(self) -> Array:
        """Return a (races, horses, chip values) mask of the bets that the next seat may place."""
        units = self.setup.units[:, self.seat]
        backed = self.setup.placed[:, self.seat] > 0
        full_hand = chips(self.setup.variants)
        in_hand = [((units == chip) & backed).sum(axis=1) < full_hand.count(chip) for chip in range(CHIP_VALUES)]
        legal: Array = ~backed[:, :, None] & np.stack(in_hand, axis=1)[:, None, :]
        return legal

    @property
    def horse_to_copy(self) -> Array:
        """Return a (races, seats, horses) mask of the most recently backed horse that each seat has not backed."""
        latest_bet = self.bet_numbers.max(axis=1, keepdims=True) * (self.bet_numbers == 0)
        mask: Array = (latest_bet == latest_bet.max(axis=2, keepdims=True)) & (latest_bet > 0)
        return mask

    @property
    def steady_horse(self) -> Array:
        """Return a (races, seats, horses) mask of the horse that `steady` would back next in each seat."""
        setup = self.setup
        scores = np.array(track.gates(setup.variants)) - setup.visible_units.sum(axis=1)
        best_horse = np.where(self.bet_numbers == 0, scores[:, None], _ALREADY_BACKED_SCORE).argmax(axis=2)
        mask: Array = best_horse[:, :, None] == HORSE_INDEXES
        return mask

    @property
    def most_backed_horses(self) -> Array:
        """Return a (races, seats, horses) mask of the horses with most units, among those a seat has not backed."""
        units = self.setup.visible_units.sum(axis=1, keepdims=True) * (self.bet_numbers == 0)
        mask: Array = (units == units.max(axis=2, keepdims=True)) & (units > 0)
        return mask

    def after_bet(self, horses: Array, bet_chips: Array) -> "BettingState":
        """Return the state after the next seat bets, with its habits updated. Both arrays are (races,)."""
        setup = self.setup
        races = np.arange(len(horses))
        cells = (races, self.seat, horses)

        habits = setup.bet_habits.copy()
        # A race's first bet has nothing to copy or join, so it does not count.
        if self.bet_count:
            joined = setup.placed[races, :, horses].any(axis=1)
            by_rule = [rule[cells] for rule in (self.horse_to_copy, self.steady_horse, self.most_backed_horses)]
            channels = [np.ones(len(races), bool), *by_rule, joined]
            habits[:, self.seat] += np.stack(channels, axis=1)

        units = setup.units.copy()
        units[cells] = bet_chips
        placed = setup.placed.copy()
        placed[cells] = 1
        bet_numbers = self.bet_numbers.copy()
        bet_numbers[cells] = self.bet_count + 1
        new_setup = replace(setup, units=units, placed=placed, bet_habits=habits)
        return BettingState(new_setup, self.bet_count + 1, bet_numbers)
