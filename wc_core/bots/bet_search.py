"""`champion`'s search over bets. It predicts the bets still to come, with each rival betting as they have so far.

The races in a `BettingState` here are alternatives for the same real race. Seats count from the starter.
"""

import numpy as np

from wc_core.bots import expert, rollout
from wc_core.bots.forecast import Forecast, roll_dice
from wc_core.bots.inference import prior_orders
from wc_core.bots.learned import bet_net, net
from wc_core.bots.learned.betting import CHIP_VALUES, HIGHEST_CHIP_BONUS, BettingState
from wc_core.bots.learned.net import Array
from wc_core.bots.rollout import Stakes
from wc_core.view import View

# A rival who follows no rule is predicted in passes. Each has the rollouts for a bet, and the most bets to keep.
_PASSES = ((32, 5), (96, 3), (320, 1))
# After n rollouts, a bet is dropped if its total is more than this margin times the square root of n behind the best.
_MARGIN_IN_LAST_RACE = 0.7
_MARGIN_BEFORE_LAST_RACE = 0.22
# A rival is taken to follow a rule after this many bets that keep to it, and as many again for each that does not.
# Copying needs more evidence, because players who think often make the same bet as a copier would.
_BETS_TO_ASSUME_COPYING = 4
_BETS_TO_ASSUME_STEADY = 2


def predict_remaining_bets(view: View, betting: BettingState, rng: np.random.Generator) -> BettingState:
    """Finish the betting in each race, with the bet net choosing for `champion` and a model of each rival."""
    habits = betting.setup.bet_habits[0]
    while not betting.is_over:
        seat = betting.seat
        bets, copied, like_steady, _joined = habits[seat]
        if seat == betting.setup.own_seat[0]:
            values = _values_by_net(betting)
        elif like_steady >= _BETS_TO_ASSUME_STEADY * (1 + bets - like_steady):
            values = _values_for_steady(betting)
        elif copied >= _BETS_TO_ASSUME_COPYING * (1 + bets - copied):
            values = _values_for_copier(betting)
        else:
            values = _values_by_rollouts(view, betting, rng)
        betting = _place_best_bet(betting, values)
    return betting


def expert_values(view: View, betting: BettingState, seat: int, rollouts: int, rng: np.random.Generator) -> Array:
    """Return each race's value to `seat` as (races,), judged as `expert` would: `steady` does everything from here."""
    while not betting.is_over:
        betting = _place_best_bet(betting, _values_for_steady(betting))
    outcomes = play_out(view, betting, rollouts, rng, seen_by=seat)
    return expert.option_values(outcomes, (view.starter + seat) % view.seats)


def play_out(
    view: View, betting: BettingState, rollouts: int, rng: np.random.Generator, seen_by: int | None = None
) -> Forecast:
    """Roll out each race, whose bets are all down. The forecast has one option for each.

    If `seen_by` is a seat and bets are hidden, each rollout guesses the other seats' chips, as that seat would have to.
    """
    setup = betting.setup
    # Both are (races, seats, horses, rollouts).
    units = np.repeat(setup.units[..., None], rollouts, axis=3)
    placed = np.repeat(setup.placed[..., None], rollouts, axis=3)
    if setup.hidden and seen_by is not None:
        for seat in range(setup.seats):
            if seat != seen_by:
                orders = _sample_chip_orders(view, rollouts, rng)
                place_in_order = (betting.bet_numbers[:, seat] - 1) // setup.seats
                units[:, seat] = placed[:, seat] * orders.T[place_in_order]
    stakes = Stakes(_to_stakes_layout(units, view.starter), _to_stakes_layout(placed, view.starter))
    dice = np.tile(roll_dice(rollouts, rng), setup.race_count)
    first_horses = np.full(setup.race_count * rollouts, rollout.NO_HORSE, np.int16)
    finish = rollout.run(view, rollout.interests(view, stakes), dice, first_horses)
    return Forecast.from_rollouts(view, stakes, finish, setup.race_count)


def _sample_chip_orders(view: View, count: int, rng: np.random.Generator) -> Array:
    """Draw chip orders by their prior chances, as (count, chips)."""
    orders, chances = prior_orders(view.variants)
    return orders[rng.choice(len(orders), count, p=chances)]


def _to_stakes_layout(chips: Array, starter: int) -> Array:
    """Turn (races, seats from the starter, horses, rollouts) into (the game's seats, horses, races * rollouts)."""
    _races, seats, horses, _rollouts = chips.shape
    by_game_seat = np.roll(chips.astype(np.int16), starter, axis=1)
    return by_game_seat.transpose(1, 2, 0, 3).reshape(seats, horses, -1)


def _place_best_bet(betting: BettingState, values: Array) -> BettingState:
    """Place the legal bet with the highest value in each race. `values` is (races, horses, chip values)."""
    legal_values = np.where(betting.legal_bets, values, -np.inf)
    best = legal_values.reshape(len(values), -1).argmax(axis=1)
    horses, chips = np.divmod(best, CHIP_VALUES)
    return betting.after_bet(horses, chips)


def _values_for_steady(betting: BettingState) -> Array:
    """Value the next bets, as (races, horses, chip values), so that `steady`'s is the best."""
    values: Array = betting.steady_horse[:, betting.seat, :, None] + HIGHEST_CHIP_BONUS
    return values


def _values_for_copier(betting: BettingState) -> Array:
    """Value the next bets, as (races, horses, chip values), so that copying is the best and `steady`'s is next."""
    horse_values = betting.steady_horse + 2 * betting.horse_to_copy
    values: Array = horse_values[:, betting.seat, :, None] + HIGHEST_CHIP_BONUS
    return values


def _values_by_net(betting: BettingState) -> Array:
    """Value the next bets, as (races, horses, chip values), by the bet net's chance that their maker wins."""
    legal_bets = betting.legal_bets
    races, horses, chips = np.nonzero(legal_bets)
    after = betting.take(races).after_bet(horses, chips)
    values = np.zeros(legal_bets.shape)
    values[races, horses, chips] = bet_net.win_chances(net.trained_weights("bets"), after)[:, betting.seat]
    return values


def _values_by_rollouts(view: View, betting: BettingState, rng: np.random.Generator) -> Array:
    """Value the next bets, as (races, horses, chip values), as a quicker `expert` would.

    Each pass drops the worst bets by setting them to -inf, so that most rollouts go to the close calls.
    """
    totals = np.where(betting.legal_bets, 0.0, -np.inf)
    margin = _MARGIN_BEFORE_LAST_RACE if view.races_to_come else _MARGIN_IN_LAST_RACE
    rollouts_done = 0
    for rollouts, bets_to_keep in _PASSES:
        is_candidate = np.isfinite(totals)
        is_undecided = is_candidate.sum(axis=(1, 2), keepdims=True) > 1
        races, horses, chips = np.nonzero(is_candidate & is_undecided)
        if len(races) == 0:
            break
        after = betting.take(races).after_bet(horses, chips)
        totals[races, horses, chips] += rollouts * expert_values(view, after, betting.seat, rollouts, rng)
        rollouts_done += rollouts
        ascending = np.sort(totals.reshape(len(totals), -1))[:, :, None, None]
        cutoff = np.maximum(ascending[:, -bets_to_keep], ascending[:, -1] - margin * rollouts_done**0.5)
        totals[totals < cutoff] = -np.inf
    return totals
