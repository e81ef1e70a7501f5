"""A beginner: it backs horses that catch the eye, pushes its own, and seldom thinks of spoiling."""

from random import Random

from wc_core.actions import Bet, Choice, Move
from wc_core.bots import steady
from wc_core.components import HORSES
from wc_core.state import Phase
from wc_core.view import Landing, View


def choose(view: View, rng: Random) -> Choice:
    def appeal(horse: int) -> float:
        card = view.field[horse - 1]
        return card.head + max(card.helmet, card.saddle, card.horseshoe) / 2 + rng.gauss(0, 2)

    def worth(landing: Landing) -> float:
        bet = view.bet(view.seat, landing.horse)
        gain = steady.gain(view, landing)
        return (bet.units * (gain + 3) if bet and bet.units else -gain / 3) + rng.gauss(0, 2)

    if view.phase is Phase.BETTING:
        return Bet(max((h for h in HORSES if not view.bet(view.seat, h)), key=appeal), max(view.hand))
    return Move(max(view.landings, key=worth).horse)
