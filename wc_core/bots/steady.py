"""The yardstick. Its play is fixed, so that strength figures compare across releases."""

from wc_core.actions import Bet, Choice, Move
from wc_core.components import HOME, HORSES
from wc_core.state import Phase
from wc_core.view import Landing, View

MEAN_SPEED = 5
HOME_GAIN = 20


def choose(view: View) -> Choice:
    # max() keeps the first of equals, which gives every tie to the lowest horse.
    if view.phase is Phase.BETTING:
        free = [horse for horse in HORSES if not view.bet(view.seat, horse)]
        return Bet(max(free, key=lambda horse: view.positions[horse - 1] - units(view, horse)), max(view.hand))
    return Move(max(view.landings, key=lambda landing: interest(view, landing.horse) * gain(view, landing)).horse)


def units(view: View, horse: int) -> int:
    return sum(bet.units for bet in view.bets if bet.horse == horse)


def interest(view: View, horse: int) -> int:
    """How much more this seat wants the horse to do well than its rivals do."""
    own = bet.units if (bet := view.bet(view.seat, horse)) else 0
    return own * (view.seats - 1) - (units(view, horse) - own)


def gain(view: View, landing: Landing) -> int:
    """How much better than an average move this one is for the horse."""
    if landing.end == HOME:
        return HOME_GAIN
    return landing.end - view.positions[landing.horse - 1] - MEAN_SPEED
