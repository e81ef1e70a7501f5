"""The host's messages about tournaments and seasons."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from wc_core.components import MAX_SEATS
from wc_net.protocol.commands import Count
from wc_net.protocol.options import TableOptions
from wc_net.protocol.values import Correction, CountedGames, Date, Figure, Stage, Text

MIN_ENTRANTS = 4
MAX_ENTRANTS = 120


class Placing(Struct, frozen=True):
    """A row of a tournament's standings, or of a season's."""

    name: Text
    place: Count
    points: Figure
    money: Count
    games: Count
    bot: Text | None = None
    away: bool = False
    withdrawn: bool = False
    ready: bool = False
    corrected: bool = False
    """One of their results was entered from cardboard, or in a tournament's standings was struck out."""
    dropped: tuple[Figure, ...] = ()
    """The points of the best few results that a season's rule leaves out."""


class DrawnTable(Struct, frozen=True):
    """One table of a tournament's present round. `points` is empty until its game has been scored."""

    name: Text
    players: Annotated[tuple[Text, ...], Meta(max_length=MAX_SEATS)]
    stage: Stage
    race: Count = 0
    points: tuple[Figure, ...] = ()
    correction: Correction | None = None


class CorrectedTable(Struct, frozen=True):
    """A table, by its round and its number, whose result the organiser has struck out or entered."""

    round: Count
    number: Count
    correction: Correction


class Tournament(TableOptions, frozen=True, tag="tournament"):
    """Gives the whole state of a tournament as one guest sees it. It is sent again after each change."""

    name: Text
    title: Text
    stage: Stage
    round: Count
    rounds: Count
    tables: tuple[DrawnTable, ...]
    standings: tuple[Placing, ...]
    organiser: Text = ""
    deck: Text | None = None
    deadline: Figure | None = None
    """The seconds left of a break."""
    you: Text | None = None
    """This guest's name in the standings."""
    table: Text | None = None
    """Where this guest has a seat in a running game."""
    may_start: bool = False
    may_manage: bool = False
    held: bool = False
    """The next round will not be drawn until the organiser releases it."""
    corrections: tuple[CorrectedTable, ...] = ()
    earlier_rounds: tuple[tuple[DrawnTable, ...], ...] = ()
    """The tables of the rounds before this one. Only those who may manage it are sent them."""

    @property
    def mine(self) -> Placing | None:
        """This guest's row in the standings, if they have one."""
        return next((each for each in self.standings if each.name == self.you), None)

    @property
    def entered(self) -> bool:
        """Whether this guest has entered, and has not withdrawn."""
        return bool(self.mine and not self.mine.withdrawn)

    @property
    def running(self) -> tuple[DrawnTable, ...]:
        """The tables of this round whose games have not finished."""
        return tuple(table for table in self.tables if table.stage is not Stage.FINISHED)

    @property
    def watchable(self) -> tuple[DrawnTable, ...]:
        """The running tables that are not playing on cardboard."""
        return tuple(table for table in self.running if table.correction is None)

    @property
    def is_open_to_a_latecomer(self) -> bool:
        """Whether it has begun without this guest, who does not run it and could still enter."""
        return self.stage is Stage.PLAYING and self.has_a_round_to_come and not (self.mine or self.may_manage)

    @property
    def has_a_round_to_come(self) -> bool:
        """Whether another round is still to start."""
        return self.stage is not Stage.FINISHED and self.round < self.rounds

    @property
    def champions(self) -> tuple[Placing, ...]:
        """Everyone in first place who played a game, once the tournament is over. Until then it is empty."""
        return tuple(each for each in self.standings if each.place == 1 and each.games and self.stage is Stage.FINISHED)


class TournamentListing(Struct, frozen=True):
    """A tournament as the lobby lists it. `entrants` and `present` are counts of people."""

    name: Text
    title: Text
    stage: Stage
    round: Count
    rounds: Count
    entrants: Count
    present: Count
    held: bool = False


class Dismissal(StrEnum):
    """How someone came to be out of a tournament, other than by withdrawing."""

    REMOVED = "removed"
    DELETED = "deleted"
    ABSENT = "absent"


class Dismissed(Struct, frozen=True, tag="dismissed"):
    """Tells a player that they are no longer in a tournament, and why. `title` may be empty."""

    code: Text
    title: Text


class Title(Struct, frozen=True):
    """A finished tournament, and who won it."""

    tournament: Text
    title: Text
    ended: Date
    winners: tuple[Text, ...]


class Season(Struct, frozen=True, tag="season"):
    """Gives one season's standings and tournament winners. `seasons` counts all seasons, including the present one."""

    number: Count
    seasons: Count
    title: Text
    standings: tuple[Placing, ...]
    titles: tuple[Title, ...]
    counts: CountedGames = CountedGames.ALL
    best: Count = 0
    """How many of each player's best results count, or 0 if all do."""
