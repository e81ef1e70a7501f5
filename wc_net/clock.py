"""Time, as a parameter, so that tests need not wait for it."""

import asyncio
import contextvars
import time
from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import Protocol


class Speed(StrEnum):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"
    INSTANT = "instant"

    @property
    def scale(self) -> float:
        """What every pause and animation is multiplied by."""
        return {"slow": 1.6, "normal": 1.0, "fast": 0.5, "instant": 0.0}[self]


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def now(self) -> float:
        """Seconds from an arbitrary start. It never goes back."""
        return time.monotonic()

    def date(self) -> float:
        """Seconds since 1970, for storage."""
        return time.time()

    def after(self, seconds: float, callback: Callable[[], object]) -> Timer:
        # A fresh context: the caller's names its guest's app, and would keep that app alive.
        return asyncio.get_running_loop().call_later(seconds, callback, context=contextvars.Context())


class AwakeClock(Clock):
    """The host's clock. It leaves out time for which the process was stopped, or its machine asleep.

    While any timer is set it takes its own pulse, and a missed beat is time that nobody could have used.
    """

    PULSE = 1.0

    def __init__(self, source: Clock | None = None) -> None:
        self._source = source or Clock()
        self._lost = self._seen = 0.0
        self._pulse: Timer | None = None
        self._timers: set[_AwakeTimer] = set()

    def now(self) -> float:
        now = self._source.now()
        if self._pulse and now - self._seen > 2 * self.PULSE:
            self._lost += now - self._seen
        self._seen = now
        return now - self._lost

    def date(self) -> float:
        return self._source.date()

    def after(self, seconds: float, callback: Callable[[], object]) -> Timer:
        timer = _AwakeTimer(self.now() + seconds, callback, self._timers)
        timer.alarm = self._source.after(seconds, partial(self._ring, timer))
        self._pulse = self._pulse or self._source.after(self.PULSE, self._beat)
        return timer

    def _beat(self) -> None:
        self.now()
        self._pulse = self._source.after(self.PULSE, self._beat) if self._timers else None

    def _ring(self, timer: "_AwakeTimer") -> None:
        left = timer.due - self.now()
        # An event loop may ring early by one tick of the system's clock.
        if left > 0.02:
            timer.alarm = self._source.after(left, partial(self._ring, timer))
        else:
            timer.cancel()
            timer.callback()


class _AwakeTimer:
    def __init__(self, due: float, callback: Callable[[], object], pending: set["_AwakeTimer"]) -> None:
        self.due, self.callback, self._pending = due, callback, pending
        self.alarm: Timer | None = None
        pending.add(self)

    def cancel(self) -> None:
        self._pending.discard(self)
        if self.alarm:
            self.alarm.cancel()
