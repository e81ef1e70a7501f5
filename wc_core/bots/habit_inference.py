"""Recognising rivals who bet by a simple habit, from their bets in this game. Seats count from the starter."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from wc_core.bots.learned import from_view, net, simple_habits
from wc_core.bots.learned.betting import BettingState
from wc_core.bots.learned.net import Array
from wc_core.components import Card, Variant
from wc_core.payout import PlacedBet
from wc_core.view import View, ViewWithHistory

RANDOM_BET_RATE = 0.15
"""How often a player who has a habit is taken to ignore it."""
# A player with no habit is modelled as one who draws a new habit for each bet, and often ignores even that.
_RANDOM_BET_RATE_WITH_NO_HABIT = 0.3
_NO_HABIT_PRIOR = 0.65
# (habits + 1,): the last is for having no habit.
_LOG_PRIORS = np.log(np.append((1 - _NO_HABIT_PRIOR) * simple_habits.PRIORS, _NO_HABIT_PRIOR))
# People at one table often bet alike. Allowing for that lets one rival's bets count as evidence about the others.
_ALL_RIVALS_ALIKE_PRIOR = 0.5
# This is well over a half, because players who think often make the bet that some habit would.
_CHANCE_TO_ASSUME_A_HABIT = 0.75


def rivals_habits(view: View) -> dict[int, Array]:
    """Return, for each rival who probably has a habit, the chance of each of `simple_habits`, as (habits,)."""
    rivals = [seat for seat in range(view.seats) if seat != from_view.own_seat(view)]
    # (rivals, habits + 1)
    log_likelihoods = _log_likelihoods_in_game(view)[rivals]

    scores_if_independent = _LOG_PRIORS + log_likelihoods
    scores_if_alike = _LOG_PRIORS + log_likelihoods.sum(axis=0)
    log_evidence = [np.logaddexp.reduce(scores_if_independent, axis=1).sum(), np.logaddexp.reduce(scores_if_alike)]
    log_priors = np.log([1 - _ALL_RIVALS_ALIKE_PRIOR, _ALL_RIVALS_ALIKE_PRIOR])
    independent, alike = net.softmax(log_priors + log_evidence)

    chances = independent * net.softmax(scores_if_independent) + alike * net.softmax(scores_if_alike)
    by_rival = dict(zip(rivals, chances[:, :-1], strict=True))
    return {seat: each for seat, each in by_rival.items() if each.sum() > _CHANCE_TO_ASSUME_A_HABIT}


def _log_likelihoods_in_game(view: View) -> Array:
    """Return how well each habit explains each seat's bets so far, as (seats, habits + 1)."""
    total = _log_likelihoods_in_race(view.field, view.bets, view.money, view.starter, view.variants)
    money = (0,) * view.seats
    for race in view.earlier if isinstance(view, ViewWithHistory) else ():
        total = total + _log_likelihoods_in_race(race.field, race.bets, money, race.starter, view.variants)
        assert race.payout
        money = race.payout.added_to(money)
    return np.roll(total, -view.starter, axis=0)


@lru_cache(maxsize=256)
def _log_likelihoods_in_race(
    field: tuple[Card, ...],
    bets: tuple[PlacedBet, ...],
    money: tuple[int, ...],
    starter: int,
    variants: tuple[Variant, ...],
) -> Array:
    """Return how well each habit explains one race's bets, as (the game's seats, habits + 1)."""
    seats = len(money)
    money_from_starter = np.roll(np.array([money], np.float32), -starter, axis=1)
    total = np.zeros((seats, len(_LOG_PRIORS)))
    for number, bet in enumerate(bets):
        before = from_view.replay_bets(field, bets[:number], seats, variants)
        before = replace(before, setup=replace(before.setup, money=money_from_starter))
        total[bet.seat] += np.log(_likelihoods_of_bet(before, bet))
    return total


def _likelihoods_of_bet(before: BettingState, bet: PlacedBet) -> Array:
    """Return the chance of a bet under each habit, and lastly under none, as (habits + 1,)."""
    # Each is (habits, chip values).
    with_habit = simple_habits.bet_chances(before, RANDOM_BET_RATE)[0, :, bet.horse - 1]
    with_more_noise = simple_habits.bet_chances(before, _RANDOM_BET_RATE_WITH_NO_HABIT)[0, :, bet.horse - 1]
    horse_chance_with_no_habit = simple_habits.PRIORS @ with_more_noise.sum(axis=1)
    if bet.chip is None:
        return np.append(with_habit.sum(axis=1), horse_chance_with_no_habit)
    chips_in_hand = before.legal_bets[0, bet.horse - 1].sum()
    return np.append(with_habit[:, bet.chip], horse_chance_with_no_habit / chips_in_hand)
