"""Odds, hints, and the assessment of each action in a finished game."""

import numpy as np

from wc_core.actions import Action, Bet, Choice, Move, Roll
from wc_core.bots import steady
from wc_core.bots.forecast import chances, forecast
from wc_core.components import DIE, HORSES, Symbol, chips
from wc_core.review import Assessment
from wc_core.rules import apply
from wc_core.state import Game
from wc_core.view import View, view_of

# People are not `steady`. Without this allowance the odds are surer than they should be.
_WHIMSY = 0.2


def odds(view: View, seed: int) -> list[tuple[float, float, float]]:
    """Each horse's chance to win, to be in the first three, and to come last."""
    ahead = forecast(view, [None], 1000, np.random.default_rng(seed), _WHIMSY)
    places = ahead.places[:, 0]
    shares = [((places[h - 1] == 1).mean(), (places[h - 1] > 0).mean(), (ahead.last == h - 1).mean()) for h in HORSES]
    return [(float(win), float(podium), float(last)) for win, podium, last in shares]


def hint(view: View, seed: int) -> tuple[Choice, float, float]:
    """The choice that gains most on the rivals, the payout to expect, and its gain over the next best horse."""
    choices, seat = view.choices, view.seat or 0
    ahead = forecast(view, choices, 4000 // len(choices), np.random.default_rng(seed))
    leads = ahead.leads()[seat]
    best = int(leads.argmax())
    others = [lead for choice, lead in zip(choices, leads, strict=True) if choice.horse != choices[best].horse]
    return choices[best], float(ahead.winnings()[seat, best]), float(leads[best] - max(others, default=leads[best]))


def assess(game: Game, action: Action) -> Assessment:
    rng = np.random.default_rng(0)
    after = view_of(apply(game, action)[0], None, face_up=True)
    if isinstance(action, Roll):
        ahead = forecast(view_of(game, None, face_up=True), [Roll(symbol) for symbol in Symbol], 400, rng, _WHIMSY)
        leads, rolled = ahead.leads(), list(Symbol).index(action.symbol)
        luck = leads[:, rolled] - leads @ [DIE.count(symbol) / len(DIE) for symbol in Symbol]
        return Assessment(tuple(ahead.chances()[:, rolled].tolist()), luck=tuple(luck.tolist()))
    if after.winners:
        shares = [(seat in after.winners) / len(after.winners) for seat in range(after.seats)]
    elif after.payout:
        shares = chances(np.array(after.money, dtype=float), after.races_to_come).tolist()
    else:
        # Rollouts lay the remaining bets as `steady` would, so they are trusted only as far as the bets are down.
        down = len(after.bets) / (after.seats * len(chips(after.variants)))
        before_the_deal = chances(np.array(after.money, dtype=float), after.races_to_come + 1)
        shares = (
            down * forecast(after, [None], 400, rng, _WHIMSY).chances()[:, 0] + (1 - down) * before_the_deal
        ).tolist()
    if not isinstance(action, Bet | Move) or len((view := view_of(game, game.turn)).choices) == 1:
        return Assessment(tuple(shares))
    # A choice is judged by what its maker could see.
    worth = dict(
        zip(view.choices, forecast(view, view.choices, 300, rng).leads()[view.seat or 0].tolist(), strict=True)
    )
    best = max(worth, key=worth.__getitem__)
    gain = worth[action] - worth[steady.choose(view)]
    return Assessment(tuple(shares), seat=view.seat, gain=gain, better=best, cost=worth[best] - worth[action])
