"""Bot policies. Each turns one seat's view into a bet or a move."""

from enum import StrEnum
from random import Random

from wc_core.actions import Choice
from wc_core.bots import novice, steady
from wc_core.view import View

BOT_NAMES = ("Dusty", "Clover", "Pepper", "Maple", "Biscuit", "Juniper")


class Level(StrEnum):
    """A bot's strength, from the weakest to the strongest."""

    NOVICE = "novice"
    STEADY = "steady"
    EXPERT = "expert"
    CHAMPION = "champion"

    @property
    def needs_worker(self) -> bool:
        """Return whether this level searches with numpy, which takes long enough to belong in a worker process."""
        return self in (Level.EXPERT, Level.CHAMPION)


def choose(level: Level, view: View, rng: Random) -> Choice:
    """Return the bet or move that a bot of this level makes."""
    if level is Level.NOVICE:
        return novice.choose(view, rng)
    if level is Level.STEADY:
        return steady.choose(view)
    # Only a worker process gets here, so no other process pays for importing numpy.
    from wc_core.bots import champion, expert

    if level is Level.EXPERT:
        return expert.choose(view, rng)
    return champion.choose(view, rng)
