"""Spreads the work of a process's apps over the iterations of its event loop, so that each iteration stays short.

A login and a first screen take about a hundred iterations. If every app redrew or handled a key as soon as it could,
each iteration on a busy host would hold dozens of those, and a newcomer would wait for all of them a hundred times.
So each iteration starts only one redraw and a few inputs. An app that has to wait draws only its latest state,
which means that a busy host drops frames of animation.
"""

import asyncio
import math
import time
from collections.abc import Callable
from contextvars import Context, ContextVar
from weakref import WeakKeyDictionary

_SCREENS_BUILT_AT_ONCE = 4
# With only one, keys on a full host would come faster than they were handled, and queue for most of a second.
_INPUTS_PER_ITERATION = 4
# A guest counts as a newcomer for this long, which covers "Connecting" and the screen after it.
_NEWCOMER_SECONDS = 3

_connected_at: ContextVar[float] = ContextVar("connected_at", default=-math.inf)


class PacedQueue:
    """Calls a limited number of functions in each iteration of the event loop, in the order of their adding."""

    def __init__(self, calls_per_iteration: int = 1) -> None:
        self._calls_per_iteration = calls_per_iteration
        # The keys serve as an ordered set.
        self._waiting: dict[Callable[[], object], None] = {}
        self._is_busy = False

    def add(self, callback: Callable[[], object]) -> None:
        """Call `callback` now if no other has been called in this iteration, and otherwise after those before it."""
        self._waiting[callback] = None
        if not self._is_busy:
            self._call_next()

    def remove(self, callback: Callable[[], object]) -> bool:
        """Take `callback` out of the queue, and return whether it was waiting there."""
        was_waiting = callback in self._waiting
        self._waiting.pop(callback, None)
        return was_waiting

    def _call_next(self) -> None:
        """Call the functions that have waited longest, if there are any, and come back in the next iteration."""
        self._is_busy = bool(self._waiting)
        if not self._waiting:
            return
        # The caller's context names its own guest's app, and would keep that app alive.
        asyncio.get_running_loop().call_soon(self._call_next, context=Context())
        for _ in range(self._calls_per_iteration):
            if self._waiting:
                callback = next(iter(self._waiting))
                del self._waiting[callback]
                callback()


class AppScheduler:
    """The queues and semaphores that all of the apps in one event loop share."""

    def __init__(self) -> None:
        self.redraws = PacedQueue()
        self.inputs = PacedQueue(_INPUTS_PER_ITERATION)
        self._newcomers_builds = asyncio.Semaphore(_SCREENS_BUILT_AT_ONCE)
        self._other_builds = asyncio.Semaphore(_SCREENS_BUILT_AT_ONCE)

    def build_semaphore(self) -> asyncio.Semaphore:
        """Return the semaphore that the current guest's app must hold while it builds a screen.

        A race ends for a whole table at once, and other guests' keys must get in between the new screens. Newcomers
        have a semaphore of their own, so that a first screen never waits behind those tables.
        """
        is_newcomer = time.monotonic() - _connected_at.get() < _NEWCOMER_SECONDS
        return self._newcomers_builds if is_newcomer else self._other_builds


_schedulers: WeakKeyDictionary[asyncio.AbstractEventLoop, AppScheduler] = WeakKeyDictionary()


def scheduler() -> AppScheduler:
    """Return the running event loop's scheduler."""
    loop = asyncio.get_running_loop()
    if loop not in _schedulers:
        _schedulers[loop] = AppScheduler()
    return _schedulers[loop]


def mark_as_newcomer() -> None:
    """Record that the guest whose tasks start from this context has just connected."""
    _connected_at.set(time.monotonic())
