"""What a race is worth to `champion`: its chance of winning the game, in which a shared win counts for less.

If a shared win were worth its share, copying a rival's bets would be as good as an even chance. Then no move would
matter, and the game would be dull.
"""

import numpy as np

from wc_core.bots.forecast import Forecast
from wc_core.bots.learned import endings, from_view, race_net
from wc_core.bots.learned.batches import DOLLARS_PER_LOG_ODDS, RaceSetup
from wc_core.bots.learned.net import Array
from wc_core.view import View

# A win that the whole table shares loses this part of its worth. At a table of four, a win shared by two is then worth
# 47%, by three 24%, and by all 10%.
_DISCOUNT_IF_ALL_SHARE = 0.6
# This comes off a bet's value if every rival ends up with the same bets. It only decides between near equals.
_COST_IF_ALL_BET_ALIKE = 0.024


def of_endings(setup: RaceSetup, money: Array) -> Array:
    """Return each ending's worth to `own_seat`, as (races, pace horses, endings), from `endings.money_after_payout`."""
    chances = endings.win_chances(money, setup.races_to_come)[:, :, setup.own_seat[0]]
    return _discount_shared_wins(chances, setup.seats, setup.races_to_come)


def by_rollouts(outcomes: Forecast) -> Array:
    """Return each option's worth to the seat whose view it is, as (options,)."""
    view = outcomes.view
    chances = outcomes.win_chances_by_rollout(DOLLARS_PER_LOG_ODDS)[view.seat or 0]
    worth: Array = _discount_shared_wins(chances, view.seats, view.races_to_come).mean(axis=1)
    return worth


def by_race_net(view: View, setup: RaceSetup) -> Array:
    """Return each race's worth to `own_seat`, as (races,). All of its bets must be down."""
    prediction = from_view.predict_endings(view, setup)
    worth_by_ending = of_endings(setup, endings.money_after_payout(setup))
    return race_net.expected_value(worth_by_ending[:, :, None], *prediction)[:, 0]


def cost_of_same_bets(setup: RaceSetup) -> Array:
    """Return, as (races,), a small cost for the rivals whose bets are the same as `own_seat`'s."""
    own_units = setup.units[:, setup.own_seat[0], None]
    rivals_alike = (setup.units == own_units).all(axis=2).sum(axis=1) - 1
    return _COST_IF_ALL_BET_ALIKE * _squared_share_of_rivals(rivals_alike, setup.seats)


def _discount_shared_wins(chances: Array, seats: int, races_to_come: int) -> Array:
    """Lower the chances that stand for a shared win. Only after the last race does a fraction mean that."""
    if races_to_come:
        return chances
    rivals_sharing = 1 / np.maximum(chances, 1 / seats) - 1
    discounted: Array = chances * (1 - _DISCOUNT_IF_ALL_SHARE * _squared_share_of_rivals(rivals_sharing, seats))
    return discounted


def _squared_share_of_rivals(rivals: Array, seats: int) -> Array:
    """Return the square of these rivals' share of all rivals.

    The square keeps one rival's share small, since two players who are alike still have a race against the others.
    """
    squared_share: Array = (rivals / (seats - 1)) ** 2
    return squared_share
