"""Bot policies. Each turns one seat's view into a bet or a move."""

from enum import StrEnum
from random import Random

from wc_core.actions import Choice
from wc_core.bots import novice, steady
from wc_core.view import View


class Level(StrEnum):
    NOVICE = "novice"
    STEADY = "steady"
    EXPERT = "expert"
    CHAMPION = "champion"

    @property
    def thinks(self) -> bool:
        """Whether it needs numpy, and long enough that it belongs in a worker."""
        return self in (Level.EXPERT, Level.CHAMPION)


def choose(level: Level, view: View, rng: Random) -> Choice:
    if level.thinks:
        # Only a worker process gets here, so nothing else pays for importing numpy.
        from wc_core.bots import champion, expert

        return expert.choose(view, rng) if level is Level.EXPERT else champion.choose(view, rng)
    return novice.choose(view, rng) if level is Level.NOVICE else steady.choose(view)
