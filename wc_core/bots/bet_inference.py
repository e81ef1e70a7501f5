"""What `champion` makes of a face-down bet: which chip would a player who thinks have put on that horse?"""

from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from wc_core import track
from wc_core.bots import bet_search, inference
from wc_core.bots.learned import from_view
from wc_core.bots.learned.net import Array
from wc_core.payout import PlacedBet
from wc_core.state import Phase
from wc_core.view import Recollection, View

_ROLLOUTS = 160
# In chances of winning: about the noise in so many rollouts.
_DOUBT = 0.012
_ANY_CHIP = 0.1


def beliefs(view: View) -> inference.Beliefs:
    if all(bet.chip is not None for bet in view.bets):
        return inference.chip_orders(view)
    orders, unseen = inference.unseen_orders(view.variants)
    from_bets = []
    for seat in range(view.seats):
        theirs = [at for at, bet in enumerate(view.bets) if bet.seat == seat and bet.chip is None]
        chances = np.ones(len(orders))
        for at in theirs[: orders.shape[1] - 1]:
            chances *= _last_chip(_as_it_was(view, at + 1))
        chances /= _alike(orders[:, : len(theirs)]).sum(axis=1)
        thinks = _thinks(view, seat)
        from_bets.append(thinks * chances + (1 - thinks) * unseen)
    return inference.chip_orders(view, from_bets)


def _thinks(view: View, seat: int) -> float:
    """The chance that it does, and does not simply lay its highest chip first."""
    races = view.earlier if isinstance(view, Recollection) else ()
    laid = [[bet.units for bet in race.bets if bet.seat == seat] for race in races]
    return (0.6 + 0.9 * sum(each != sorted(each, reverse=True) for each in laid)) / (1 + len(laid))


def _as_it_was(view: View, down: int) -> View:
    """The same for every seat and for the rest of the race, so that it is worked out once."""
    bets = tuple(PlacedBet(bet.seat, bet.horse, None) for bet in view.bets[:down])
    cleared = replace(view, turns=(), roll=None, landings=(), moved=(), podium=(), pace=None, seat=None, turn=None)
    return replace(cleared, phase=Phase.BETTING, positions=track.gates(view.variants), bets=bets, hand=())


def _alike(orders: Array) -> Array:
    same: Array = (orders[:, None] == orders).all(axis=2)
    return same


@lru_cache(maxsize=512)
def _last_chip(view: View) -> Array:
    """By order: the chance of the chip that it has for the latest bet, given the ones before."""
    orders, _unseen = inference.unseen_orders(view.variants)
    starts, start_of = np.unique(orders[:, : (len(view.bets) - 1) // view.seats + 1], axis=0, return_inverse=True)
    now = from_view.betting(view, 0).take(np.zeros(len(starts), int))
    for bet in view.bets:
        slot, seat = divmod(now.down, view.seats)
        laid = starts[:, slot] if bet.seat == view.bets[-1].seat else np.full(len(starts), orders[0, slot])
        now = now.after(np.full(len(starts), bet.horse - 1), laid)
    worth = bet_search.thought(view, now, seat, _ROLLOUTS, np.random.default_rng(0))
    rivals = _alike(starts[:, :-1])
    appeal = np.exp((worth - np.where(rivals, worth, -np.inf).max(axis=1)) / _DOUBT)
    chances: Array = (1 - _ANY_CHIP) * appeal / (rivals @ appeal) + _ANY_CHIP / rivals.sum(axis=1)
    return chances[start_of.ravel()]
