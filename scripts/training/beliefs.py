"""What the players in a batch of races believe about each other's face-down chips."""

from typing import NamedTuple

import numpy as np

from wc_core.bots import inference
from wc_core.bots.learned.batches import HORSE_COUNT

# This is greater than any bet's number.
_NO_BET = 99


class ChipGuesses(NamedTuple):
    """Each seat's bets in the order placed: the horses, which everyone sees, and several guesses at the chips."""

    horses: np.ndarray
    """(races, seats, chips)"""
    chips: np.ndarray
    """(races, seats, chips, guesses)"""


class ChipBeliefs:
    """The batched form of `inference.beliefs_from_moves`. In each method, `races` indexes the batch."""

    def __init__(self, betting):
        setup = betting.setup
        self._hidden = setup.hidden
        self._orders, _prior = inference.prior_orders(setup.variants)
        order_count, hand_size = self._orders.shape

        # (races, seats, chips): the horses that each seat has backed, in order, and then any others.
        bet_numbers = np.where(betting.bet_numbers > 0, betting.bet_numbers, _NO_BET)
        self._backed = np.argsort(bet_numbers, axis=2)[:, :, :hand_size]

        self.weights = np.ones((setup.race_count, setup.seats, order_count))
        """(races, seats, orders): how likely each chip order looks to the other seats. They do not sum to 1."""
        self.weights[:, :, 0] = inference.HIGHEST_FIRST_WEIGHT

        # (races, seats): the first order that matches the chips really placed.
        real_chips = np.take_along_axis(setup.units, self._backed, axis=2)[:, :, None]
        is_placed = np.take_along_axis(setup.placed, self._backed, axis=2)[:, :, None] > 0
        self._true_orders = ((self._orders == real_chips) | ~is_placed).all(axis=3).argmax(axis=2)

    def mean_units(self, races, seat):
        """Return the units that `seat` expects on each horse, as (races, seats, horses). It knows its own."""
        weights = self.weights[races]
        mean_chips = weights @ self._orders / weights.sum(axis=2, keepdims=True)
        mean_chips[:, seat] = self._orders[self._true_orders[races, seat]]
        units = np.zeros((*mean_chips.shape[:2], HORSE_COUNT), np.float32)
        np.put_along_axis(units, self._backed[races], mean_chips, axis=2)
        return units

    def sample(self, races, seat, count, rng):
        """Draw `count` guesses by `seat` at every chip. It is always right about those that it can see."""
        # (races, seats, guesses)
        chosen = np.repeat(self._true_orders[races][:, :, None], count, axis=2)
        if self._hidden:
            cumulative = self.weights[races].cumsum(axis=2)[:, :, None, :]
            thresholds = rng.random((*chosen.shape, 1)) * cumulative[..., -1:]
            guessed = (cumulative < thresholds).sum(axis=3)
            is_own_seat = np.arange(chosen.shape[1])[:, None] == seat
            chosen = np.where(is_own_seat, chosen, guessed)
        return ChipGuesses(self._backed[races], self._orders[chosen].transpose(0, 1, 3, 2))

    def observe_moves(self, races, setup, seat, gains, movable, horses):
        """Update the beliefs about `seat`, which has moved `horses`. `gains` and `movable` are (races, horses)."""
        # This is `steady.interest` under each chip order, as (races, orders, horses).
        interest = np.zeros((len(races), len(self._orders), HORSE_COUNT))
        np.put_along_axis(interest, self._backed[races, seat][:, None, :], self._orders * (setup.seats - 1), axis=2)
        rivals_chips = setup.placed.sum(axis=1) - setup.placed[:, seat]
        interest -= rivals_chips[:, None]
        scores = np.where(movable[:, None], interest * gains[:, None], -np.inf)
        self.weights[races, seat] *= inference.move_likelihoods(scores.transpose(1, 0, 2), horses).T
