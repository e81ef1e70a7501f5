"""What the host says of tournaments and seasons."""

from typing import Annotated

from msgspec import Meta, Struct

from wc_core.components import MAX_SEATS
from wc_net.protocol.commands import Count
from wc_net.protocol.options import TableOptions
from wc_net.protocol.values import Date, Figure, Stage, Text

MIN_ENTRANTS, MAX_ENTRANTS = 4, 120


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
    """`points` is empty until its game has been scored."""

    name: Text
    players: Annotated[tuple[Text, ...], Meta(max_length=MAX_SEATS)]
    stage: Stage
    race: Count = 0
    points: tuple[Figure, ...] = ()


class Tournament(TableOptions, frozen=True, tag="tournament"):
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
        return next((each for each in self.standings if each.name == self.you), None)

    @property
    def entered(self) -> bool:
        return bool(self.mine and not self.mine.withdrawn)

    @property
    def running(self) -> tuple[DrawnTable, ...]:
        return tuple(table for table in self.tables if table.stage is not Stage.FINISHED)

    @property
    def has_a_round_to_come(self) -> bool:
        return self.stage is not Stage.FINISHED and self.round < self.rounds

    @property
    def champions(self) -> tuple[Placing, ...]:
        return tuple(each for each in self.standings if each.place == 1 and each.games and self.stage is Stage.FINISHED)


class TournamentListing(Struct, frozen=True):
    name: Text
    title: Text
    stage: Stage
    round: Count
    rounds: Count
    entrants: Count
    present: Count


class Title(Struct, frozen=True):
    """A tournament that was won."""

    tournament: Text
    title: Text
    ended: Date
    winners: tuple[Text, ...]


class Season(Struct, frozen=True, tag="season"):
    """`seasons` is how many there have been, with the present one."""

    number: Count
    seasons: Count
    title: Text
    standings: tuple[Placing, ...]
    titles: tuple[Title, ...]
