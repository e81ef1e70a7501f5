"""The events that an action leads to. Every event is public: none holds the number on a face-down chip."""

from typing import Annotated

from msgspec import Meta, Struct

from wc_core.components import PLACES, Chip, Horse, Position, SeatIndex, Symbol


class Dealt(Struct, frozen=True, tag="dealt"):
    """A race was dealt, and `starter` bets first."""

    starter: SeatIndex


class BetPlaced(Struct, frozen=True, tag="bet-placed"):
    """A seat put a chip on a horse. `chip` is None if it is face down."""

    seat: SeatIndex
    horse: Horse
    chip: Chip | None


class Rolled(Struct, frozen=True, tag="rolled"):
    """A seat rolled the die."""

    seat: SeatIndex
    symbol: Symbol


class Moved(Struct, frozen=True, tag="moved"):
    """A seat moved a horse. `aim` is where its card would have taken it, and a blocked horse ends short of that."""

    seat: SeatIndex
    horse: Horse
    start: Position
    aim: Position
    end: Position


class PaceTaken(Struct, frozen=True, tag="pace-taken"):
    """A horse was the first to reach the pace position, and took the pace chip."""

    horse: Horse


class CameHome(Struct, frozen=True, tag="came-home"):
    """A horse crossed the finish line."""

    horse: Horse
    place: Annotated[int, Meta(ge=1, le=PLACES)]


class RaceEnded(Struct, frozen=True, tag="race-ended"):
    """The third horse came home, which ends the race. `last` is the horse whose backers are fined."""

    last: Horse


Event = Dealt | BetPlaced | Rolled | Moved | PaceTaken | CameHome | RaceEnded
