"""What a TV shows of a tournament, and for how long: the draw, and then each table and the standings in turn."""

from collections.abc import Callable

from wc_net.clock import Clock, Timer
from wc_net.protocol.tournaments import Tournament
from wc_net.protocol.values import Stage

DRAW_SECONDS = 15
TABLE_SECONDS = 40
STANDINGS_SECONDS = 12
CEREMONY_SECONDS = 90


class TvSchedule:
    """Decides what is on, and calls `on_time_up` when that has had its time."""

    def __init__(self, clock: Clock, on_time_up: Callable[[], None]) -> None:
        self._clock = clock
        self._on_time_up = on_time_up
        self.table: str | None = None
        """The table to show, or None for the draw, the standings or the ceremony."""
        self.shows_the_draw = False
        self.page = 0
        """How often the standings have been shown in this round, so that long ones are seen a page at a time."""
        self._round: tuple[str, Stage, int] | None = None
        self._tables_shown = 0
        self._timer: Timer | None = None

    @property
    def is_time_up(self) -> bool:
        """Whether what is on has had its time."""
        return self._timer is None

    def has_begun_round(self, tournament: Tournament) -> bool:
        """Return whether the TV has begun to show the tournament's present round, or its ceremony."""
        return self._round == _round_of(tournament)

    def advance(self, tournament: Tournament) -> None:
        """Go on to the next thing, if a round has begun, the table on show has finished, or its time is up."""
        running = [table.name for table in tournament.running]
        is_finished = tournament.stage is Stage.FINISHED
        if not self.has_begun_round(tournament):
            self._round = _round_of(tournament)
            self._tables_shown = 0
            self.page = 0
            self.shows_the_draw = bool(running)
            self._show(None, CEREMONY_SECONDS if is_finished else DRAW_SECONDS)
        elif self.table and (self.is_time_up or self.table not in running):
            self._show(None, STANDINGS_SECONDS)
        elif self.is_time_up and not is_finished:
            self._show_next_table(running)

    def stop(self) -> None:
        """Cancel the timer."""
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _show_next_table(self, running: list[str]) -> None:
        """Show the next of the running tables, or the next page of the standings if there are none."""
        if not self.shows_the_draw:
            self.page += 1
        self.shows_the_draw = False
        if running:
            self._show(running[self._tables_shown % len(running)], TABLE_SECONDS)
        else:
            self._show(None, STANDINGS_SECONDS)
        self._tables_shown += 1

    def _show(self, table: str | None, seconds: float) -> None:
        """Put a table on, or with None the tournament itself, for this long."""
        self.stop()
        self.table = table
        self._timer = self._clock.after(seconds, self._handle_time_up)

    def _handle_time_up(self) -> None:
        self._timer = None
        self._on_time_up()


def _round_of(tournament: Tournament) -> tuple[str, Stage, int]:
    """Return a value that changes with each round, and at the start and the end."""
    return tournament.name, tournament.stage, tournament.round
