"""Ways of playing that are not levels of bot, for measuring the bots against. Each is a function of (view, rng)."""

from functools import partial

from wc_core.actions import Bet, Move
from wc_core.bots import steady
from wc_core.components import HORSES
from wc_core.state import Phase

_RANDOM_CHOICE_RATE = 0.25
_FRONT_HORSES = 4
_INTEREST_IN_UNBACKED_HORSE = -0.1
_SPITE_PER_UNIT = 2


def _unbacked(view):
    """Return the horses that this seat has not backed."""
    return [horse for horse in HORSES if not view.bet(view.seat, horse)]


def _richest_rival(view):
    return max((seat for seat in range(view.seats) if seat != view.seat), key=view.money.__getitem__)


def _bet_by_rule(pick_horse, view, _rng):
    """Put the highest chip on `pick_horse(view)`. If that is None, and for every move, play as `steady` does."""
    if view.phase is Phase.BETTING:
        horse = pick_horse(view)
        if horse:
            return Bet(horse, max(view.hand))
    return steady.choose(view)


def _latest_backed(view):
    """Return the most recently backed horse that this seat can back, or None."""
    return next((bet.horse for bet in reversed(view.bets) if bet.horse in _unbacked(view)), None)


def _most_backed(view):
    """Return the horse with the most units on it that this seat can back."""
    return max(_unbacked(view), key=lambda horse: steady.units(view, horse))


def _least_backed(view):
    """Return the horse with the fewest units on it that this seat can back. The best head breaks a tie."""
    return max(_unbacked(view), key=lambda horse: (-steady.units(view, horse), view.field[horse - 1].head))


def _backed_by_richest_rival(view):
    """Return the first of the richest rival's horses that this seat can back, or None."""
    rival = _richest_rival(view)
    return next((bet.horse for bet in view.bets if bet.seat == rival and bet.horse in _unbacked(view)), None)


def _move_by_interest(interest, view, rng):
    """Bet at random near the front, and make the move with the greatest `interest(view, horse)` times gain."""
    if view.phase is Phase.BETTING:
        return Bet(rng.choice(_unbacked(view)[:_FRONT_HORSES]), rng.choice(view.hand))
    best = max(view.landings, key=lambda landing: interest(view, landing.horse) * steady.gain(view, landing))
    return Move(best.horse)


def _selfish_interest(view, horse):
    """Return an interest in the horse that counts only this seat's own chip."""
    bet = view.bet(view.seat, horse)
    return bet.units if bet else _INTEREST_IN_UNBACKED_HORSE


def _vengeful_interest(view, horse):
    """Return the selfish interest in the horse, lowered by any chip that the richest rival has on it."""
    rivals_bet = view.bet(_richest_rival(view), horse)
    spite = _SPITE_PER_UNIT * rivals_bet.units if rivals_bet else 0
    return _selfish_interest(view, horse) - spite


def erratic(view, rng):
    """Play as `steady` does, but make a quarter of the choices at random."""
    if rng.random() < _RANDOM_CHOICE_RATE:
        return rng.choice(view.choices)
    return steady.choose(view)


copycat = partial(_bet_by_rule, _latest_backed)

# `champion` trained against the copycat, but never against these.
UNSEEN_STYLES = {
    "selfish": partial(_move_by_interest, _selfish_interest),
    "vengeful": partial(_move_by_interest, _vengeful_interest),
    "erratic": erratic,
    "herd": partial(_bet_by_rule, _most_backed),
    "loner": partial(_bet_by_rule, _least_backed),
    "shadow": partial(_bet_by_rule, _backed_by_richest_rival),
}
