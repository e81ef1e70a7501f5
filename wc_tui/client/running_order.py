"""Work out how a race stands: the order of its horses and its turns, and what everyone would have if it ended now."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from wc_core.components import HOME, HORSES, PACE_POSITION, PLACES, Variant
from wc_core.payout import PlacedBet, pay_out
from wc_core.state import Phase
from wc_core.view import Landing, View


class Outlook(NamedTuple):
    """How a race would turn out if it ended now."""

    order: tuple[int, ...]
    """The horses, from the first to the last."""
    money: tuple[int, ...]
    """The money that each seat would have."""
    guessed: bool
    """Whether the money is an estimate, because face-down chips were counted as 1s."""


def running_order(view: View, runner: int | None = None) -> tuple[int, ...]:
    """Return the horses from the first to the last. Of those on one space, the one that arrived first is ahead.

    `runner` is a horse in the middle of its move, which is the latest to arrive wherever it is.
    """
    arrival_turns = {turn.horse: number for number, turn in enumerate(view.turns)}
    if runner is not None:
        arrival_turns[runner] = len(view.turns)
    still_running = [horse for horse in HORSES if horse not in view.podium]
    still_running.sort(key=lambda horse: (-view.positions[horse - 1], arrival_turns.get(horse, -1)))
    return (*view.podium, *still_running)


def known_bets(view: View, covered: bool) -> tuple[PlacedBet, ...]:
    """Return the bets that may be shown. If `covered`, the player's own hidden chips are face down too."""
    if covered and Variant.HIDDEN_BETS in view.variants and not view.payout:
        return tuple(PlacedBet(bet.seat, bet.horse, None) for bet in view.bets)
    return view.bets


def outlook(view: View, runner: int | None = None, covered: bool = False) -> Outlook:
    """Return how the race would turn out if it ended now. See `running_order` and `known_bets` for the options."""
    order = running_order(view, runner)
    if view.payout:
        return Outlook(order, view.money, guessed=False)
    bets = known_bets(view, covered)
    money = _money_after_payout(view.race, bets, order[:PLACES], view.pace, order[-1], view.money, view.variants)
    return Outlook(order, money, guessed=any(bet.chip is None for bet in bets))


def money_changes(view: View, landing: Landing, covered: bool = False) -> tuple[int, ...]:
    """Return how much a move would change the money that each seat would have if the race ended then."""
    horse = landing.horse
    positions = list(view.positions)
    positions[horse - 1] = landing.end
    takes_the_pace_chip = view.pace is None and landing.end >= PACE_POSITION
    after_move = replace(
        view,
        positions=tuple(positions),
        podium=(*view.podium, horse) if landing.end == HOME else view.podium,
        pace=horse if takes_the_pace_chip else view.pace,
    )
    before = outlook(view, covered=covered).money
    after = outlook(after_move, horse, covered).money
    return tuple(new - old for old, new in zip(before, after, strict=True))


class OrderOfPlay(NamedTuple):
    """Who moves the horses that are left in a round."""

    seats: tuple[int, ...]
    """The seat of each turn, from the present one on. The last has only one horse left, and so no choice."""
    opener: int
    """The seat that opens the next round."""


def order_of_play(view: View) -> OrderOfPlay | None:
    """Return the order of play to the end of the round, or None if the race is over."""
    if view.turn is None:
        return None
    first = view.starter if view.phase is Phase.BETTING else view.turn
    horses_left = [horse for horse in HORSES if horse not in view.moved and horse not in view.podium]
    seats = [(first + turn) % view.seats for turn in range(len(horses_left) + 1)]
    return OrderOfPlay(tuple(seats[:-1]), seats[-1])


@lru_cache(maxsize=512)
def _money_after_payout(
    race: int,
    bets: tuple[PlacedBet, ...],
    podium: tuple[int, ...],
    pace: int | None,
    last: int,
    money: tuple[int, ...],
    variants: tuple[Variant, ...],
) -> tuple[int, ...]:
    """Return each seat's money after a race with this result. It is cached, since every frame asks for it."""
    paid = pay_out(race=race, bets=bets, podium=podium, pace=pace, last=last, money=money, variants=variants)
    return tuple(cash + won - fined for cash, won, fined in zip(money, paid.won, paid.fined, strict=True))
