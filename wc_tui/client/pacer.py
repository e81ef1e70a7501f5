"""Goes on from a payout for someone who only watches, and so may have no hand near the keyboard."""

from collections.abc import Callable, Hashable
from functools import partial

from wc_core.state import Phase
from wc_net.clock import Clock, Timer
from wc_tui.client.settings import Settings
from wc_tui.client.table_session import TableSession

PAYOUT_SECONDS, STANDINGS_SECONDS = 12, 15
_BRISKEST = 0.25


class Pacer:
    """Any watcher reaches the standings. A TV also lingers on each payout, and follows a rematch."""

    def __init__(self, table_session: TableSession, settings: Settings, clock: Clock, *, tv: bool) -> None:
        self._table_session, self._settings, self._clock, self._tv = table_session, settings, clock, tv
        self._timed: Hashable = None
        self._timer: Timer | None = None
        table_session.playback.keeps_watchers_waiting = tv

    @property
    def lingering(self) -> bool:
        return self._timer is not None

    def follow(self) -> None:
        at_table = self._table_session
        update, view = at_table.playback.scene.update, at_table.playback.scene.view
        at_standings = at_table.standings_of == update.table.game
        shown = (update.seq, at_standings) if view and view.payout and not update.mine else None
        if shown == self._timed:
            return
        self.stop()
        self._timed = shown
        reading = PAYOUT_SECONDS * max(_BRISKEST, self._settings.scale)
        if shown and view and view.phase is Phase.FINISHED and not at_standings:
            self._after(reading, at_table.celebrate)
        elif shown and self._tv:
            self._after(STANDINGS_SECONDS if at_standings else reading, at_table.playback.release)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _after(self, seconds: float, go_on: Callable[[], None]) -> None:
        self._timer = self._clock.after(seconds, partial(self._go_on, go_on))

    def _go_on(self, go_on: Callable[[], None]) -> None:
        self._timer = None
        go_on()
