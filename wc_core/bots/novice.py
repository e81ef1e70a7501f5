"""The `novice` bot. It backs horses with eye-catching cards, pushes its own, and does little to spoil others."""

from random import Random

from wc_core.actions import Bet, Choice, Move
from wc_core.bots import steady
from wc_core.components import HORSES
from wc_core.state import Phase
from wc_core.view import Landing, View

# The standard deviation of the noise that is added to every score.
NOISE = 2
# It likes to move its own horse, as if the move were this many spaces longer.
OWN_HORSE_BONUS = 3
# A move of a horse that it has not backed matters this many times less.
SPOILING_DIVISOR = 3


def choose(view: View, rng: Random) -> Choice:
    """Return the bet or move with the best noisy score. A bet always uses the highest chip left."""

    def bet_score(horse: int) -> float:
        card = view.field[horse - 1]
        return card.head + max(card.helmet, card.saddle, card.horseshoe) / 2 + rng.gauss(0, NOISE)

    def move_score(landing: Landing) -> float:
        bet = view.bet(view.seat, landing.horse)
        gain = steady.gain(view, landing)
        noise = rng.gauss(0, NOISE)
        if bet and bet.units:
            return bet.units * (gain + OWN_HORSE_BONUS) + noise
        return -gain / SPOILING_DIVISOR + noise

    if view.phase is Phase.BETTING:
        unbacked = [horse for horse in HORSES if not view.bet(view.seat, horse)]
        return Bet(max(unbacked, key=bet_score), max(view.hand))
    return Move(max(view.landings, key=move_score).horse)
