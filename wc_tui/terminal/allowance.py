"""Measures each guest's use of the processor, over all the tasks of their app, against their allowance."""

import asyncio
import time
from collections.abc import Coroutine, Generator
from contextvars import ContextVar
from typing import Any

from wc_net.clock import Clock
from wc_net.limits import Bucket

_BURST_SECONDS = 1.0
_SHARE_OF_A_CORE = 0.25
# No step of a task is charged more than this, so that a pause of the whole process is not held against one guest.
_MAX_STEP_SECONDS = 0.05

cpu_allowance: ContextVar[Bucket | None] = ContextVar("cpu_allowance", default=None)
"""The current guest's seconds of processor time. Every task that starts in a context that has one is charged to it."""


def start_guest_allowance() -> None:
    """Give a new guest a full allowance, and charge it for every task that starts from this context."""
    cpu_allowance.set(Bucket(Clock(), _BURST_SECONDS, _SHARE_OF_A_CORE))
    meter_tasks()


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
