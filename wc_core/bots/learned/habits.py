"""How each seat tends to bet and move: counting its habits, and turning the counts into features for the nets."""

import numpy as np

from wc_core.bots.learned.batches import RaceSetup
from wc_core.bots.learned.net import Array

# A style feature is the difference from these typical rates, so it is 0 when nothing has been seen.
_TYPICAL_STEADY_MOVE_RATE = 0.65
_TYPICAL_CLOSENESS = 0.8
_TYPICAL_COPY_RATE = 0.25
_TYPICAL_STEADY_BET_RATE = 0.25
_TYPICAL_FOLLOW_RATE = 0.3
_TYPICAL_JOIN_RATE = 0.55
# Each estimate starts as if it had already seen this many typical moves or bets.
_PRIOR_MOVES = 4
_PRIOR_BETS = 1.5
# The confidence in a style reaches a half after this many moves or bets.
_MOVES_FOR_HALF_CONFIDENCE = 6
_BETS_FOR_HALF_CONFIDENCE = 3


def of_move(scores: Array, movable: Array, horses: Array) -> Array:
    """Return what one move in each race adds to its maker's `move_habits`, as (races, 3).

    `scores` are `steady`'s, and like `movable` are (races, horses). `horses` is (races,): the horses that were moved.
    The channels are 1 for a move, 1 if it had `steady`'s best score, and its closeness to that score, from 0 for the
    worst move to 1 for the best. All three are 0 if every legal move had the same score.
    """
    best = np.where(movable, scores, -np.inf).max(axis=1)
    worst = np.where(movable, scores, np.inf).min(axis=1)
    chosen = scores[np.arange(len(horses)), horses]
    mattered = best > worst
    like_steady = mattered & (chosen == best)
    closeness = mattered * (chosen - worst) / np.maximum(best - worst, 1)
    habits: Array = np.stack([mattered, like_steady, closeness], axis=1)
    return habits.astype(np.float32)


def move_style(setup: RaceSetup) -> Array:
    """Return features of how each seat moves, as (races, seats, 3).

    The channels are the confidence in the other two, how often it moves as `steady` would, and how close it comes.
    """
    moves, like_steady, closeness = np.moveaxis(setup.move_habits, 2, 0)
    channels = [
        moves / (moves + _MOVES_FOR_HALF_CONFIDENCE),
        3 * (like_steady - _TYPICAL_STEADY_MOVE_RATE * moves) / (moves + _PRIOR_MOVES),
        4 * (closeness - _TYPICAL_CLOSENESS * moves) / (moves + _PRIOR_MOVES),
    ]
    return np.stack(channels, axis=2)


def bet_style(setup: RaceSetup) -> Array:
    """Return features of how each seat bets, as (races, seats, 5).

    The channels are the confidence in the other four, and how often it copies the latest bet, bets as `steady` would,
    follows the money, and joins a rival on a horse.
    """
    bets, copied, like_steady, followed, joined = np.moveaxis(setup.bet_habits, 2, 0)
    channels = [
        bets / (bets + _BETS_FOR_HALF_CONFIDENCE),
        2.5 * (copied - _TYPICAL_COPY_RATE * bets) / (bets + _PRIOR_BETS),
        2.5 * (like_steady - _TYPICAL_STEADY_BET_RATE * bets) / (bets + _PRIOR_BETS),
        2.5 * (followed - _TYPICAL_FOLLOW_RATE * bets) / (bets + _PRIOR_BETS),
        2 * (joined - _TYPICAL_JOIN_RATE * bets) / (bets + _PRIOR_BETS),
    ]
    return np.stack(channels, axis=2)
