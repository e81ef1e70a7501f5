"""Plays out the bets still to come, with each rival betting as they have been seen to."""

import numpy as np

from wc_core.bots import expert, rollout
from wc_core.bots.forecast import Forecast, rolls
from wc_core.bots.inference import unseen_orders
from wc_core.bots.learned import bet_net, net
from wc_core.bots.learned.bet_net import CHIPS, BettingState
from wc_core.bots.learned.net import Array
from wc_core.bots.rollout import Stakes
from wc_core.view import View

# For a rival who thinks: in each pass, the rollouts of a bet, and the most bets that go on to the next.
_PASSES = ((32, 5), (96, 3), (320, 1))
# How far behind a bet may be after one rollout and still turn out best: in the last race, and before it.
_DOUBT = (0.7, 0.22)
_HIGHEST = np.arange(CHIPS) * 1e-3
# A rule is believed after so many bets that keep to it, and so many more for each that does not. Thinkers often copy.
_TO_BELIEVE_COPYING, _TO_BELIEVE_STEADY = 4, 2


def completed(view: View, now: BettingState, rng: np.random.Generator) -> BettingState:
    """Each of its rows, with all bets down."""
    habits = now.board.bet_habits[0]
    while not now.over:
        count, copied, steady, _joined = habits[now.seat]
        if now.seat == now.board.me[0]:
            worth = _by_the_net(now)
        elif steady >= _TO_BELIEVE_STEADY * (1 + count - steady):
            worth = now.steadys[:, now.seat, :, None] + _HIGHEST
        elif copied >= _TO_BELIEVE_COPYING * (1 + count - copied):
            worth = (now.steadys + 2 * now.to_copy)[:, now.seat, :, None] + _HIGHEST
        else:
            worth = _by_rollouts(view, now, rng)
        now = _after_the_best(now, worth)
    return now


def thought(view: View, now: BettingState, seat: int, rollouts: int, rng: np.random.Generator) -> Array:
    """What each row is worth to that seat, counted from the starter, if it thinks as `expert` does."""
    while not now.over:
        now = _after_the_best(now, now.steadys[:, now.seat, :, None] + _HIGHEST)
    return expert.worth(played_out(view, now, rollouts, rng, seat), (view.starter + seat) % view.seats)


def played_out(
    view: View, done: BettingState, rollouts: int, rng: np.random.Generator, seat: int | None = None
) -> Forecast:
    """With `steady` moving. Given a seat, the others' face-down chips are as uncertain as they are to it."""
    board, rows = done.board, len(done.order)
    units, placed = (np.repeat(each[..., None], rollouts, axis=3) for each in (board.units, board.placed))
    for other in (each for each in range(board.seats) if board.hidden and seat is not None and each != seat):
        units[:, other] = (
            placed[:, other] * _any_order(view, rollouts, rng).T[(done.order[:, other] - 1) // board.seats]
        )
    stakes = Stakes(*(_in_columns(each, view.starter) for each in (units, placed)))
    first = np.full(rows * rollouts, rollout.FREE, np.int16)
    finish = rollout.run(view, rollout.interests(view, stakes), np.tile(rolls(rollouts, rng), rows), first)
    return Forecast.of(view, stakes, finish, rows)


def _any_order(view: View, count: int, rng: np.random.Generator) -> Array:
    orders, chances = unseen_orders(view.variants)
    return orders[rng.choice(len(orders), count, p=chances)]


def _in_columns(chips: Array, starter: int) -> Array:
    """From row, seat, horse and rollout to the layout of `Stakes`."""
    return np.roll(chips.astype(np.int16), starter, axis=1).transpose(1, 2, 0, 3).reshape(*chips.shape[1:3], -1)


def _after_the_best(now: BettingState, worth: Array) -> BettingState:
    return now.after(*np.divmod(np.where(now.options, worth, -np.inf).reshape(len(worth), -1).argmax(axis=1), CHIPS))


def _by_the_net(now: BettingState) -> Array:
    worth, (rows, horses, laid) = np.zeros(now.options.shape), np.nonzero(now.options)
    worth[rows, horses, laid] = bet_net.chances(net.trained("bets"), now.take(rows).after(horses, laid))[:, now.seat]
    return worth


def _by_rollouts(view: View, now: BettingState, rng: np.random.Generator) -> Array:
    """Most of them go to the close calls."""
    worth, done = np.where(now.options, 0.0, -np.inf), 0
    for rollouts, kept in _PASSES:
        left = np.isfinite(worth)
        rows, horses, laid = np.nonzero(left & (left.sum(axis=(1, 2), keepdims=True) > 1))
        if not len(rows):
            break
        after, done = now.take(rows).after(horses, laid), done + rollouts
        worth[rows, horses, laid] += rollouts * thought(view, after, now.seat, rollouts, rng)
        ranked = np.sort(worth.reshape(len(worth), -1))[:, :, None, None]
        doubt = _DOUBT[view.races_to_come > 0] * done**0.5
        worth[worth < np.maximum(ranked[:, -kept], ranked[:, -1] - doubt)] = -np.inf
    return worth
