"""The host's messages about the daily race, puzzles and a player's progress."""

from typing import Annotated

from msgspec import Meta, Struct

from wc_core.components import MAX_SEATS
from wc_core.review import Ranking
from wc_net.protocol.commands import Count
from wc_net.protocol.values import Chance, Date, Text

MAX_PUZZLES_ANSWERED = 1500


class DailyInfo(Struct, frozen=True):
    """Which day's race a table is playing, and whether this try is only `practice`."""

    day: Text
    practice: bool


class DailyScore(Struct, frozen=True):
    """What someone made in a day's race, and their `place` against its three bots."""

    name: Text
    money: Count
    place: Annotated[int, Meta(ge=1, le=MAX_SEATS)]


class DailyResults(Struct, frozen=True, tag="daily-results"):
    """Gives a day's results. Until the guest's own first try is over, it has only the `day` and their `streak`."""

    day: Text
    streak: Count
    played: bool = False
    """Their first try is over."""
    you: DailyScore | None = None
    """Their own score, unless they gave up."""
    champion: DailyScore | None = None
    """`champion`'s score in their seat. If it is not known yet, the message comes again when it is."""
    table: tuple[DailyScore, ...] = ()


class OwnPuzzle(Struct, frozen=True):
    """The position before a mistake in one of the guest's games. `step` is the number of that action."""

    id: Text
    game: Text
    step: Count
    choices: Ranking


class Puzzles(Struct, frozen=True, tag="puzzles"):
    """Answers `AskPuzzles` with how the guest has done, by the puzzles' ids, and the puzzles from their own games."""

    solved: tuple[Text, ...]
    missed: tuple[Text, ...]
    due: tuple[Text, ...]
    """Those of the `missed` that it is time to try again."""
    own: tuple[OwnPuzzle, ...]


class AccuracyPoint(Struct, frozen=True):
    """A player's accuracy in one game, and when that game ended."""

    ended: Date
    accuracy: Chance
