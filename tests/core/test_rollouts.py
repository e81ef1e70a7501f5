"""The numpy rollouts against the real rules, and what is built on them."""

from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from tests.harness.games import VARIANT_SETS, at_every_table, random_game
from wc_core.actions import Bet, Roll
from wc_core.bots import expert, forecast, inference, novice, rollout, steady
from wc_core.components import Symbol, Variant
from wc_core.rules import apply
from wc_core.state import Phase
from wc_core.view import view_of

HIDDEN = (Variant.HIDDEN_BETS,)


def finish_by_the_rules(game, option, dice):
    dice = iter(list(dice) * 3)
    if game.race.roll:
        next(dice)
    if option:
        game, _ = apply(game, option)
    while game.turn is not None:
        rolling = game.phase is Phase.ROLLING
        game, _ = apply(game, Roll(list(Symbol)[next(dice)]) if rolling else steady.choose(view_of(game, game.turn)))
    return game


@at_every_table()
def test_rollouts_equal_the_rules(monkeypatch, seats, variants):
    runs, run = [], rollout.run
    monkeypatch.setattr(rollout, "run", lambda *given: runs.append((given[2], run(*given))) or runs[-1][1])
    games = [game for _, game, _ in random_game(seats, variants, seats) if game.turn is not None]
    for game in [games[1], *Random(seats).sample(games, 5)]:
        view = view_of(game, game.turn, face_up=True)
        options = [None, *view.choices[-1:]]
        ahead = forecast.forecast(view, options, 3, np.random.default_rng(1))
        dice, finish = runs[-1]
        for column in range(3 * len(options)):
            real = finish_by_the_rules(game, options[column // 3], dice[:, column])
            assert tuple(finish.positions[:, column]) == real.race.positions
            assert tuple(finish.places[horse - 1, column] for horse in real.race.podium) == (1, 2, 3)
            assert (finish.pace[column] + 1, finish.last[column] + 1) == (real.race.pace, real.race.payout.last)
            assert tuple(ahead.money[:, column // 3, column % 3]) == real.money


@pytest.mark.parametrize("variants", VARIANT_SETS, ids="+".join)
def test_every_bot_chooses_legally(variants):
    views = [view_of(game, game.turn) for _, game, _ in random_game(3, variants, 1)]
    for view in [view for view in views if view.choices][::37]:
        for choice in (novice.choose(view, Random(1)), steady.choose(view), expert.choose(view, Random(1))):
            assert choice in view.choices


def test_chips_are_inferred_from_how_their_owner_moves():
    rng, beliefs = Random(2), []

    def bluffer(view):
        choice = steady.choose(view)
        return Bet(choice.horse, rng.choice(view.hand)) if isinstance(choice, Bet) else choice

    for seed in range(20):
        game = next(g for _, g, _ in random_game(3, HIDDEN, seed, bluffer) if len(g.race.turns) == 35 or g.purses)
        orders, chances = inference.chip_orders(view_of(game, 0))[1]
        truth = [bet.chip for bet in game.race.bets if bet.seat == 1]
        beliefs.append(chances[orders[:, truth.index(2)] == 2].sum())
    assert np.mean(beliefs) > 0.7, "a guess would give 0.25"


def test_the_expert_does_not_always_keep_its_bluff_for_last():
    views = (view_of(game, game.turn) for seed in range(6) for _, game, _ in list(random_game(4, HIDDEN, seed))[:1])
    assert 0 in {expert.choose(view, Random(1)).chip for view in views}


@pytest.mark.slow
def test_behind_in_race_three_the_expert_takes_more_risk():
    spreads = {-1200: [], 1200: []}
    for seed in range(12):
        game = next(
            g for _, g, _ in random_game(2, (), seed, steady.choose) if len(g.races) == 3 and len(g.race.bets) == 5
        )
        for lead, found in spreads.items():
            money = tuple(3000 + lead * (seat == game.turn) for seat in range(2))
            view = replace(view_of(game, game.turn), money=money)
            ahead = forecast.forecast(view, [expert.choose(view, Random(seed))], 1000, np.random.default_rng(1))
            found.append((ahead.money[0] - ahead.money[1]).std())
    assert np.mean(spreads[-1200]) > np.mean(spreads[1200])
