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
        """Return the chip's units. A face-down chip counts as one, which is the mean of 0, 1, 1 and 2."""
        return 1 if self.chip is None else self.chip


class Prize(Struct, frozen=True):
    """What each unit on one of the first three horses earns, before doubling.

    `count` picks the payout table's column, `rate` is the amount there, and `pace` is any bonus for the pace chip.
    """

    horse: Horse
    count: Dollars
    rate: Dollars
    pace: Dollars


class Payout(Struct, frozen=True):
    """The result of a race in dollars.

    `won`, `owed` and `fined` are by seat, and include any doubling. `fined` is what a seat really paid, which is less
    than it `owed` if its money ran out.
    """

    prizes: Annotated[tuple[Prize, ...], Meta(min_length=PLACES, max_length=PLACES)]
    last: Horse
    factor: Annotated[int, Meta(ge=1, le=2)]
    won: tuple[Dollars, ...]
    owed: tuple[Dollars, ...]
    fined: tuple[Dollars, ...]

    def added_to(self, money: Sequence[int]) -> tuple[int, ...]:
        """Return each seat's money after this payout, given what it had before."""
        return tuple(cash + won - fine for cash, won, fine in zip(money, self.won, self.fined, strict=True))


def factor(race: int) -> int:
    """Return what a race's prizes and fines are multiplied by. `race` counts from 1, and the third is doubled."""
    return 2 if race == RACES else 1


def count(bets: Sequence[PlacedBet], horse: int, variants: tuple[Variant, ...]) -> int:
    """Count the units on a horse, or with betting slips its chips. This picks the payout table's column."""
    slips = Variant.BETTING_SLIPS in variants
    return sum(1 if slips else bet.units for bet in bets if bet.horse == horse)


def rate(place: int, count: int) -> int:
    """Look up the dollars for each unit in the payout table. `place` counts from 1."""
    if count == 0:
        return 0
    row = PAYOUT_TABLE[place - 1]
    return row[min(count, len(row)) - 1]


def rates(bets: Sequence[PlacedBet], horse: int, race: int, variants: tuple[Variant, ...]) -> tuple[int, ...]:
    """Return what a unit on the horse would earn for each place, with doubling but without the pace chip."""
    return tuple(rate(place, count(bets, horse, variants)) * factor(race) for place in range(1, PLACES + 1))


def places(money: Sequence[int]) -> list[int]:
    """Return each seat's place by its money, counting from 1. Seats with equal money share a place."""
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
    """Work out a finished race's prizes and fines. `money` is what each seat had before the race."""
    prizes = []
    for place, horse in enumerate(podium, 1):
        column = count(bets, horse, variants)
        prizes.append(Prize(horse, column, rate(place, column), PACE_BONUS if horse == pace else 0))
    dollars_per_unit = {prize.horse: prize.rate + prize.pace for prize in prizes}
    won = [0] * len(money)
    owed = [0] * len(money)
    for bet in bets:
        won[bet.seat] += bet.units * dollars_per_unit.get(bet.horse, 0) * factor(race)
        if bet.horse == last:
            owed[bet.seat] += bet.units * FINE * factor(race)
    fined = tuple(min(fine, cash + winnings) for fine, cash, winnings in zip(owed, money, won, strict=True))
    return Payout(tuple(prizes), last, factor(race), tuple(won), tuple(owed), fined)
