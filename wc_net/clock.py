"""Time, as a parameter, so that tests need not wait for it."""

import asyncio
import contextvars
import time
from collections.abc import Callable
from enum import StrEnum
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
