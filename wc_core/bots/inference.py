"""Guessing face-down chips from how their owners move.

A chip order is the sequence in which a seat places its chips, such as (2, 0, 1, 1). Everyone sees which horses a seat
backed and when, so its chip order says what is on each.
"""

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

# People and bots tend to place their highest chip first, so that order is this many times as likely as any other.
HIGHEST_FIRST_WEIGHT = 5.0

# A player's moves are modelled as a mixture: exactly `steady`'s, a softmax of `steady`'s scores, and uniformly random.
_STEADY_MOVE_RATE = 0.5
_SOFTMAX_MOVE_RATE = 0.4
_RANDOM_MOVE_RATE = 0.1
_SOFTMAX_TEMPERATURE = 8.0

Beliefs = list[tuple[Ints, Floats]]
"""For each seat, its possible chip orders as (orders, chips), and the chance of each as (orders,)."""


@cache
def prior_orders(variants: tuple[Variant, ...]) -> tuple[Ints, Floats]:
    """Return every chip order as (orders, chips), and the chance of each before anything has been seen.

    The orders are sorted in descending order, so the first is the one that goes from the highest chip to the lowest.
    """
    orders = np.array(sorted(set(permutations(chips(variants))), reverse=True), dtype=np.int16)
    weights = np.ones(len(orders))
    weights[0] = HIGHEST_FIRST_WEIGHT
    return orders, weights / weights.sum()


def beliefs_from_moves(view: View, priors: Sequence[Floats] | None = None) -> Beliefs:
    """Weigh each seat's possible chip orders by how well they explain its moves in this race.

    A seat with no face-down chip gets a single order. `priors` has each seat's chances before any move, if more is
    known of them than `prior_orders` says.
    """
    orders, default_prior = prior_orders(view.variants)
    any_face_down = any(bet.chip is None for bet in view.bets)
    gains = past_gains(view, view.variants) if any_face_down else None
    beliefs = []
    for seat in range(view.seats):
        placed = [bet.chip for bet in view.bets if bet.seat == seat]
        if gains is None or None not in placed:
            matching = orders[(orders[:, : len(placed)] == placed).all(axis=1)]
            # The orders are sorted, so the first that matches places the remaining chips highest first.
            beliefs.append((matching[:1], np.ones(1)))
        else:
            prior = priors[seat] if priors else default_prior
            weights = prior * _order_likelihoods(view, seat, orders, gains)
            beliefs.append((orders, weights / weights.sum()))
    return beliefs


def past_gains(race: View | Race, variants: tuple[Variant, ...]) -> Floats:
    """Replay a race, and return `steady.gain` as (turns, horses). It is NaN where a horse could not be moved."""
    positions = track.gates(variants)
    movable = set(HORSES)
    snapshots = []
    for turn in race.turns:
        speeds = [card.speed(turn.roll) for card in race.field]
        snapshots.append((positions, [horse in movable for horse in HORSES], speeds))
        end = track.landing(positions, turn.horse, speeds[turn.horse - 1], variants)
        positions = (*positions[: turn.horse - 1], end, *positions[turn.horse :])
        movable.discard(turn.horse)
        if not movable:
            movable = {horse for horse in HORSES if positions[horse - 1] != HOME}
    # Each of these is (turns, horses).
    starts, was_movable, all_speeds = np.array(snapshots, np.int16).reshape(-1, 3, len(HORSES)).transpose(1, 0, 2)
    ends = rollout.landings(starts, all_speeds[:, :, None], Variant.CROWDED_TRACK in variants)[:, :, 0]
    return np.where(was_movable, rollout.gains(starts, ends), np.nan)


def _order_likelihoods(view: View, seat: int, orders: Ints, gains: Floats) -> Floats:
    """Return, as (orders,), the chance that a seat with each chip order would have made all of this seat's moves."""
    own_turns = [number for number in range(len(view.turns)) if (view.starter + number) % view.seats == seat]
    if not own_turns:
        return np.ones(len(orders))
    # This is `steady.interest` as (orders, horses). The seat takes each of its rivals' chips for one unit.
    interest = np.zeros((len(orders), len(HORSES)))
    backed = [bet.horse - 1 for bet in view.bets if bet.seat == seat]
    interest[:, backed] = orders * (view.seats - 1)
    for bet in view.bets:
        if bet.seat != seat:
            interest[:, bet.horse - 1] -= 1
    scores = np.nan_to_num(interest[:, None, :] * gains[own_turns], nan=-np.inf)
    chosen = np.array([view.turns[number].horse - 1 for number in own_turns])
    likelihoods: Floats = move_likelihoods(scores, chosen).prod(axis=1)
    return likelihoods


def move_likelihoods(scores: Floats, chosen: NDArray[np.intp]) -> Floats:
    """Return the chance of each move that was made, under each chip order, as (orders, moves).

    `scores` is (orders, moves, horses): `steady`'s scores, with -inf where a horse could not be moved.
    `chosen` is (moves,): the horses that were moved.
    """
    is_steadys_move = scores.argmax(axis=2) == chosen
    weights = np.exp((scores - scores.max(axis=2, keepdims=True)) / _SOFTMAX_TEMPERATURE)
    chosen_weights = weights[:, np.arange(len(chosen)), chosen]
    legal_moves = np.isfinite(scores).sum(axis=2)
    likelihoods: Floats = (
        _STEADY_MOVE_RATE * is_steadys_move
        + _SOFTMAX_MOVE_RATE * chosen_weights / weights.sum(axis=2)
        + _RANDOM_MOVE_RATE / legal_moves
    )
    return likelihoods
