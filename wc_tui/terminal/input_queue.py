"""Hands an app its input one event at a time.

Textual sends each key to the focused widget at once, and looks for its binding later. So of keys that come together,
letters would overtake Left and Backspace, and what follows `t` would never reach the chat line.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from itertools import islice
from typing import Any

from textual import events
from textual.app import App

from wc_net.clock import Clock
from wc_tui.terminal import internals
from wc_tui.terminal.allowance import allowance

MAX_WAITING = 512
_MAX_ENTERS = 3


def _is_enter(event: events.Event) -> bool:
    return isinstance(event, events.Key) and event.key == "enter"


class InputQueue:
    def __init__(
        self, app: App[Any], clock: Clock, deliver: Callable[[events.Event, float], None], handled: Callable[[], None]
    ) -> None:
        """`deliver` gets each event with the time at which it came, and `handled` follows once it has been."""
        self._app, self._clock, self._deliver, self._handled = app, clock, deliver, handled
        self._allowance = allowance.get()
        self._waiting: deque[tuple[events.Event, float]] = deque()
        self._timer: asyncio.TimerHandle | None = None
        self.busy = False

    def add(self, event: events.Event) -> None:
        if isinstance(event, events.Resize):
            self._waiting = deque(each for each in self._waiting if not isinstance(each[0], events.Resize))
        elif _is_enter(event) and self._enters_at_the_end() >= _MAX_ENTERS:
            # Only the latest can be meant for what is on screen by the time that its turn comes.
            del self._waiting[-_MAX_ENTERS]
        elif len(self._waiting) >= MAX_WAITING:
            return
        self._waiting.append((event, self._clock.now()))
        if not self.busy:
            self._deliver_next()

    def _enters_at_the_end(self) -> int:
        return sum(_is_enter(event) for event, _came_at in islice(reversed(self._waiting), _MAX_ENTERS))

    def close(self) -> None:
        self._waiting.clear()
        if self._timer:
            self._timer.cancel()

    def _deliver_next(self) -> None:
        self.busy = bool(self._waiting)
        if not self.busy:
            return
        if wait := self._allowance and self._allowance.charge(0):
            self._timer = asyncio.get_running_loop().call_later(wait, self._deliver_next)
        else:
            self._deliver(*self._waiting.popleft())
            self._app.call_later(self._see_it_through)

    async def _see_it_through(self) -> None:
        await asyncio.sleep(0)
        if internals.has_messages_in_flight(self._app):
            self._app.call_later(self._see_it_through)
        else:
            self._handled()
            self._deliver_next()
