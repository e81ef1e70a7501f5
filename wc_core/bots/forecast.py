"""Forecasts, by rollouts, of how a race may end after each of several options. Bots, odds and hints all use them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wc_core.actions import Bet, Choice, Move, Roll
from wc_core.bots import rollout
from wc_core.bots.inference import Beliefs, beliefs_from_moves
from wc_core.bots.rollout import NO_HORSE, RANDOM_MOVE_KEYS, Floats, Ints, Stakes
from wc_core.components import DIE, HORSES, Symbol, Variant, chips
from wc_core.view import View

Option = Choice | Roll | None
"""What happens next. None leaves that to the die and to `steady`."""

CHANCE_PER_DOLLAR = 2e-5
"""What a dollar counts for beside a chance of winning, so that money still decides once the game is won or lost."""

# The index into `Symbol` of each face of the die.
_FACES = np.array([list(Symbol).index(face) for face in DIE])
_ROLLS_PER_ROLLOUT = 96


@dataclass(frozen=True)
class Forecast:
    """The results of the same number of rollouts for each option."""

    view: View
    money: Floats
    """(seats, options, rollouts): money after the payout."""
    places: Ints
    """(horses, options, rollouts): 1 to 3 for the horses that came home, and otherwise 0."""
    last: Ints
    """(options, rollouts): the horse that came last, counted from 0."""

    @classmethod
    def from_rollouts(cls, view: View, stakes: Stakes, finish: rollout.Finish, options: int) -> "Forecast":
        """Pay out finished rollouts, which must be grouped by option."""
        shape = (options, len(finish.last) // options)
        money = rollout.money_after_payout(view, stakes, finish).reshape(-1, *shape).astype(np.float64)
        return cls(view, money, finish.places.reshape(-1, *shape), finish.last.reshape(shape).astype(np.int16))

    def win_chances(self, dollars_per_log_odds: Sequence[float], future_gains: Floats | float = 0.0) -> Floats:
        """Return the mean of `win_chances_by_rollout`, as (seats, options)."""
        chances: Floats = self.win_chances_by_rollout(dollars_per_log_odds, future_gains).mean(axis=2)
        return chances

    def win_chances_by_rollout(
        self, dollars_per_log_odds: Sequence[float], future_gains: Floats | float = 0.0
    ) -> Floats:
        """Return each seat's chance of winning the game, as (seats, options, rollouts). It is a softmax of the money.

        `dollars_per_log_odds` is by races to come: the lead that multiplies a seat's odds of winning by e.
        `future_gains` is (seats,): the dollars that each is expected to gain by skill in those races.
        """
        money = self.money + np.reshape(future_gains, (-1, 1, 1))
        weights = np.exp((money - money.max(axis=0)) / dollars_per_log_odds[self.view.races_to_come])
        chances: Floats = weights / weights.sum(axis=0)
        return chances

    def winnings(self) -> Floats:
        """Return the dollars that each seat can expect from this race, as (seats, options)."""
        result: Floats = self.money.mean(axis=2) - np.array(self.view.money)[:, None]
        return result

    def leads(self) -> Floats:
        """Return each seat's `winnings` less the mean of its rivals', as (seats, options)."""
        winnings = self.winnings()
        result: Floats = winnings - (winnings.sum(axis=0) - winnings) / (self.view.seats - 1)
        return result


def forecast(
    view: View,
    options: Sequence[Option],
    rollouts: int,
    rng: np.random.Generator,
    random_move_rate: float = 0,
    beliefs: Beliefs | None = None,
) -> Forecast:
    """Play the race out `rollouts` times after each option.

    Every option meets the same dice and the same guesses at face-down chips, so luck cancels when they are compared.
    `random_move_rate` is the share of moves that are arbitrary, to allow for players who are not `steady`.
    """
    beliefs = beliefs or beliefs_from_moves(view)
    chip_orders = [orders[rng.choice(len(orders), rollouts, p=chances)] for orders, chances in beliefs]
    stakes_by_option = [
        _final_stakes(view, option if isinstance(option, Bet) else None, chip_orders) for option in options
    ]
    stakes = Stakes(
        units=np.concatenate([each.units for each in stakes_by_option], axis=2),
        placed=np.concatenate([each.placed for each in stakes_by_option], axis=2),
    )
    first_horse_by_option = [option.horse - 1 if isinstance(option, Move) else NO_HORSE for option in options]
    first_horses = np.repeat(first_horse_by_option, rollouts).astype(np.int16)

    dice = np.tile(roll_dice(rollouts, rng), len(options))
    for index, option in enumerate(options):
        first_roll = option.symbol if isinstance(option, Roll) else view.roll
        if first_roll:
            dice[0, index * rollouts : (index + 1) * rollouts] = list(Symbol).index(first_roll)

    random_moves = None
    if random_move_rate:
        shape = (_ROLLS_PER_ROLLOUT, rollouts)
        keys = rng.integers(1, RANDOM_MOVE_KEYS, shape, dtype=np.int16)
        is_random = rng.random(shape) < random_move_rate
        random_moves = np.tile(keys * is_random, len(options))

    finish = rollout.run(view, rollout.interests(view, stakes), dice, first_horses, random_moves)
    return Forecast.from_rollouts(view, stakes, finish, len(options))


def roll_dice(rollouts: int, rng: np.random.Generator) -> NDArray[np.intp]:
    """Return random rolls as (turns, rollouts), each an index into `Symbol`."""
    return _FACES[rng.integers(len(DIE), size=(_ROLLS_PER_ROLLOUT, rollouts))]


def _final_stakes(view: View, next_bet: Bet | None, chip_orders: list[Ints]) -> Stakes:
    """Return the stakes from the bets that are down, then `next_bet`, then the rest as `steady` would place them.

    `chip_orders` has a (rollouts, chips) array for each seat: the order in which it places its chips.
    """
    hidden = Variant.HIDDEN_BETS in view.variants
    chip_orders = list(chip_orders)
    backed = [[bet.horse for bet in view.bets if bet.seat == seat] for seat in range(view.seats)]
    # `steady` scores a horse by its position less the units on it.
    scores = dict(zip(HORSES, view.positions, strict=True))
    for bet in view.bets:
        scores[bet.horse] -= 1 if hidden else bet.units
    for number in range(len(view.bets), view.seats * len(chips(view.variants))):
        seat = (view.starter + number) % view.seats
        chips_placed = len(backed[seat])
        if next_bet and number == len(view.bets):
            horse = next_bet.horse
            chip_orders[seat] = _with_chip_next(chip_orders[seat], chips_placed, next_bet.chip)
        else:
            horse = max((each for each in HORSES if each not in backed[seat]), key=scores.__getitem__)
        backed[seat].append(horse)
        scores[horse] -= 1 if hidden else int(chip_orders[seat][0, chips_placed])

    shape = (view.seats, len(HORSES), len(chip_orders[0]))
    stakes = Stakes(np.zeros(shape, np.int16), np.zeros(shape, np.int16))
    for seat, horses in enumerate(backed):
        horse_indexes = [horse - 1 for horse in horses]
        stakes.units[seat, horse_indexes] = chip_orders[seat].T
        stakes.placed[seat, horse_indexes] = 1
    return stakes


def _with_chip_next(orders: Ints, chips_placed: int, chip: int) -> Ints:
    """Move `chip` to the front of the chips not yet placed. `orders` is (rollouts, chips), with all rows alike."""
    order = orders[0].tolist()
    remaining = order[chips_placed:]
    remaining.remove(chip)
    new_order = [*order[:chips_placed], chip, *remaining]
    return np.array([new_order], dtype=np.int16).repeat(len(orders), axis=0)
