"""The actions that advance a game. The deal and the die are actions too, so a game replays without a seed."""

from msgspec import Struct

from wc_core.components import Card, Symbol


class Deal(Struct, frozen=True, tag="deal"):
    """The start of a race, decided by chance: the seven cards in gate order, and the seat that bets first."""

    field: tuple[Card, ...]
    starter: int


class Roll(Struct, frozen=True, tag="roll"):
    """A roll of the die, decided by chance."""

    symbol: Symbol


class Bet(Struct, frozen=True, tag="bet"):
    """A player's choice to put one of their chips on a horse."""

    horse: int
    chip: int


class Move(Struct, frozen=True, tag="move"):
    """A player's choice of the horse to move with the roll."""

    horse: int


Choice = Bet | Move
Action = Deal | Roll | Bet | Move
