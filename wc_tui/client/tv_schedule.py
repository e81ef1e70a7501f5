"""What a TV shows of a tournament, and for how long: the draw, and then each table and the standings in turn."""

from collections.abc import Callable

from wc_net.clock import Clock, Timer
from wc_net.protocol.tournaments import Tournament
from wc_net.protocol.values import Stage

DRAW_SECONDS = 15
TABLE_SECONDS = 40
STANDINGS_SECONDS = 12
CEREMONY_SECONDS = 60
EXTENSION_SECONDS = 10
FINISH_SECONDS = 90
"""The longest that a TV waits for a race to end, since slow players must not keep the others off it for good."""


class TvSchedule:
    """Decides what is on, and calls `on_time_up` when that has had its time."""

    def __init__(self, clock: Clock, on_time_up: Callable[[], None]) -> None:
        self._clock = clock
        self._on_time_up = on_time_up
        self.table: str | None = None
        """The table to show, or None for the draw, the standings or the ceremony."""
        self.shows_the_draw = False
        self.page = 0
        """The page of the draw or of the standings. The standings go on to their next each time that they are on."""
        self.pages_in_the_draw = 1
        """The screen sets this, since it depends on the screen's size."""
        self._extensions = 0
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

    def advance(self, tournament: Tournament, *, is_near_a_finish: bool) -> None:
        """Go on to the next thing, if a round has begun, the table on show has finished, or its time is up.

        A table stays on past its time if no other is running, or if `is_near_a_finish` says that its race is ending.
        """
        running = [table.name for table in tournament.watchable]
        is_finished = tournament.stage is Stage.FINISHED
        if not self.has_begun_round(tournament):
            self._round = _round_of(tournament)
            self._tables_shown = 0
            self.page = 0
            self.shows_the_draw = bool(running)
            self._show(None, CEREMONY_SECONDS if is_finished else DRAW_SECONDS)
        elif self.table and self.table not in running:
            self._show(None, STANDINGS_SECONDS)
        elif not self.is_time_up or is_finished:
            return
        elif self.table:
            self._extend_or_leave_table(running, is_near_a_finish=is_near_a_finish)
        elif self.shows_the_draw and self.page + 1 < self.pages_in_the_draw:
            self.page += 1
            self._show(None, DRAW_SECONDS)
        else:
            self._show_next_table(running)

    def stop(self) -> None:
        """Cancel the timer."""
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _extend_or_leave_table(self, running: list[str], *, is_near_a_finish: bool) -> None:
        """Give the table on show some more time, or else go on to the standings."""
        is_worth_more_time = is_near_a_finish and self._extensions * EXTENSION_SECONDS < FINISH_SECONDS
        if len(running) == 1 or is_worth_more_time:
            self._extensions += 1
            self._show(self.table, EXTENSION_SECONDS)
        else:
            self._show(None, STANDINGS_SECONDS)

    def _show_next_table(self, running: list[str]) -> None:
        """Show the next of the running tables, or the next page of the standings if there are none."""
        self.page = 0 if self.shows_the_draw else self.page + 1
        self.shows_the_draw = False
        self._extensions = 0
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
