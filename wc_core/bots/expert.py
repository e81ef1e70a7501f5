"""The `expert` bot. It plays out each choice many times, and takes the one that most often wins the game.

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

# The first pass shares its rollouts among all the choices, and the second among the few that looked best.
_ROLLOUTS_BY_PASS = {Phase.BETTING: (3000, 3000), Phase.MOVING: (900, 1200)}
_SHORTLIST_SIZE = 3
# It expects to gain this many dollars on a rival in each race to come, so it does not gamble while it need not.
_EXPECTED_GAIN_PER_RACE = 250
# By races to come: the lead that multiplies a seat's odds of winning the game by e.
_DOLLARS_PER_LOG_ODDS = (40.0, 480.0, 560.0)


def choose(view: View, rng: Random) -> Choice:
    """Return the bet or move that does best over two passes of rollouts."""
    choices = list(view.choices)
    seat = view.seat or 0
    generator = np.random.default_rng(rng.getrandbits(64))
    totals = np.zeros(len(choices))
    for budget in _ROLLOUTS_BY_PASS[view.phase]:
        if len(choices) == 1:
            break
        rollouts = budget // len(choices)
        totals += rollouts * option_values(forecast(view, choices, rollouts, generator), seat)
        shortlist = np.argsort(-totals, kind="stable")[:_SHORTLIST_SIZE]
        choices = [choices[index] for index in shortlist]
        totals = totals[shortlist]
    return choices[0]


def option_values(outcomes: Forecast, seat: int) -> Floats:
    """Return each option's value to a seat, as (options,): its chance of winning, plus a little for its lead."""
    view = outcomes.view
    later_races = range(view.race + 1, view.race + 1 + view.races_to_come)
    future_gains = np.zeros(view.seats)
    future_gains[seat] = _EXPECTED_GAIN_PER_RACE * sum(factor(race) for race in later_races)
    chances = outcomes.win_chances(_DOLLARS_PER_LOG_ODDS, future_gains)
    values: Floats = chances[seat] + CHANCE_PER_DOLLAR * outcomes.leads()[seat]
    return values
