"""What a seat can work out about face-down chips, from where they were put and how their owners move."""

from collections.abc import Sequence
from functools import cache
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from wc_core import track
from wc_core.bots import rollout
from wc_core.bots.rollout import Floats, Ints
from wc_core.components import HOME, HORSES, Variant, chips
from wc_core.state import Race
from wc_core.view import View

# People and bots tend to lay their best chip first, but a bluffer does not.
HIGHEST_FIRST = 5.0
# How much of a player's choosing is exactly `steady`, roughly in their own interest, and anything at all.
_EXACT, _ROUGH, _ARBITRARY = 0.5, 0.4, 0.1
_ROUGHNESS = 8.0

Beliefs = list[tuple[Ints, Floats]]
"""For each seat, the orders in which it may be laying its chips, and the chance of each."""


@cache
def unseen_orders(variants: tuple[Variant, ...]) -> tuple[Ints, Floats]:
    """Every order in which a hand can be laid, highest first, and its chance before anything has been seen."""
    orders = np.array(sorted(set(permutations(chips(variants))), reverse=True), dtype=np.int16)
    weights = np.ones(len(orders))
    weights[0] = HIGHEST_FIRST
    return orders, weights / weights.sum()


def chip_orders(view: View, from_bets: Sequence[Floats] | None = None) -> Beliefs:
    """`from_bets` is each seat's chances before any move, if more is known of them than `unseen_orders`."""
    (orders, unseen), beliefs = unseen_orders(view.variants), []
    gains = gains_in(view, view.variants) if any(bet.chip is None for bet in view.bets) else None
    for seat in range(view.seats):
        laid = [bet.chip for bet in view.bets if bet.seat == seat]
        if gains is None or None not in laid:
            # The orders are sorted, so the first that fits lays the rest highest first.
            beliefs.append((orders[(orders[:, : len(laid)] == laid).all(axis=1)][:1], np.ones(1)))
            continue
        weights = (from_bets[seat] if from_bets else unseen) * _likelihoods(view, seat, orders, gains)
        beliefs.append((orders, weights / weights.sum()))
    return beliefs


def gains_in(race: View | Race, variants: tuple[Variant, ...]) -> Floats:
    """`steady.gain` for each turn so far and each horse, or NaN where the horse could not be moved."""
    positions, waiting, befores = track.gates(variants), set(HORSES), []
    for turn in race.turns:
        befores.append(
            (positions, [horse in waiting for horse in HORSES], [each.speed(turn.roll) for each in race.field])
        )
        end = track.landing(positions, turn.horse, race.field[turn.horse - 1].speed(turn.roll), variants)
        positions = (*positions[: turn.horse - 1], end, *positions[turn.horse :])
        waiting = (waiting - {turn.horse}) or {horse for horse in HORSES if positions[horse - 1] != HOME}
    starts, free, speeds = np.array(befores, np.int16).reshape(-1, 3, len(HORSES)).transpose(1, 0, 2)
    ends = rollout.landings(starts, speeds[:, :, None], Variant.CROWDED_TRACK in variants)[:, :, 0]
    return np.where(free, rollout.gains(starts, ends), np.nan)


def _likelihoods(view: View, seat: int, orders: Ints, gains: Floats) -> Floats:
    theirs = [number for number in range(len(view.turns)) if (view.starter + number) % view.seats == seat]
    if not theirs:
        return np.ones(len(orders))
    interest = np.zeros((len(orders), len(HORSES)))
    interest[:, [bet.horse - 1 for bet in view.bets if bet.seat == seat]] = orders * (view.seats - 1)
    for bet in view.bets:
        interest[:, bet.horse - 1] -= bet.seat != seat
    scores = np.nan_to_num(interest[:, None, :] * gains[theirs], nan=-np.inf)
    chosen = np.array([view.turns[number].horse - 1 for number in theirs])
    result: Floats = likelihood(scores, chosen).prod(axis=1)
    return result


def likelihood(scores: Floats, chosen: NDArray[np.intp]) -> Floats:
    """Of each move, for each order. `scores` are `steady`'s, by order, move and horse."""
    rough = np.exp((scores - scores.max(axis=2, keepdims=True)) / _ROUGHNESS)
    result: Floats = (
        _EXACT * (scores.argmax(axis=2) == chosen)
        + _ROUGH * rough[:, np.arange(len(chosen)), chosen] / rough.sum(axis=2)
        + _ARBITRARY / np.isfinite(scores).sum(axis=2)
    )
    return result
