"""A countdown for each thing that a table is waiting for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from wc_net.clock import Clock, Timer
from wc_net.host.table.waits import BotPause, PayoutClock, Plan, RetryWrite, TurnClock, Wait


@dataclass
class _Countdown:
    left: float
    """As of `since`, if it is running."""
    since: float = 0
    timer: Timer | None = None
    is_over: bool = False


class Timers:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._countdowns: dict[Wait, _Countdown] = {}

    def apply_plan(self, plan: Plan, on_timeout: Callable[[Wait], None]) -> None:
        """Keep just these waits. One that is over stays so for as long as it is planned."""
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
        while self._countdowns:
            self._pause(self._countdowns.popitem()[1])

    def is_over(self, wait: Wait) -> bool:
        return wait in self._countdowns and self._countdowns[wait].is_over

    def seconds_left(self, wait: Wait) -> float | None:
        """None unless it is running."""
        countdown = self._countdowns.get(wait)
        return self._left(countdown) if countdown and countdown.timer else None

    @property
    def deadline(self) -> float | None:
        """The seconds that players see counting down."""
        if not any(isinstance(wait, BotPause) for wait in self._countdowns):
            for wait, countdown in self._countdowns.items():
                if isinstance(wait, TurnClock | PayoutClock) and countdown.timer:
                    return round(self._left(countdown), 1)
        return None

    def _left(self, countdown: _Countdown) -> float:
        return max(0.0, countdown.left - (self._clock.now() - countdown.since))

    def _pause(self, countdown: _Countdown) -> None:
        if countdown.timer:
            countdown.timer.cancel()
            countdown.left, countdown.timer = self._left(countdown), None

    def _expire(self, wait: Wait, on_timeout: Callable[[Wait], None]) -> None:
        countdown = self._countdowns[wait]
        countdown.timer, countdown.is_over = None, True
        on_timeout(wait)
