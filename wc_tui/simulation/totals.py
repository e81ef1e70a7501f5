"""Adding up each seat's results over the games of a simulation."""

from array import array
from dataclasses import dataclass, field

from wc_tui.simulation.timing import TimedGame

# This many are plenty for a median, and bound the memory of a long run.
_MAX_DECISION_TIMES = 200_000


@dataclass
class SeatTotals:
    """One seat's wins, money and decision times, over the games so far."""

    bot: str
    wins: float = 0.0
    """A win that is shared counts as a fraction."""
    money: int = 0
    decision_seconds: "array[float]" = field(default_factory=lambda: array("f"))


def add_to_totals(totals: list[SeatTotals], played: TimedGame) -> None:
    """Add one game's results to the totals of each seat."""
    game = played.game
    for seat, total in enumerate(totals):
        if seat in game.winners:
            total.wins += 1 / len(game.winners)
        total.money += game.money[seat]
        if len(total.decision_seconds) < _MAX_DECISION_TIMES:
            total.decision_seconds.extend(played.decision_seconds[seat])
