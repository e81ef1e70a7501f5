"""Timing the bots' decisions as they play a game."""

import time
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from wc_core.actions import Choice
from wc_core.components import CARDS, Card, Variant
from wc_core.simulation import Chooser, play_game
from wc_core.state import Game
from wc_core.view import View


class TimedGame(NamedTuple):
    """A finished game, and how long its bots took."""

    game: Game
    decision_seconds: list[list[float]]
    """For each seat, the processor time of each of its decisions."""


class _TimedChooser:
    """A bot that notes the processor time of each of its decisions. A forced move is not counted."""

    def __init__(self, choose: Chooser) -> None:
        self._choose = choose
        self.seconds: list[float] = []

    def __call__(self, view: View, rng: Random) -> Choice:
        started = time.process_time()
        choice = self._choose(view, rng)
        elapsed = time.process_time() - started
        if len(view.choices) > 1:
            self.seconds.append(elapsed)
        return choice


def play_timed_game(
    policies: Sequence[Chooser],
    variants: tuple[Variant, ...],
    seed: str,
    *,
    sprint: bool = False,
    cards: tuple[Card, ...] = CARDS,
) -> TimedGame:
    """Play a game as `play_game` does, and also time each decision."""
    timed_bots = [_TimedChooser(choose) for choose in policies]
    game = play_game(timed_bots, variants, seed, sprint=sprint, cards=cards)
    return TimedGame(game, [bot.seconds for bot in timed_bots])
