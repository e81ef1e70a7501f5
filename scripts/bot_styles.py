"""Ways of playing that are not levels of bot, for measuring the bots against. Each is a function of (view, rng)."""

from functools import partial

from wc_core.actions import Bet, Move
from wc_core.bots import steady
from wc_core.components import HORSES
from wc_core.state import Phase

RANDOM_CHOICE_RATE = 0.25
_FRONT_HORSES = 4
INTEREST_IN_UNBACKED_HORSE = -0.1
SPITE_PER_UNIT = 2
_LUCKY_NUMBERS = (7, 3, 5, 1)
# A horse that is this many spaces further on is as well worth holding back as one that would move a space less.
_SPACES_AHEAD_PER_SPACE_MOVED = 8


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


def _most_backed_or_fastest(view):
    """Return the horse that this seat can back with the greatest sum of its head speed and twice its units."""
    return max(_unbacked(view), key=lambda horse: view.field[horse - 1].head + 2 * steady.units(view, horse))


def _second_most_backed(view):
    """Return the horse with the second most units on it, among those that this seat can back."""
    return sorted(_unbacked(view), key=lambda horse: -steady.units(view, horse))[1]


def _backed_by_poorest_rival(view):
    """Return the latest of the poorest rival's horses that this seat can back, or None."""
    rival = min((seat for seat in range(view.seats) if seat != view.seat), key=view.money.__getitem__)
    rivals_horses = (bet.horse for bet in reversed(view.bets) if bet.seat == rival)
    return next((horse for horse in rivals_horses if horse in _unbacked(view)), None)


def _superstitious(view, rng):
    """Put any chip on a lucky number. Move one's own horse as far as possible, or else hold back the leading horse."""
    if view.phase is Phase.BETTING:
        lucky_horse = next(horse for horse in _LUCKY_NUMBERS if horse in _unbacked(view))
        return Bet(lucky_horse, rng.choice(view.hand))
    own_landings = [landing for landing in view.landings if view.bet(view.seat, landing.horse)]
    best = max(own_landings, key=partial(steady.gain, view), default=None)
    if best and steady.gain(view, best) >= 0:
        return Move(best.horse)

    def harm(landing):
        return view.positions[landing.horse - 1] / _SPACES_AHEAD_PER_SPACE_MOVED - steady.gain(view, landing)

    return Move(max(view.landings, key=harm).horse)


def _move_by_interest(interest, view, rng):
    """Bet at random near the front, and make the move with the greatest `interest(view, horse)` times gain."""
    if view.phase is Phase.BETTING:
        return Bet(rng.choice(_unbacked(view)[:_FRONT_HORSES]), rng.choice(view.hand))
    best = max(view.landings, key=lambda landing: interest(view, landing.horse) * steady.gain(view, landing))
    return Move(best.horse)


def _selfish_interest(view, horse):
    """Return an interest in the horse that counts only this seat's own chip."""
    bet = view.bet(view.seat, horse)
    return bet.units if bet else INTEREST_IN_UNBACKED_HORSE


def _vengeful_interest(view, horse):
    """Return the selfish interest in the horse, lowered by any chip that the richest rival has on it."""
    rivals_bet = view.bet(_richest_rival(view), horse)
    spite = SPITE_PER_UNIT * rivals_bet.units if rivals_bet else 0
    return _selfish_interest(view, horse) - spite


def erratic(view, rng):
    """Play as `steady` does, but make a quarter of the choices at random."""
    if rng.random() < RANDOM_CHOICE_RATE:
        return rng.choice(view.choices)
    return steady.choose(view)


# `champion` trained against habits like these.
TRAINED_STYLES = {
    "copycats": partial(_bet_by_rule, _latest_backed),
    "herd": partial(_bet_by_rule, _most_backed),
    "loner": partial(_bet_by_rule, _least_backed),
    "shadow": partial(_bet_by_rule, _backed_by_richest_rival),
    "selfish": partial(_move_by_interest, _selfish_interest),
    "vengeful": partial(_move_by_interest, _vengeful_interest),
    "erratic": erratic,
}
# These must stay out of `simple_habits` and out of training, so that they show how it copes with a habit that is new.
UNSEEN_STYLES = {
    "tipster": partial(_bet_by_rule, _most_backed_or_fastest),
    "second-favourite": partial(_bet_by_rule, _second_most_backed),
    "underdog": partial(_bet_by_rule, _backed_by_poorest_rival),
    "superstitious": _superstitious,
}
