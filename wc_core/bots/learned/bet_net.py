"""The bet net, which estimates each seat's chance of winning the game while the bets are being placed."""

import numpy as np

from wc_core.bots.learned import bet_features, net
from wc_core.bots.learned.batches import DOLLARS_PER_LOG_ODDS, RaceSetup
from wc_core.bots.learned.betting import BettingState
from wc_core.bots.learned.net import Array, Weights

_UNDOUBLED_RACE_SCALE = 0.95


def win_chances(weights: Weights, betting: BettingState) -> Array:
    """Return each seat's chance of winning the game as `own_seat` sees it, as (races, seats)."""
    outputs = net.run(weights, bet_features.features(betting))
    return chances_from_outputs(outputs, money_scores(betting.setup))


def money_scores(setup: RaceSetup) -> Array:
    """Return the log-odds of winning that money alone gives, as (races, seats). The net adds corrections to them."""
    dollars_per_log_odds = DOLLARS_PER_LOG_ODDS[setup.races_to_come + 1]
    if setup.factor == 1:
        dollars_per_log_odds *= _UNDOUBLED_RACE_SCALE
    scores: Array = setup.money / np.float32(dollars_per_log_odds)
    return scores


def chances_from_outputs(outputs: Array, base_scores: Array) -> Array:
    """Add the net's (races, seats, horses, 1) outputs to `money_scores`, and return chances as (races, seats)."""
    return net.softmax(outputs[..., 0].sum(axis=2) + base_scores)
