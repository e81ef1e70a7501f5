"""What can happen in a game. Chance is an action too, so a game replays without a seed."""

from msgspec import Struct

from wc_core.components import Card, Symbol


class Deal(Struct, frozen=True, tag="deal"):
    """Chance: the field in gate order, and the lot for starter."""

    field: tuple[Card, ...]
    starter: int


class Roll(Struct, frozen=True, tag="roll"):
    """Chance: the die."""

    symbol: Symbol


class Bet(Struct, frozen=True, tag="bet"):
    horse: int
    chip: int


class Move(Struct, frozen=True, tag="move"):
    horse: int


Choice = Bet | Move
Action = Deal | Roll | Bet | Move
