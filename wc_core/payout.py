"""The itemised payout of one race."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from wc_core.components import FINE, PACE_BONUS, PAYOUT_TABLE, PLACES, RACES, Chip, Horse, SeatIndex, Variant

Dollars = Annotated[int, Meta(ge=0, le=1_000_000)]


class PlacedBet(Struct, frozen=True):
    """A chip on a horse. `chip` is None only in a view, for a chip that is face down."""

    seat: SeatIndex
    horse: Horse
    chip: Chip | None

    @property
    def units(self) -> int:
        """The chip's units. A face-down chip counts as one, which is the mean of 0, 1, 1 and 2."""
        return 1 if self.chip is None else self.chip


class Prize(Struct, frozen=True):
    """What each unit on one of the first three horses earns, before doubling."""

    horse: Horse
    count: Dollars
    rate: Dollars
    pace: Dollars


class Payout(Struct, frozen=True):
    """`fined` is what each seat really paid, which may be less than it `owed`."""

    prizes: Annotated[tuple[Prize, ...], Meta(min_length=PLACES, max_length=PLACES)]
    last: Horse
    factor: Annotated[int, Meta(ge=1, le=2)]
    won: tuple[Dollars, ...]
    owed: tuple[Dollars, ...]
    fined: tuple[Dollars, ...]


def factor(race: int) -> int:
    return 2 if race == RACES else 1


def count(bets: Sequence[PlacedBet], horse: int, variants: tuple[Variant, ...]) -> int:
    """What picks the payout table's column: the units on the horse, or with betting slips its chips."""
    slips = Variant.BETTING_SLIPS in variants
    return sum(1 if slips else bet.units for bet in bets if bet.horse == horse)


def rate(place: int, count: int) -> int:
    """Dollars for each unit. `place` counts from 1."""
    row = PAYOUT_TABLE[place - 1]
    return row[min(count, len(row)) - 1] if count else 0


def rates(bets: Sequence[PlacedBet], horse: int, race: int, variants: tuple[Variant, ...]) -> tuple[int, ...]:
    """What a unit on the horse would earn for win, place and show. Doubling is included, and the pace chip is not."""
    return tuple(rate(place, count(bets, horse, variants)) * factor(race) for place in range(1, PLACES + 1))


def places(money: Sequence[int]) -> list[int]:
    """Each seat's place by its money, from 1. Equals share one."""
    return [1 + sum(other > cash for other in money) for cash in money]


def pay_out(
    *,
    race: int,
    bets: Sequence[PlacedBet],
    podium: Sequence[int],
    pace: int | None,
    last: int,
    money: Sequence[int],
    variants: tuple[Variant, ...],
) -> Payout:
    prizes = []
    for place, horse in enumerate(podium, 1):
        column = count(bets, horse, variants)
        prizes.append(Prize(horse, column, rate(place, column), PACE_BONUS if horse == pace else 0))
    earns = {prize.horse: prize.rate + prize.pace for prize in prizes}
    won, owed = [0] * len(money), [0] * len(money)
    for bet in bets:
        won[bet.seat] += bet.units * earns.get(bet.horse, 0) * factor(race)
        if bet.horse == last:
            owed[bet.seat] += bet.units * FINE * factor(race)
    fined = tuple(min(fine, cash + winnings) for fine, cash, winnings in zip(owed, money, won, strict=True))
    return Payout(tuple(prizes), last, factor(race), tuple(won), tuple(owed), fined)
