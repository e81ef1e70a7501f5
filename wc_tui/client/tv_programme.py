"""What a TV shows of a tournament, and for how long: the draw, and then each table and the standings in turn."""

from collections.abc import Callable

from wc_net.clock import Clock, Timer
from wc_net.protocol.tournaments import Tournament
from wc_net.protocol.values import Stage

DRAW_SECONDS, TABLE_SECONDS, STANDINGS_SECONDS, CEREMONY_SECONDS = 15, 40, 12, 90


class Programme:
    def __init__(self, clock: Clock, changed: Callable[[], None]) -> None:
        self._clock, self._changed = clock, changed
        self.table: str | None = None
        self.shows_the_draw = False
        self.page = 0
        """It counts the showings of the standings, so that long ones are seen whole."""
        self._part: tuple[str, Stage, int] | None = None
        self._turn = 0
        self._timer: Timer | None = None

    @property
    def is_due(self) -> bool:
        """Whether what is on has had its time."""
        return self._timer is None

    def has_shown(self, now: Tournament) -> bool:
        return self._part == (now.name, now.stage, now.round)

    def follow(self, now: Tournament) -> None:
        running = [table.name for table in now.running]
        if not self.has_shown(now):
            self._part, self._turn, self.page = (now.name, now.stage, now.round), 0, 0
            self.shows_the_draw = bool(running)
            self._show(None, CEREMONY_SECONDS if now.stage is Stage.FINISHED else DRAW_SECONDS)
        elif self.table and (self.is_due or self.table not in running):
            self._show(None, STANDINGS_SECONDS)
        elif self.is_due and now.stage is not Stage.FINISHED:
            self.page += not self.shows_the_draw
            self.shows_the_draw = False
            self._show(
                running[self._turn % len(running)] if running else None, TABLE_SECONDS if running else STANDINGS_SECONDS
            )
            self._turn += 1

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _show(self, table: str | None, seconds: float) -> None:
        self.stop()
        self.table, self._timer = table, self._clock.after(seconds, self._time_is_up)

    def _time_is_up(self) -> None:
        self._timer = None
        self._changed()
