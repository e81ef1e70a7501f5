"""The bounded values that messages are made of."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

Text = Annotated[str, Meta(max_length=400)]
Chance = Annotated[float, Meta(ge=0, le=1)]
Date = Annotated[float, Meta(ge=0, le=2**33)]
Figure = Annotated[float, Meta(ge=-1e9, le=1e9)]


class Correction(StrEnum):
    """What an organiser has done to one table's result."""

    STRUCK = "struck"
    CARDBOARD = "cardboard"


class CountedGames(StrEnum):
    """Which games a season counts."""

    ALL = "all"
    """Games against bots alone count too, for their money. A host's first season has this rule."""
    BETWEEN_PEOPLE = "people"
    TOURNAMENTS = "tournaments"


class Stage(StrEnum):
    """How far a table's game, or a tournament, has got."""

    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"


LOCAL_KEY = "local"
"""The key of whoever is at the host's own terminal. No SSH key or browser can have it."""
