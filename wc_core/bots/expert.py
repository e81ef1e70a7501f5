"""Plays out each choice many times, and takes the one that most often wins the game.

It bluffs without being told to: rivals take its 0 for a real chip, and the rollouts find where that hurts them.
"""

from random import Random

import numpy as np

from wc_core.actions import Choice
from wc_core.bots.forecast import CHANCE_PER_DOLLAR, Forecast, forecast
from wc_core.bots.rollout import Floats
from wc_core.payout import factor
from wc_core.state import Phase
from wc_core.view import View

# Rollouts shared among all the choices, and then among the few that looked best.
_BUDGETS = {Phase.BETTING: (3000, 3000), Phase.MOVING: (900, 1200)}
_SHORTLIST = 3
# What it counts on gaining over a rival in each race to come, so that it does not gamble while it need not.
_EDGE = 250
# Wider than `forecast.SWING`, since its own play spreads the results further.
_SWING = (40.0, 480.0, 560.0)


def choose(view: View, rng: Random) -> Choice:
    choices, seat = list(view.choices), view.seat or 0
    generator = np.random.default_rng(rng.getrandbits(64))
    totals = np.zeros(len(choices))
    for budget in _BUDGETS[view.phase]:
        if len(choices) == 1:
            break
        rollouts = budget // len(choices)
        totals += rollouts * worth(forecast(view, choices, rollouts, generator), seat)
        best = np.argsort(-totals, kind="stable")[:_SHORTLIST]
        choices, totals = [choices[at] for at in best], totals[best]
    return choices[0]


def worth(ahead: Forecast, seat: int) -> Floats:
    """By option."""
    view, edges = ahead.view, np.zeros(ahead.view.seats)
    edges[seat] = _EDGE * sum(factor(race) for race in range(view.race + 1, view.race + 1 + view.races_to_come))
    result: Floats = ahead.chances(edges, _SWING)[seat] + CHANCE_PER_DOLLAR * ahead.leads()[seat]
    return result
