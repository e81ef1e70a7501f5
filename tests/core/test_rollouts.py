"""The numpy rollouts, against the real rules."""

import itertools
from random import Random

import numpy as np

from tests.harness.games import for_all_seats_and_variants, random_game
from wc_core.actions import Roll
from wc_core.bots import forecast, rollout, steady
from wc_core.components import Symbol
from wc_core.rules import apply
from wc_core.state import Phase
from wc_core.view import view_of

ROLLOUTS = 3


def finish_by_the_rules(game, option, dice):
    """Take the option, if any, and finish the race with `steady` in every seat. `dice` are indexes into `Symbol`."""
    rolls = itertools.cycle(list(Symbol)[index] for index in dice)
    if game.race.roll:
        # The first of the dice is the roll that has already been made.
        next(rolls)
    if option:
        game, _ = apply(game, option)
    while game.turn is not None:
        action = Roll(next(rolls)) if game.phase is Phase.ROLLING else steady.choose(view_of(game, game.turn))
        game, _ = apply(game, action)
    return game


def record_runs(monkeypatch):
    """Return a list that receives the dice and the result of each later call of `rollout.run`."""
    runs = []
    real_run = rollout.run

    def run(view, interest, dice, *rest):
        finish = real_run(view, interest, dice, *rest)
        runs.append((dice, finish))
        return finish

    monkeypatch.setattr(rollout, "run", run)
    return runs


@for_all_seats_and_variants()
def test_rollouts_equal_the_rules(monkeypatch, seats, variants):
    runs = record_runs(monkeypatch)
    games = [game for _, game, _ in random_game(seats, variants, seats) if game.turn is not None]
    for game in [games[1], *Random(seats).sample(games, 5)]:
        view = view_of(game, game.turn, face_up=True)
        options = [None, *view.choices[-1:]]
        outcomes = forecast.forecast(view, options, ROLLOUTS, np.random.default_rng(1))
        dice, finish = runs[-1]
        for race in range(ROLLOUTS * len(options)):
            option_index, rollout_index = divmod(race, ROLLOUTS)
            real = finish_by_the_rules(game, options[option_index], dice[:, race])
            assert tuple(finish.positions[:, race]) == real.race.positions
            assert [finish.places[horse - 1, race] for horse in real.race.podium] == [1, 2, 3]
            assert finish.pace[race] + 1 == real.race.pace
            assert finish.last[race] + 1 == real.race.payout.last
            assert tuple(outcomes.money[:, option_index, rollout_index]) == real.money
