"""Lets one part of the host tell others that something has happened, without knowing them."""

from collections.abc import Callable
from typing import Generic, ParamSpec

_P = ParamSpec("_P")


class Listeners(Generic[_P]):
    """A list of callbacks, all of which are called for each event."""

    def __init__(self) -> None:
        self._listeners: list[Callable[_P, object]] = []

    def add(self, listener: Callable[_P, object]) -> None:
        self._listeners.append(listener)

    def clear(self) -> None:
        self._listeners.clear()

    def notify(self, *args: _P.args, **kwargs: _P.kwargs) -> None:
        """Call every listener with these arguments, in the order in which they were added."""
        for listener in self._listeners:
            listener(*args, **kwargs)
