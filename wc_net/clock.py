"""Clocks and timers. Code is given its clock, so that tests can pass one that they advance by hand."""

import asyncio
import contextvars
import time
from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import Protocol

_HEARTBEAT_SECONDS = 1.0
# An event loop may fire a timer early by one tick of the system's clock.
_EARLY_TOLERANCE_SECONDS = 0.02


class Speed(StrEnum):
    """How fast games are shown."""

    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"
    INSTANT = "instant"

    @property
    def scale(self) -> float:
        """The factor by which the length of every pause and animation is multiplied."""
        return {"slow": 1.6, "normal": 1.0, "fast": 0.5, "instant": 0.0}[self]


class Timer(Protocol):
    """A scheduled callback, which can be cancelled."""

    def cancel(self) -> None: ...


class Clock:
    """The system's clock, with timers that run in the event loop."""

    def now(self) -> float:
        """Return the seconds since an arbitrary start. The value never decreases."""
        return time.monotonic()

    def date(self) -> float:
        """Return the seconds since 1970, for times that are stored."""
        return time.time()

    def after(self, seconds: float, callback: Callable[[], object]) -> Timer:
        """Schedule `callback` to be called once, after `seconds`."""
        # The callback gets a fresh context, since the caller's refers to its guest's app and would keep that alive.
        return asyncio.get_running_loop().call_later(seconds, callback, context=contextvars.Context())


class AwakeClock(Clock):
    """The host's clock. It leaves out time for which the process was stopped, or its machine asleep.

    While any timer is set, a heartbeat reads the source clock every second. A much longer gap between two readings
    means that the process was not running, and is not counted.
    """

    def __init__(self, source: Clock | None = None) -> None:
        self._source = source or Clock()
        self._seconds_asleep = 0.0
        self._last_reading = 0.0
        self._heartbeat: Timer | None = None
        self._timers: set[_AwakeTimer] = set()

    def now(self) -> float:
        """Return the source clock's time, less all the time spent asleep."""
        reading = self._source.now()
        gap = reading - self._last_reading
        if self._heartbeat and gap > 2 * _HEARTBEAT_SECONDS:
            self._seconds_asleep += gap
        self._last_reading = reading
        return reading - self._seconds_asleep

    def date(self) -> float:
        """Return the real date, which includes time spent asleep."""
        return self._source.date()

    def after(self, seconds: float, callback: Callable[[], object]) -> Timer:
        """Schedule `callback` to be called once, after `seconds` of time awake."""
        timer = _AwakeTimer(self.now() + seconds, callback, self._timers)
        timer.source_timer = self._source.after(seconds, partial(self._fire_if_due, timer))
        if not self._heartbeat:
            self._heartbeat = self._source.after(_HEARTBEAT_SECONDS, self._on_heartbeat)
        return timer

    def _on_heartbeat(self) -> None:
        """Read the clock, and schedule another heartbeat if any timer is still set."""
        self.now()
        self._heartbeat = self._source.after(_HEARTBEAT_SECONDS, self._on_heartbeat) if self._timers else None

    def _fire_if_due(self, timer: "_AwakeTimer") -> None:
        """Call a timer's callback, or schedule it again if part of its wait was spent asleep."""
        seconds_left = timer.due - self.now()
        if seconds_left > _EARLY_TOLERANCE_SECONDS:
            timer.source_timer = self._source.after(seconds_left, partial(self._fire_if_due, timer))
        else:
            timer.cancel()
            timer.callback()


class _AwakeTimer:
    """A timer of an `AwakeClock`. It stays in that clock's `pending` set until it fires or is cancelled."""

    def __init__(self, due: float, callback: Callable[[], object], pending: set["_AwakeTimer"]) -> None:
        self.due = due
        self.callback = callback
        self._pending = pending
        self.source_timer: Timer | None = None
        pending.add(self)

    def cancel(self) -> None:
        self._pending.discard(self)
        if self.source_timer:
            self.source_timer.cancel()
