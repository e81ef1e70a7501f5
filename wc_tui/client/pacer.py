"""Move on from a payout after a while, for a watcher, who may have no hand near the keyboard."""

from collections.abc import Callable
from functools import partial

from wc_core.state import Phase
from wc_net.clock import Clock, Timer
from wc_tui.client.settings import Settings
from wc_tui.client.table_session import TableSession

PAYOUT_SECONDS = 12
STANDINGS_SECONDS = 15
# However fast animations are, a payout stays up for at least this share of its time.
_MIN_TIME_SCALE = 0.25


class Pacer:
    """A timer that dismisses payouts and standings for a watcher.

    Every watcher is taken from the last payout to the standings. A TV also stays on each payout for a set time, and
    goes on from the standings to a rematch.
    """

    def __init__(self, table_session: TableSession, settings: Settings, clock: Clock, *, tv: bool) -> None:
        self._table_session = table_session
        self._settings = settings
        self._clock = clock
        self._is_tv = tv
        self._timed_screen: tuple[int, bool] | None = None
        """The sequence number of the update that is being timed, and whether its standings are up."""
        self._timer: Timer | None = None
        table_session.playback.keeps_watchers_waiting = tv

    @property
    def is_timer_running(self) -> bool:
        """Return whether a payout or the standings are being kept up until the timer fires."""
        return self._timer is not None

    def update_timer(self) -> None:
        """Start or cancel the timer to suit what is on screen. Call it after every change."""
        table_session = self._table_session
        update = table_session.playback.scene.update
        view = table_session.playback.scene.view
        if not view or not view.payout or update.mine:
            self.stop()
            self._timed_screen = None
            return
        at_standings = table_session.standings_of == update.table.game
        screen = (update.seq, at_standings)
        if screen == self._timed_screen:
            return
        self.stop()
        self._timed_screen = screen
        payout_seconds = PAYOUT_SECONDS * max(_MIN_TIME_SCALE, self._settings.animation_scale)
        if view.phase is Phase.FINISHED and not at_standings:
            self._start_timer(payout_seconds, table_session.show_standings)
        elif self._is_tv:
            self._start_timer(
                STANDINGS_SECONDS if at_standings else payout_seconds, table_session.playback.dismiss_payout
            )

    def stop(self) -> None:
        """Cancel the timer, if it is running."""
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _start_timer(self, seconds: float, callback: Callable[[], None]) -> None:
        self._timer = self._clock.after(seconds, partial(self._handle_timeout, callback))

    def _handle_timeout(self, callback: Callable[[], None]) -> None:
        """Forget the timer that has fired, and run its callback."""
        self._timer = None
        callback()
