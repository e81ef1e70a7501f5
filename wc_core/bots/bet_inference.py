"""Guessing face-down chips from where they were placed, which only `champion` does.

It asks which chip a strategic player, one who bets as `expert` does, would have put on that horse.
"""

from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from wc_core import track
from wc_core.bots import bet_search, inference
from wc_core.bots.learned import from_view
from wc_core.bots.learned.net import Array
from wc_core.payout import PlacedBet
from wc_core.state import Phase
from wc_core.view import View, ViewWithHistory

_ROLLOUTS = 160
# This is in chances of winning, and is about the noise in that many rollouts.
_TEMPERATURE = 0.012
_RANDOM_CHIP_RATE = 0.1
# The chance that a seat is strategic starts at the prior. A race in which it did not place its chips highest first is
# evidence of this strength, and any other race is evidence of 0.
_STRATEGIC_PRIOR = 0.6
_STRATEGIC_EVIDENCE = 0.9


def beliefs(view: View) -> inference.Beliefs:
    """Weigh each seat's possible chip orders by the horses that it backed, and then by its moves."""
    if all(bet.chip is not None for bet in view.bets):
        return inference.beliefs_from_moves(view)
    orders, default_prior = inference.prior_orders(view.variants)
    hand_size = orders.shape[1]
    priors = []
    for seat in range(view.seats):
        face_down = [index for index, bet in enumerate(view.bets) if bet.seat == seat and bet.chip is None]
        chances = np.ones(len(orders))
        # A seat's last chip is forced, so it tells nothing.
        for index in face_down[: hand_size - 1]:
            chances *= _latest_chip_chances(_public_view_after(view, index + 1))
        # Orders that differ only in the chips still to be placed share their chance.
        chances /= _equal_rows(orders[:, : len(face_down)]).sum(axis=1)
        strategic = _chance_of_being_strategic(view, seat)
        priors.append(strategic * chances + (1 - strategic) * default_prior)
    return inference.beliefs_from_moves(view, priors)


def _chance_of_being_strategic(view: View, seat: int) -> float:
    """Estimate, from earlier races, the chance that a seat chooses its chips rather than placing the highest first."""
    races = view.earlier if isinstance(view, ViewWithHistory) else ()
    orders = [[bet.units for bet in race.bets if bet.seat == seat] for race in races]
    unusual_orders = sum(order != sorted(order, reverse=True) for order in orders)
    return (_STRATEGIC_PRIOR + _STRATEGIC_EVIDENCE * unusual_orders) / (1 + len(orders))


def _public_view_after(view: View, bet_count: int) -> View:
    """Rewind the view to just after its first `bet_count` bets, with every chip face down.

    The result is the same for every seat and for the rest of the race, so it makes a good cache key.
    """
    return replace(
        view,
        seat=None,
        turn=None,
        phase=Phase.BETTING,
        positions=track.gates(view.variants),
        bets=tuple(PlacedBet(bet.seat, bet.horse, None) for bet in view.bets[:bet_count]),
        hand=(),
        turns=(),
        roll=None,
        landings=(),
        moved=(),
        podium=(),
        pace=None,
    )


def _equal_rows(rows: Array) -> Array:
    """Return a (rows, rows) mask of which rows are equal to each other."""
    equal: Array = (rows[:, None] == rows).all(axis=2)
    return equal


@lru_cache(maxsize=512)
def _latest_chip_chances(view: View) -> Array:
    """Return, as (orders,), the chance that a strategic seat would use each order's chip for the view's latest bet.

    Each chance is conditional on the chips that come before it in that order.
    """
    orders, _prior = inference.prior_orders(view.variants)
    earlier_own_bets, seat_from_starter = divmod(len(view.bets) - 1, view.seats)
    prefixes, prefix_of_order = np.unique(orders[:, : earlier_own_bets + 1], axis=0, return_inverse=True)

    # Replay the bets once for each prefix. The other seats are taken to place their chips highest first.
    betting = from_view.betting_state(view, bet_count=0).take(np.zeros(len(prefixes), int))
    for number, bet in enumerate(view.bets):
        place_in_order = number // view.seats
        if bet.seat == view.bets[-1].seat:
            chips = prefixes[:, place_in_order]
        else:
            chips = np.full(len(prefixes), orders[0, place_in_order])
        betting = betting.after_bet(np.full(len(prefixes), bet.horse - 1), chips)
    values = bet_search.expert_values(view, betting, seat_from_starter, _ROLLOUTS, np.random.default_rng(0))

    # Take a softmax within each group of prefixes that differ only in the latest chip.
    alternatives = _equal_rows(prefixes[:, :-1])
    best_values = np.where(alternatives, values, -np.inf).max(axis=1)
    weights = np.exp((values - best_values) / _TEMPERATURE)
    by_value = (1 - _RANDOM_CHIP_RATE) * weights / (alternatives @ weights)
    chances: Array = by_value + _RANDOM_CHIP_RATE / alternatives.sum(axis=1)
    return chances[prefix_of_order.ravel()]
