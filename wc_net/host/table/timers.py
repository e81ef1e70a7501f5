"""Runs a countdown for each thing that a table is waiting for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from wc_net.clock import Clock, Timer
from wc_net.host.table.waits import Plan, RetryWrite, Wait


@dataclass
class _Countdown:
    """The time that one wait has left. It is running while it has a `timer`, and otherwise paused or over."""

    left: float
    """The seconds left. While it is running, this is what was left at the time `since`."""
    since: float = 0
    timer: Timer | None = None
    is_over: bool = False


class Timers:
    """Keeps one table's countdowns in step with its plan of waits."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._countdowns: dict[Wait, _Countdown] = {}

    def apply_plan(self, plan: Plan, on_timeout: Callable[[Wait], None]) -> None:
        """Start, pause and drop countdowns to match a plan. `on_timeout` is called with each wait that runs out.

        A wait that stays in the plan keeps the time that it has left, and one that is over stays over.
        """
        for wait, countdown in list(self._countdowns.items()):
            # What could not be saved has to be done again.
            if wait not in plan or (countdown.is_over and RetryWrite() in plan):
                self._pause(self._countdowns.pop(wait))
        for wait, duration in plan.items():
            countdown = self._countdowns.setdefault(wait, _Countdown(duration.seconds))
            if not duration.running:
                self._pause(countdown)
            elif not countdown.timer and not countdown.is_over:
                countdown.since = self._clock.now()
                countdown.timer = self._clock.after(countdown.left, partial(self._expire, wait, on_timeout))

    def stop(self) -> None:
        """Cancel and drop every countdown."""
        while self._countdowns:
            self._pause(self._countdowns.popitem()[1])

    def is_over(self, wait: Wait) -> bool:
        """Return whether a wait is in the plan and has run out."""
        return wait in self._countdowns and self._countdowns[wait].is_over

    def seconds_left(self, wait: Wait) -> float | None:
        """Return the seconds that a wait has left, or None unless it is running."""
        countdown = self._countdowns.get(wait)
        return self._left(countdown) if countdown and countdown.timer else None

    def seconds_shown(self, *kinds: type[Wait]) -> float | None:
        """Return the rounded seconds that a running wait of one of these kinds has left, or None if there is none."""
        for wait, countdown in self._countdowns.items():
            if isinstance(wait, kinds) and countdown.timer:
                return round(self._left(countdown), 1)
        return None

    def includes(self, kind: type[Wait]) -> bool:
        """Return whether the plan has a wait of this kind."""
        return any(isinstance(wait, kind) for wait in self._countdowns)

    def _left(self, countdown: _Countdown) -> float:
        """Return the seconds that a running countdown has left."""
        return max(0.0, countdown.left - (self._clock.now() - countdown.since))

    def _pause(self, countdown: _Countdown) -> None:
        """Stop a countdown if it is running, and keep the time that it has left."""
        if countdown.timer:
            countdown.timer.cancel()
            countdown.left = self._left(countdown)
            countdown.timer = None

    def _expire(self, wait: Wait, on_timeout: Callable[[Wait], None]) -> None:
        """Mark a wait as over, and report it."""
        countdown = self._countdowns[wait]
        countdown.timer = None
        countdown.is_over = True
        on_timeout(wait)
