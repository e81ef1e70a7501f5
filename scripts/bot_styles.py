"""Ways to play that are no level of bot. `champion` trains against the copycat, and never meets the others."""

from functools import partial

from wc_core.actions import Bet, Move
from wc_core.bots import steady
from wc_core.components import HORSES
from wc_core.state import Phase


def _free(view):
    return [horse for horse in HORSES if not view.bet(view.seat, horse)]


def _betting_on(pick, view, _rng):
    """Its highest chip, on the horse that `pick` gives or else on `steady`'s. It moves as `steady` does."""
    horse = pick(view) if view.phase is Phase.BETTING else None
    return Bet(horse, max(view.hand)) if horse else steady.choose(view)


def _latest(view):
    return next((bet.horse for bet in reversed(view.bets) if bet.horse in _free(view)), None)


def _most_backed(view):
    return max(_free(view), key=lambda horse: steady.units(view, horse))


def _best_unbacked(view):
    return max(_free(view), key=lambda horse: (-steady.units(view, horse), view.field[horse - 1].head))


def _richest_rival(view):
    return max((seat for seat in range(view.seats) if seat != view.seat), key=view.money.__getitem__)


def _leaders(view):
    return next((bet.horse for bet in view.bets if bet.seat == _richest_rival(view) and bet.horse in _free(view)), None)


def _scored(score, view, rng):
    """One of the first four free horses, with any chip; and then the move with the best score."""
    if view.phase is Phase.BETTING:
        return Bet(rng.choice(_free(view)[:4]), rng.choice(view.hand))
    return Move(max(view.landings, key=lambda each: score(view, each.horse) * steady.gain(view, each)).horse)


def _selfish(view, horse):
    return bet.units if (bet := view.bet(view.seat, horse)) else -0.1


def _vengeful(view, horse):
    return _selfish(view, horse) - (2 * bet.units if (bet := view.bet(_richest_rival(view), horse)) else 0)


def erratic(view, rng):
    return rng.choice(view.choices) if rng.random() < 0.25 else steady.choose(view)


copycat = partial(_betting_on, _latest)
UNMET = {
    "selfish": partial(_scored, _selfish),
    "vengeful": partial(_scored, _vengeful),
    "erratic": erratic,
    "herd": partial(_betting_on, _most_backed),
    "loner": partial(_betting_on, _best_unbacked),
    "shadow": partial(_betting_on, _leaders),
}
