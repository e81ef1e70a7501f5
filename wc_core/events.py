"""What an action led to. Every event is public: none holds the number on a face-down chip."""

from typing import Annotated

from msgspec import Meta, Struct

from wc_core.components import PLACES, Chip, Horse, Position, SeatIndex, Symbol


class Dealt(Struct, frozen=True, tag="dealt"):
    starter: SeatIndex


class BetPlaced(Struct, frozen=True, tag="bet-placed"):
    seat: SeatIndex
    horse: Horse
    chip: Chip | None


class Rolled(Struct, frozen=True, tag="rolled"):
    seat: SeatIndex
    symbol: Symbol


class Moved(Struct, frozen=True, tag="moved"):
    """`aim` is where the card would have taken the horse. A blocked horse ends short of it."""

    seat: SeatIndex
    horse: Horse
    start: Position
    aim: Position
    end: Position


class PaceTaken(Struct, frozen=True, tag="pace-taken"):
    horse: Horse


class CameHome(Struct, frozen=True, tag="came-home"):
    horse: Horse
    place: Annotated[int, Meta(ge=1, le=PLACES)]


class RaceEnded(Struct, frozen=True, tag="race-ended"):
    last: Horse


Event = Dealt | BetPlaced | Rolled | Moved | PaceTaken | CameHome | RaceEnded
