"""Each guest's share of the processor, measured over all the tasks of their app."""

import asyncio
import time
from collections.abc import Coroutine, Generator
from contextvars import ContextVar
from typing import Any
from weakref import WeakKeyDictionary

from wc_net.clock import Clock
from wc_net.limits import Bucket

BURST_SECONDS, SHARE = 1.0, 0.25
# So that a pause of the whole process is not held against one guest.
_LONGEST_STEP = 0.05
_BUILDING_AT_ONCE = 2

allowance: ContextVar[Bucket | None] = ContextVar("allowance", default=None)
"""Seconds of processor time. Every task that starts in a context that has one is charged to it."""

_turns: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Semaphore] = WeakKeyDictionary()


def new_allowance() -> Bucket:
    return Bucket(Clock(), BURST_SECONDS, SHARE)


def turn_to_build() -> asyncio.Semaphore:
    """Held while a screen is built. A race ends for a whole table at once, and others' keys must get in between."""
    return _turns.setdefault(asyncio.get_running_loop(), asyncio.Semaphore(_BUILDING_AT_ONCE))


def meter_tasks() -> None:
    """This also takes off the eager task factory that Textual sets from Python 3.12 on, which hangs SSH logins."""
    asyncio.get_running_loop().set_task_factory(_make_task)


def _make_task(loop: asyncio.AbstractEventLoop, coroutine: Any, **options: Any) -> asyncio.Task[Any]:
    context = options.get("context")
    bucket = allowance.get() if context is None else context.get(allowance)
    return asyncio.Task(_Metered(coroutine, bucket) if bucket else coroutine, loop=loop, **options)


class _Metered(Coroutine[Any, Any, Any]):
    __slots__ = ("_bucket", "_coroutine")

    def __init__(self, coroutine: Coroutine[Any, Any, Any], bucket: Bucket) -> None:
        self._coroutine, self._bucket = coroutine, bucket

    def send(self, value: Any) -> Any:
        began = time.perf_counter()
        try:
            return self._coroutine.send(value)
        finally:
            self._bucket.charge(min(time.perf_counter() - began, _LONGEST_STEP))

    def throw(self, *error: Any) -> Any:
        return self._coroutine.throw(*error)

    def close(self) -> None:
        self._coroutine.close()

    def __await__(self) -> Generator[Any, None, Any]:
        return self._coroutine.__await__()
