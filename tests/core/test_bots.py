"""The bots below `champion`: that they choose legally, and how `expert` infers, bluffs and gambles."""

from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from tests.harness.games import VARIANT_SETS, random_game
from wc_core.actions import Bet
from wc_core.bots import expert, forecast, inference, novice, steady
from wc_core.components import Variant
from wc_core.view import view_of

HIDDEN = (Variant.HIDDEN_BETS,)


@pytest.mark.parametrize("variants", VARIANT_SETS, ids="+".join)
def test_every_bot_chooses_legally(variants):
    views = [view_of(game, game.turn) for _, game, _ in random_game(3, variants, 1)]
    views_with_choices = [view for view in views if view.choices]
    for view in views_with_choices[::37]:
        assert novice.choose(view, Random(1)) in view.choices
        assert steady.choose(view) in view.choices
        assert expert.choose(view, Random(1)) in view.choices


def test_chips_are_inferred_from_how_their_owner_moves():
    rng = Random(2)

    def steady_with_random_chips(view):
        choice = steady.choose(view)
        return Bet(choice.horse, rng.choice(view.hand)) if isinstance(choice, Bet) else choice

    chances_of_finding_the_2 = []
    for seed in range(20):
        games = (game for _, game, _ in random_game(3, HIDDEN, seed, steady_with_random_chips))
        game = next(game for game in games if len(game.race.turns) == 35 or game.purses)
        orders, chances = inference.beliefs_from_moves(view_of(game, 0))[1]
        true_order = [bet.chip for bet in game.race.bets if bet.seat == 1]
        has_the_2_right = orders[:, true_order.index(2)] == 2
        chances_of_finding_the_2.append(chances[has_the_2_right].sum())
    assert np.mean(chances_of_finding_the_2) > 0.7, "a guess would give 0.25"


def test_the_expert_does_not_always_keep_its_bluff_for_last():
    first_chips = set()
    for seed in range(6):
        _, game, _ = next(random_game(4, HIDDEN, seed))
        first_chips.add(expert.choose(view_of(game, game.turn), Random(1)).chip)
    assert 0 in first_chips


def risk_of_the_experts_last_bet(seed, lead):
    """Return the spread of results after `expert` places the last bet of a game for two, `lead` dollars ahead."""
    games = (game for _, game, _ in random_game(2, (), seed, steady.choose))
    game = next(game for game in games if len(game.races) == 3 and len(game.race.bets) == 5)
    money = tuple(3000 + lead if seat == game.turn else 3000 for seat in range(2))
    view = replace(view_of(game, game.turn), money=money)
    outcomes = forecast.forecast(view, [expert.choose(view, Random(seed))], 1000, np.random.default_rng(1))
    return (outcomes.money[0] - outcomes.money[1]).std()


@pytest.mark.slow
def test_behind_in_race_three_the_expert_takes_more_risk():
    when_behind = [risk_of_the_experts_last_bet(seed, lead=-1200) for seed in range(12)]
    when_ahead = [risk_of_the_experts_last_bet(seed, lead=1200) for seed in range(12)]
    assert np.mean(when_behind) > np.mean(when_ahead)
