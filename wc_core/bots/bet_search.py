"""`champion`'s search over bets. It predicts the bets still to come, with each rival betting as they have so far.

The races in a `BettingState` here are alternatives for the same real race. Seats count from the starter.
"""

from collections.abc import Mapping

import numpy as np

from wc_core.bots import expert, rollout, worth
from wc_core.bots.forecast import Forecast, roll_dice
from wc_core.bots.habit_inference import RANDOM_BET_RATE
from wc_core.bots.inference import prior_orders
from wc_core.bots.learned import bet_net, net, simple_habits
from wc_core.bots.learned.betting import CHIP_VALUES, HIGHEST_CHIP_BONUS, BettingState
from wc_core.bots.learned.net import Array
from wc_core.bots.rollout import Stakes
from wc_core.view import View

# A rival who has no habit is predicted in passes. Each has the rollouts for a bet, and the most bets to keep.
_PASSES = ((32, 5), (96, 3), (320, 1))
# After n rollouts, a bet is dropped if its total is more than this margin times the square root of n behind the best.
_MARGIN_IN_LAST_RACE = 0.7
_MARGIN_BEFORE_LAST_RACE = 0.22
# When its rivals' bets are all predictable, `champion` tries this many of the bet net's best at each later turn.
_OWN_BETS_TRIED = 4


def predict_remaining_bets(
    view: View, betting: BettingState, habits: Mapping[int, Array], rng: np.random.Generator
) -> BettingState:
    """Finish the betting in each race. `habits` is from `habit_inference.rivals_habits`."""
    own_seat = betting.setup.own_seat[0]
    all_rivals_have_habits = len(habits) == view.seats - 1
    while not betting.is_over:
        if betting.seat == own_seat and all_rivals_have_habits:
            return _finish_with_best_own_bet(view, betting, habits, rng)
        if betting.seat == own_seat:
            values = _values_by_net(betting)
        elif betting.seat in habits:
            values = _values_by_habit(betting, habits[betting.seat])
        else:
            values = _values_by_rollouts(view, betting, rng)
        betting = _place_best_bet(betting, values)
    return betting


def _finish_with_best_own_bet(
    view: View, betting: BettingState, habits: Mapping[int, Array], rng: np.random.Generator
) -> BettingState:
    """Finish the betting after each of `champion`'s best few next bets, and keep the best result for each race."""
    races = np.arange(betting.setup.race_count)
    values = np.where(betting.legal_bets, _values_by_net(betting), -np.inf).reshape(len(races), -1)
    tries = min(_OWN_BETS_TRIED, np.isfinite(values).sum(axis=1).min())
    best_bets = np.argsort(-values, axis=1, kind="stable")[:, :tries]
    started = betting.take(races.repeat(tries)).after_bet(*np.divmod(best_bets.ravel(), CHIP_VALUES))
    finished = predict_remaining_bets(view, started, habits, rng)
    final_values = worth.by_race_net(view, finished.setup) - worth.cost_of_same_bets(finished.setup)
    best_try = final_values.reshape(len(races), tries).argmax(axis=1)
    return finished.take(races * tries + best_try)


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


def _values_by_habit(betting: BettingState, habit_chances: Array) -> Array:
    """Value the next bets, as (races, horses, chip values), by how likely a rival is to make them."""
    chances_by_habit = simple_habits.bet_chances(betting, RANDOM_BET_RATE)
    return np.tensordot(habit_chances, chances_by_habit, axes=(0, 1))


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
