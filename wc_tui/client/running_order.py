"""How a race stands: its horses in order, and what everyone would have if it ended now."""

from functools import lru_cache
from typing import NamedTuple

from wc_core.components import HORSES, PLACES, Variant
from wc_core.payout import PlacedBet, pay_out
from wc_core.view import View


class Outlook(NamedTuple):
    order: tuple[int, ...]
    money: tuple[int, ...]
    guessed: bool
    """Whether face-down chips were taken for 1s."""


def running_order(view: View, runner: int | None = None) -> tuple[int, ...]:
    """Of horses on one space, the first to get there is ahead, and `runner` has only just come."""
    arrived = {turn.horse: number for number, turn in enumerate(view.turns)} | {runner: len(view.turns)}
    running = (horse for horse in HORSES if horse not in view.podium)
    return *view.podium, *sorted(running, key=lambda horse: (-view.positions[horse - 1], arrived.get(horse, -1)))


def known_bets(view: View, covered: bool) -> tuple[PlacedBet, ...]:
    """While a player's chips are covered, no figure may give them away."""
    if covered and Variant.HIDDEN_BETS in view.variants and not view.payout:
        return tuple(PlacedBet(bet.seat, bet.horse, None) for bet in view.bets)
    return view.bets


def outlook(view: View, runner: int | None = None, covered: bool = False) -> Outlook:
    order, bets = running_order(view, runner), known_bets(view, covered)
    if view.payout:
        return Outlook(order, view.money, False)
    money = _money(view.race, bets, order[:PLACES], view.pace, order[-1], view.money, view.variants)
    return Outlook(order, money, any(bet.chip is None for bet in bets))


@lru_cache(maxsize=512)
def _money(
    race: int,
    bets: tuple[PlacedBet, ...],
    podium: tuple[int, ...],
    pace: int | None,
    last: int,
    money: tuple[int, ...],
    variants: tuple[Variant, ...],
) -> tuple[int, ...]:
    paid = pay_out(race=race, bets=bets, podium=podium, pace=pace, last=last, money=money, variants=variants)
    return tuple(cash + won - fined for cash, won, fined in zip(money, paid.won, paid.fined, strict=True))
