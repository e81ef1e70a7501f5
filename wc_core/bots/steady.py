"""The `steady` bot. It follows a fixed rule that never changes, so that strength figures compare across releases."""

from wc_core.actions import Bet, Choice, Move
from wc_core.components import HOME, HORSES
from wc_core.state import Phase
from wc_core.view import Landing, View

# Every card in the box averages this many spaces a roll.
MEAN_SPEED = 5
# A move that brings a horse home counts as this many spaces better than average.
HOME_GAIN = 20


def choose(view: View) -> Choice:
    """Bet the highest chip on the best horse by position less units, or make the best move by interest times gain."""
    # max() keeps the first of equals, which gives every tie to the lowest horse.
    if view.phase is Phase.BETTING:
        unbacked = [horse for horse in HORSES if not view.bet(view.seat, horse)]
        best_horse = max(unbacked, key=lambda horse: view.positions[horse - 1] - units(view, horse))
        return Bet(best_horse, max(view.hand))
    best_landing = max(view.landings, key=lambda landing: interest(view, landing.horse) * gain(view, landing))
    return Move(best_landing.horse)


def units(view: View, horse: int) -> int:
    """Return the units that all seats have bet on a horse. A face-down chip counts as one."""
    return sum(bet.units for bet in view.bets if bet.horse == horse)


def interest(view: View, horse: int) -> int:
    """Return how much more this seat wants the horse to do well than its rivals do. It is negative if less."""
    bet = view.bet(view.seat, horse)
    own_units = bet.units if bet else 0
    rivals_units = units(view, horse) - own_units
    return own_units * (view.seats - 1) - rivals_units


def gain(view: View, landing: Landing) -> int:
    """Return how many spaces better than an average move this one is for the horse."""
    if landing.end == HOME:
        return HOME_GAIN
    return landing.end - view.positions[landing.horse - 1] - MEAN_SPEED
