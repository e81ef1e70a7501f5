"""Odds, hints, and the assessment of each action in a finished game."""

import numpy as np

from wc_core.actions import Action, Bet, Choice, Deal, Move, Roll
from wc_core.bots import champion
from wc_core.bots.forecast import forecast
from wc_core.bots.learned import contention, net
from wc_core.bots.learned.batches import SWING
from wc_core.bots.learned.net import Array
from wc_core.components import HORSES, PLACES, Symbol
from wc_core.review import Assessment
from wc_core.rules import apply
from wc_core.state import Game, Phase
from wc_core.view import View, recollection

# People are not `steady`. Without this allowance the rollouts are surer than they should be.
_WHIMSY = 0.2


def odds(view: View, seed: int) -> list[tuple[float, float, float]]:
    """Each horse's chance to win, to be in the first three, and to come last."""
    rng = np.random.default_rng(seed)
    if view.phase is Phase.BETTING:
        # The race net has only ever seen races with all bets down.
        ahead = forecast(view, [None], 1000, rng, _WHIMSY)
        places = ahead.places[:, 0]
        shares = [
            ((places[h - 1] == 1).mean(), (places[h - 1] > 0).mean(), (ahead.last == h - 1).mean()) for h in HORSES
        ]
    else:
        shares = [(each[0], each[:PLACES].sum(), each[PLACES]) for each in champion.horses_chances(view, rng)]
    return [(_tidy(win), _tidy(podium), _tidy(last)) for win, podium, last in shares]


def hint(view: View, seed: int) -> tuple[Choice, float, float]:
    """`champion`'s choice; and by rollouts, the payout to expect and any gain in dollars over its next best horse."""
    rng, seat = np.random.default_rng(seed), view.seat or 0
    best, *rest = (view.choices[at] for at in np.argsort(-champion.judge(view).worth, kind="stable"))
    ahead = forecast(view, [best, next((each for each in rest if each.horse != best.horse), best)], 500, rng)
    leads = ahead.leads()[seat]
    return best, float(ahead.winnings()[seat, 0]), max(0.0, float(leads[0] - leads[1]))


def assess(game: Game, action: Action) -> Assessment:
    if isinstance(action, Roll):
        chances = champion.after_each_roll(recollection(game, None, face_up=True))
        rolled = chances[list(Symbol).index(action.symbol)]
        return Assessment(_each(rolled), luck=_each(rolled - contention.SHARES.ravel() @ chances))
    after = recollection(apply(game, action)[0], None, face_up=True)
    if after.winners:
        shares = _each(np.array([(seat in after.winners) / len(after.winners) for seat in range(after.seats)]))
    elif after.payout or isinstance(action, Deal):
        swing = SWING[after.races_to_come + (not after.payout)]
        shares = _each(net.softmax(np.array(after.money) / swing))
    else:
        shares = _each(champion.standing(after))
    if not isinstance(action, Bet | Move) or len((view := recollection(game, game.turn)).choices) == 1:
        return Assessment(shares)
    # A choice is judged by what its maker could see.
    judged, at = champion.judge(view), view.choices.index(action)
    own = judged.chances[:, view.seat or 0]
    best = int(own.argmax())
    cost, gain, stake = _each(np.array([own[best] - own[at], own[at] - np.delete(own, at).mean(), np.ptp(own)]))
    return Assessment(shares, seat=view.seat, better=view.choices[best], cost=cost, gain=gain, stake=stake)


def _tidy(share: float) -> float:
    return min(1.0, round(float(share), 4))


def _each(shares: Array) -> tuple[float, ...]:
    return tuple(map(_tidy, shares))
