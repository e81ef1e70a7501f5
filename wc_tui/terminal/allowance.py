"""Shares the processor among guests: it times the tasks of each guest's app, and limits the building of screens."""

import asyncio
import time
from collections.abc import Coroutine, Generator
from contextvars import ContextVar
from typing import Any
from weakref import WeakKeyDictionary

from wc_net.clock import Clock
from wc_net.limits import Bucket

_BURST_SECONDS = 1.0
_SHARE_OF_A_CORE = 0.25
# No step of a task is charged more than this, so that a pause of the whole process is not held against one guest.
_MAX_STEP_SECONDS = 0.05
_SCREENS_BUILT_AT_ONCE = 2

cpu_allowance: ContextVar[Bucket | None] = ContextVar("cpu_allowance", default=None)
"""The current guest's seconds of processor time. Every task that starts in a context that has one is charged to it."""

_build_slots: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Semaphore] = WeakKeyDictionary()


def new_cpu_allowance() -> Bucket:
    """Return a full allowance for one guest: a second at once, and a quarter of a core after that."""
    return Bucket(Clock(), _BURST_SECONDS, _SHARE_OF_A_CORE)


def turn_to_build() -> asyncio.Semaphore:
    """Return the semaphore that an app must hold while it builds a screen.

    A race ends for a whole table at once, and other guests' keys must get in between the new screens.
    """
    return _build_slots.setdefault(asyncio.get_running_loop(), asyncio.Semaphore(_SCREENS_BUILT_AT_ONCE))


def meter_tasks() -> None:
    """Have the running loop charge each new task's time to the `cpu_allowance` of its context.

    This also replaces the eager task factory that Textual sets from Python 3.12 on, which hangs SSH logins.
    """
    asyncio.get_running_loop().set_task_factory(_make_task)


def _make_task(loop: asyncio.AbstractEventLoop, coroutine: Any, **options: Any) -> asyncio.Task[Any]:
    """Create a task, which is metered if its context has an allowance."""
    context = options.get("context")
    allowance = cpu_allowance.get() if context is None else context.get(cpu_allowance)
    if allowance:
        coroutine = _MeteredCoroutine(coroutine, allowance)
    return asyncio.Task(coroutine, loop=loop, **options)


class _MeteredCoroutine(Coroutine[Any, Any, Any]):
    """Wraps a coroutine, and charges the time of each of its steps to an allowance."""

    __slots__ = ("_allowance", "_coroutine")

    def __init__(self, coroutine: Coroutine[Any, Any, Any], allowance: Bucket) -> None:
        self._coroutine = coroutine
        self._allowance = allowance

    def send(self, value: Any) -> Any:
        """Run the coroutine up to its next `await`, and charge the time that this took."""
        began = time.perf_counter()
        try:
            return self._coroutine.send(value)
        finally:
            self._allowance.charge(min(time.perf_counter() - began, _MAX_STEP_SECONDS))

    def throw(self, *error: Any) -> Any:
        return self._coroutine.throw(*error)

    def close(self) -> None:
        self._coroutine.close()

    def __await__(self) -> Generator[Any, None, Any]:
        return self._coroutine.__await__()
