"""Playing a whole game between bots, and saying how far a share of wins can be trusted."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from wc_core import bots, chance
from wc_core.actions import Action, Choice
from wc_core.bots import Level
from wc_core.components import CARDS, Card, Variant
from wc_core.rules import apply
from wc_core.state import Game, Phase
from wc_core.view import View, view_with_history

BOT_NAMES = ("random", *Level)
# A normal variable is within this many standard deviations of its mean 95% of the time.
_Z_95 = 1.96

Chooser = Callable[[View, Random], Choice]
"""A bot, as a function from what its seat can see to its bet or its move."""


def policy(name: str) -> Chooser:
    """Return the function that makes the choices of the bot with this name, which is one of BOT_NAMES."""
    if name == "random":
        return _choose_at_random
    return partial(bots.choose, Level(name))


def _choose_at_random(view: View, rng: Random) -> Choice:
    return rng.choice(view.choices)


def play_game(
    policies: Sequence[Chooser],
    variants: tuple[Variant, ...],
    seed: str,
    *,
    sprint: bool = False,
    cards: tuple[Card, ...] = CARDS,
) -> Game:
    """Play a game to its end, with one bot for each seat, and return its final state.

    The deals and the die have their own generator, so a bot's use of chance does not change them.
    """
    chance_rng = Random(f"{seed} dice")
    bot_rng = Random(f"{seed} bots")
    game = Game(len(policies), variants, sprint=sprint)
    while game.phase is not Phase.FINISHED:
        action: Action
        if game.turn is None:
            action = chance.deal(game, chance_rng, cards)
        elif game.phase is Phase.ROLLING:
            action = chance.roll(chance_rng)
        else:
            choose = policies[game.turn]
            action = choose(view_with_history(game, game.turn), bot_rng)
        game, _events = apply(game, action)
    return game


def win_share_interval(wins: float, games: int) -> tuple[float, float]:
    """Return the low and high ends of Wilson's 95% confidence interval for the share of games won."""
    centre = wins + _Z_95**2 / 2
    spread = _Z_95 * math.sqrt(wins * (games - wins) / games + _Z_95**2 / 4)
    adjusted_games = games + _Z_95**2
    low = (centre - spread) / adjusted_games
    high = (centre + spread) / adjusted_games
    return max(0.0, low), min(1.0, high)
