"""The host's messages about tournaments and seasons."""

from typing import Annotated

from msgspec import Meta, Struct

from wc_core.components import MAX_SEATS
from wc_net.protocol.commands import Count
from wc_net.protocol.options import TableOptions
from wc_net.protocol.values import Date, Figure, Stage, Text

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


class DrawnTable(Struct, frozen=True):
    """One table of a tournament's present round. `points` is empty until its game has been scored."""

    name: Text
    players: Annotated[tuple[Text, ...], Meta(max_length=MAX_SEATS)]
    stage: Stage
    race: Count = 0
    points: tuple[Figure, ...] = ()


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
