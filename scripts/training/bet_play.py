"""Placing the bets in a batch of games, and turning them into examples for the bet net.

A bet is given as one number, `horse * CHIP_VALUES + chip`.
"""

from dataclasses import replace

import numpy as np

from training import expert
from training.beliefs import ChipBeliefs
from training.games import BetStyle, best_legal
from wc_core.bots import novice
from wc_core.bots.learned import bet_features, bet_net, net, simple_habits
from wc_core.bots.learned.batches import HORSE_COUNT, RaceProgress
from wc_core.bots.learned.betting import CHIP_VALUES, HIGHEST_CHIP_BONUS, BettingState

_TD_LAMBDA = 0.6
# The learner explores in this share of its bets, by adding noise of this size to their chances.
_EXPLORATION_RATE = 0.25
_EXPLORATION_NOISE = 0.04
# A rival that uses the net always adds a little noise.
_RIVAL_NOISE = 0.004
_NET_BATCH_SIZE = 160


def place_bets(games, nets, rng):
    """Play out the betting, and return two lists with an item for each bet. `nets` has the weights for each net style.

    The first list has the `BettingState` after the bet. The second has (games, seats) arrays: where the learner
    explored, the chances that its best bet would have given, and elsewhere NaN.
    """
    betting = BettingState.start(games.setup)
    states = []
    greedy_chances = []
    while not betting.is_over:
        is_learners_turn = games.setup.own_seat == betting.seat
        chosen = np.zeros(games.setup.race_count, np.intp)
        greedy = np.full(games.setup.money.shape, np.nan, np.float32)
        bettors = games.players[:, betting.seat]
        for style in BetStyle:
            races = np.flatnonzero((bettors["bet_style"] == style) & ~is_learners_turn)
            if len(races):
                chosen[races] = _rival_bets(style, bettors[races], betting.take(races), nets, rng)
        races = np.flatnonzero(is_learners_turn)
        if len(races):
            chosen[races], greedy[races] = _learner_bets(nets[BetStyle.NET], betting.take(races), rng)
        horses, chips = np.divmod(chosen, CHIP_VALUES)
        betting = betting.after_bet(horses, chips)
        states.append(betting)
        greedy_chances.append(greedy)
    return states, greedy_chances


def examples(weights, states, greedy_chances, final_chances):
    """Yield (inputs, base scores, target chances) for each state from `place_bets`, last first.

    The targets are TD(lambda) returns, working back from `final_chances`, the race net's once all bets are down.
    """
    target = final_chances
    base_scores = bet_net.money_scores(states[0].setup)
    for state, greedy in zip(reversed(states), reversed(greedy_chances), strict=True):
        inputs = np.ascontiguousarray(bet_features.features(state))
        yield inputs, base_scores, target
        estimate = target if state.is_over else bet_net.chances_from_outputs(net.run(weights, inputs), base_scores)
        # What followed an exploratory bet says nothing of the state before it, so the best bet's chances stand in.
        target = np.where(np.isnan(greedy), _TD_LAMBDA * target + (1 - _TD_LAMBDA) * estimate, greedy)


def _chances_after_each_bet(weights, betting):
    """Return every seat's chance after each bet, as (races, bets, seats), as the seat that bets next sees them."""
    setup = betting.setup
    races, horses, chips = np.nonzero(betting.legal_bets)
    as_bettor = replace(betting, setup=replace(setup, own_seat=np.full(setup.race_count, betting.seat)))
    chances = np.zeros((setup.race_count, HORSE_COUNT, CHIP_VALUES, setup.seats), np.float32)
    for start in range(0, len(races), _NET_BATCH_SIZE):
        part = slice(start, start + _NET_BATCH_SIZE)
        after = as_bettor.take(races[part]).after_bet(horses[part], chips[part])
        chances[races[part], horses[part], chips[part]] = bet_net.win_chances(weights, after)
    return chances.reshape(setup.race_count, HORSE_COUNT * CHIP_VALUES, setup.seats)


def _learner_bets(weights, betting, rng):
    """Return the learner's bet in each race, and (races, seats) chances after its best bet, or NaN if it made that."""
    legal = betting.legal_bets
    chances = _chances_after_each_bet(weights, betting)
    values = chances[:, :, betting.seat].reshape(legal.shape)
    best = best_legal(values, legal)
    explores = rng.random(len(best)) < _EXPLORATION_RATE
    noisy_best = best_legal(values + rng.gumbel(0, _EXPLORATION_NOISE, values.shape), legal)
    chosen = np.where(explores, noisy_best, best)
    best_chances = chances[np.arange(len(best)), best]
    return chosen, np.where((chosen != best)[:, None], best_chances, np.nan)


def _rival_bets(style, bettors, betting, nets, rng):
    """Return the bet that a rival of this style makes in each race. `bettors` is (races,), of `PLAYER`."""
    legal = betting.legal_bets
    setup = betting.setup
    seat = betting.seat
    if style in (BetStyle.NET, BetStyle.EARLIER_NET):
        values = _chances_after_each_bet(nets[style], betting)[:, :, seat].reshape(legal.shape)
        return best_legal(values + rng.gumbel(0, _RIVAL_NOISE, legal.shape), legal)
    if style == BetStyle.EXPERT:
        guesses = ChipBeliefs(betting).sample(np.arange(setup.race_count), seat, expert.lanes(), rng)
        shared, races = expert.pack(setup, RaceProgress.at_the_gates(setup), guesses, betting.bet_count)
        return expert.choose(shared, races, legal, rng)
    if style == BetStyle.RANDOM:
        return best_legal(rng.random(legal.shape), legal)
    if style == BetStyle.HABIT:
        return _bets_by_habit(bettors, betting, rng)
    noise = rng.normal(0, novice.NOISE, legal.shape[:2])
    horse_scores = setup.speeds[:, :, 0] + setup.speeds[:, :, 1:].max(axis=2) / 2 + noise
    return best_legal(horse_scores[:, :, None] + HIGHEST_CHIP_BONUS, legal)


def _bets_by_habit(bettors, betting, rng):
    """Return the bet in each race of a rival who follows a habit, except at its `random_bet_rate`."""
    legal = betting.legal_bets
    races = np.arange(len(legal))
    is_by_habit = simple_habits.bet_chances(betting, random_rate=0)[races, bettors["habit"]] > 0
    ignores_habit = rng.random(len(races)) < bettors["random_bet_rate"]
    return best_legal(rng.random(legal.shape), np.where(ignores_habit[:, None, None], legal, is_by_habit))
