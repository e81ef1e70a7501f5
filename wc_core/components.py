"""What is in the box: cards, die, chips, track and payout table. docs/rules.md credits the values."""

from collections.abc import Collection
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

MIN_SEATS = 2
MAX_SEATS = 6
BEST_NUMBER_OF_SEATS = 4
RACES = 3
HORSES = range(1, 8)
PLACES = 3

# A position counts spaces from the start. The gates are at 0 and below, and a horse that has finished is at HOME.
SPACES = 36
HOME = SPACES + 1
PACE_POSITION = 18

PACE_BONUS = 100
FINE = 100
# Dollars for each unit, by place and then by 1, 2, 3, 4, and 5 or more units on the horse.
PAYOUT_TABLE = (
    (500, 350, 250, 200, 150),
    (350, 250, 200, 150, 100),
    (250, 200, 150, 100, 100),
)

# The bounds are checked wherever a value is decoded: from a record, from storage or off the wire.
Horse = Annotated[int, Meta(ge=1, le=len(HORSES))]
SeatIndex = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
Chip = Annotated[int, Meta(ge=0, le=2)]
Position = Annotated[int, Meta(ge=1 - len(HORSES), le=HOME)]
Spaces = Annotated[int, Meta(ge=1, le=30)]


class Symbol(StrEnum):
    """A face of the die. Each card gives its horse a speed for each symbol."""

    HEAD = "head"
    HELMET = "helmet"
    SADDLE = "saddle"
    HORSESHOE = "horseshoe"


DIE = (Symbol.HEAD, Symbol.HEAD, Symbol.HEAD, Symbol.HELMET, Symbol.SADDLE, Symbol.HORSESHOE)


class Variant(StrEnum):
    """An optional rule from the rulebook."""

    DIVERSE_FIELD = "diverse-field"
    HIDDEN_BETS = "hidden-bets"
    CROWDED_TRACK = "crowded-track"
    BETTING_SLIPS = "betting-slips"


def sorted_variants(variants: Collection[str]) -> tuple[Variant, ...]:
    """Return the variants once each and in the rulebook's order, so that equal sets compare equal."""
    return tuple(variant for variant in Variant if variant in variants)


class Card(Struct, frozen=True):
    """A horse's card: its name, and the spaces that it moves for each symbol."""

    name: Annotated[str, Meta(min_length=1, max_length=100)]
    head: Spaces
    helmet: Spaces
    saddle: Spaces
    horseshoe: Spaces

    def speed(self, symbol: Symbol) -> int:
        """Return the spaces that this horse moves when `symbol` is rolled."""
        spaces: int = getattr(self, symbol)
        return spaces


def chips(variants: tuple[Variant, ...]) -> tuple[int, ...]:
    """Return the chips that each player holds at the start of a race, highest first."""
    return (2, 1, 1, 0) if Variant.HIDDEN_BETS in variants else (2, 1, 1)


CARDS = (
    Card("Alsab", 1, 6, 12, 9),
    Card("Old Rosebud", 1, 10, 9, 8),
    Card("Regret", 1, 20, 4, 3),
    Card("Top Flight", 1, 3, 12, 12),
    Card("Devil Diver", 2, 14, 1, 9),
    Card("Grey Lag", 2, 4, 12, 8),
    Card("Twilight Tear", 2, 9, 8, 7),
    Card("Zev", 2, 6, 6, 12),
    Card("Gallorette", 3, 9, 5, 7),
    Card("Sir Barton", 3, 10, 10, 1),
    Card("Stymie", 3, 12, 4, 5),
    Card("Twenty Grand", 3, 1, 5, 15),
    Card("Armed", 4, 4, 2, 12),
    Card("Busher", 4, 1, 16, 1),
    Card("Challedon", 4, 7, 5, 6),
    Card("Discovery", 4, 10, 7, 1),
    Card("Assault", 5, 1, 1, 13),
    Card("Exterminator", 5, 6, 7, 2),
    Card("Gallant Fox", 5, 8, 3, 4),
    Card("Sysonby", 5, 4, 5, 6),
    Card("Colin", 6, 5, 6, 1),
    Card("Equipoise", 6, 5, 3, 4),
    Card("Phar Lap", 6, 3, 2, 7),
    Card("Whirlaway", 6, 1, 10, 1),
    Card("Citation", 7, 3, 3, 3),
    Card("Count Fleet", 7, 1, 5, 3),
    Card("Man o' War", 7, 4, 4, 1),
    Card("War Admiral", 7, 1, 1, 7),
)
