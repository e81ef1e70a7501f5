"""What a race is worth to `champion`: its chance of winning the game, in which a shared win counts for less.

If a shared win were worth its share, copying a rival's bets would be as good as an even chance. Then no move would
matter, and the game would be dull.
"""

import numpy as np

from wc_core.bots.forecast import Forecast
from wc_core.bots.learned import endings, from_view, net, race_net
from wc_core.bots.learned.batches import DOLLARS_PER_LOG_ODDS, RaceSetup
from wc_core.bots.learned.net import Array
from wc_core.view import View

# A share of a win is raised to this power. So a win shared by two is worth 35%, by three 19%, and by four 12%.
_SHARED_WIN_EXPONENT = 1.5
# This comes off a bet's value for each rival who ends up with the same bets. It only decides between near equals.
_COST_OF_SAME_BETS = 0.008


def of_endings(setup: RaceSetup, money: Array) -> Array:
    """Return each ending's worth to `own_seat`, as (races, pace horses, endings), from `endings.money_after_payout`."""
    chances = endings.win_chances(money, setup.races_to_come)[:, :, setup.own_seat[0]]
    return _discount_shared_wins(chances, setup.races_to_come)


def by_rollouts(outcomes: Forecast) -> Array:
    """Return each option's worth to the seat whose view it is, as (options,)."""
    view = outcomes.view
    chances = outcomes.win_chances_by_rollout(DOLLARS_PER_LOG_ODDS)[view.seat or 0]
    worth: Array = _discount_shared_wins(chances, view.races_to_come).mean(axis=1)
    return worth


def by_race_net(view: View, setup: RaceSetup) -> Array:
    """Return each race's worth to `own_seat`, as (races,). All of its bets must be down."""
    races = np.arange(setup.race_count)
    progress = from_view.race_progress(view).take(np.zeros_like(races))
    prediction = race_net.predict(net.trained_weights("race"), setup, progress, races)
    worth_by_ending = of_endings(setup, endings.money_after_payout(setup))
    return race_net.expected_value(worth_by_ending[:, :, None], *prediction)[:, 0]


def cost_of_same_bets(setup: RaceSetup) -> Array:
    """Return, as (races,), a small cost for the rivals whose bets are the same as `own_seat`'s."""
    own_units = setup.units[:, setup.own_seat[0], None]
    rivals_alike = (setup.units == own_units).all(axis=2).sum(axis=1) - 1
    cost: Array = _COST_OF_SAME_BETS * rivals_alike
    return cost


def _discount_shared_wins(chances: Array, races_to_come: int) -> Array:
    """Lower the chances that stand for a shared win. Only after the last race does a fraction mean that."""
    return chances if races_to_come else chances**_SHARED_WIN_EXPONENT
