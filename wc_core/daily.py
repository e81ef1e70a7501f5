"""The daily race: one sprint whose horses, rolls and bots' choices all follow from its date.

Its bots use no numpy and no time limit, so the same choices give the same race on any machine. Changing anything here
changes the race between two releases.
"""

from random import Random

from wc_core import bots, chance
from wc_core.actions import Action, Choice, Deal, Roll
from wc_core.bots import Level
from wc_core.rules import apply
from wc_core.state import Game, Phase
from wc_core.view import View, view_with_history

PLAYERS_SEAT = 0
RIVALS = (Level.STEADY, Level.NOVICE, Level.STEADY)
"""The bots in the seats after the player's."""


def deal(day: str, game: Game) -> Deal:
    """Return a day's horses and its starter. `day` is a date such as "2026-12-25"."""
    return chance.deal(game, Random(f"daily {day} deal"))


def roll(day: str, game: Game) -> Roll:
    """Return the roll for the game's present turn. It depends only on how many turns there have been."""
    return chance.roll(Random(f"daily {day} roll {len(game.race.turns)}"))


def choose(day: str, level: Level, view: View) -> Choice:
    """Return the bet or the move of a bot in a day's race."""
    return bots.choose(level, view, Random(f"daily {day} choice {len(view.bets)} {len(view.turns)}"))


def play(day: str, level: Level) -> Game:
    """Play a day's race with a bot of this level in the player's seat, and return the finished game."""
    levels = (level, *RIVALS)
    game = Game(len(levels), sprint=True)
    while game.phase is not Phase.FINISHED:
        action: Action
        if game.turn is None:
            action = deal(day, game)
        elif game.phase is Phase.ROLLING:
            action = roll(day, game)
        else:
            action = choose(day, levels[game.turn], view_with_history(game, game.turn))
        game, _events = apply(game, action)
    return game
