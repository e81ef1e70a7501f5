"""A tournament's stored state."""

from collections.abc import Iterator

from msgspec import Struct

from wc_core.bots import Level
from wc_core.scoring import Score
from wc_net.protocol.options import TOURNAMENT_DEFAULTS, TableOptions
from wc_net.protocol.values import Correction, Stage
from wc_net.storage.rows import DeckChoice


class Entrant(Struct, frozen=True):
    """Someone who has entered a tournament. `id` is a player's id, or for a bot, which has a `level`, its name."""

    id: str
    level: Level | None = None
    withdrawn: bool = False


class DrawnSeat(Struct, frozen=True):
    """Who was drawn into a seat, and what they scored. Who is sitting there now is the table's to say."""

    entrant: str
    score: Score | None = None
    """None until the game is scored, and then for someone who earned nothing."""
    counts: bool = True
    """When two entrants turn out to be one person, only one of their seats in each round counts."""


class RoundTable(Struct, frozen=True):
    """One table of one round."""

    table: str | None
    """The table's name, until it is closed."""
    seats: tuple[DrawnSeat, ...]
    is_scored: bool = False
    game: str | None = None
    """The game that was scored or corrected. A table that an operator closed before the end has none."""
    correction: Correction | None = None
    """With one, `game` counts for neither the tournament nor the season."""
    season: int | None = None
    """The season in which a result from cardboard counts."""

    @property
    def entrants(self) -> list[str]:
        """The ids of the entrants whose seats at this table count."""
        return [seat.entrant for seat in self.seats if seat.counts]


class TournamentState(Struct, frozen=True):
    """Everything that is stored about a tournament, other than its tables' own state. It is immutable."""

    name: str
    title: str
    organiser: str
    rounds: int
    options: TableOptions = TOURNAMENT_DEFAULTS
    deck: DeckChoice | None = None
    named_after: str | None = None
    """The player whose name is in its title."""
    stage: Stage = Stage.WAITING
    entrants: tuple[Entrant, ...] = ()
    drawn: tuple[tuple[RoundTable, ...], ...] = ()
    """The tables of each round so far."""
    is_held: bool = False

    @property
    def latest_round(self) -> tuple[RoundTable, ...]:
        """The tables of the round that was drawn last. It is empty before the start."""
        return self.drawn[-1] if self.drawn else ()

    @property
    def is_in_a_round(self) -> bool:
        """Whether any table of the latest round has yet to be scored."""
        return not all(table.is_scored for table in self.latest_round)

    @property
    def is_on_hold(self) -> bool:
        """Whether the organiser is holding a tournament that is not over."""
        return self.is_held and self.stage is not Stage.FINISHED

    @property
    def active(self) -> tuple[Entrant, ...]:
        """The entrants who have not withdrawn."""
        return tuple(each for each in self.entrants if not each.withdrawn)

    @property
    def bots(self) -> set[str]:
        """The ids of the entrants who are bots."""
        return {each.id for each in self.entrants if each.level}

    def every_table(self) -> Iterator[RoundTable]:
        """Yield the tables of every round so far."""
        for tables in self.drawn:
            yield from tables

    def entrant(self, id: str) -> Entrant | None:
        """Return the entrant with this id, even if they have withdrawn, or None."""
        return next((each for each in self.entrants if each.id == id), None)

    def has_entered(self, player: str) -> bool:
        """Return whether a player has entered, and has not withdrawn."""
        return any(each.id == player for each in self.active)
