"""Hands an app its input one event at a time.

Textual sends each key to the focused widget at once, and looks for its binding later. So of keys that come together,
letters would overtake Left and Backspace, and what follows `t` would never reach the chat line.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from itertools import islice
from typing import Any, NamedTuple

from textual import events
from textual.app import App

from wc_net.clock import Clock
from wc_tui.terminal import internals
from wc_tui.terminal.allowance import cpu_allowance
from wc_tui.terminal.scheduling import scheduler

_MAX_WAITING = 512
_MAX_ENTERS_IN_A_ROW = 3


class _WaitingInput(NamedTuple):
    """An event, and the time at which it came."""

    event: events.Event
    came_at: float


def _is_enter(event: events.Event) -> bool:
    return isinstance(event, events.Key) and event.key == "enter"


class InputQueue:
    """Holds each input back until the app has finished with the one before."""

    def __init__(
        self,
        app: App[Any],
        clock: Clock,
        deliver: Callable[[events.Event, float], None],
        on_handled: Callable[[], None],
    ) -> None:
        """`deliver` gets each event with the time at which it came. `on_handled` is called once it has been handled."""
        self._app = app
        self._clock = clock
        self._deliver = deliver
        self._on_handled = on_handled
        self._allowance = cpu_allowance.get()
        self._waiting: deque[_WaitingInput] = deque()
        self._retry_timer: asyncio.TimerHandle | None = None
        self.busy = False
        """Whether any input is waiting or being handled."""

    def add(self, event: events.Event) -> None:
        """Queue an event, unless the queue is full. A resize replaces any earlier one, and few Enters may pile up."""
        if isinstance(event, events.Resize):
            self._waiting = deque(each for each in self._waiting if not isinstance(each.event, events.Resize))
        elif _is_enter(event) and self._ends_with_too_many_enters():
            # Only the latest can be meant for what is on screen by the time that its turn comes.
            del self._waiting[-_MAX_ENTERS_IN_A_ROW]
        elif len(self._waiting) >= _MAX_WAITING:
            return
        self._waiting.append(_WaitingInput(event, self._clock.now()))
        if not self.busy:
            self._schedule_next()

    def _ends_with_too_many_enters(self) -> bool:
        latest = islice(reversed(self._waiting), _MAX_ENTERS_IN_A_ROW)
        return sum(_is_enter(each.event) for each in latest) == _MAX_ENTERS_IN_A_ROW

    def close(self) -> None:
        """Drop all of the input that is waiting."""
        self._waiting.clear()
        scheduler().inputs.remove(self._deliver_oldest)
        if self._retry_timer:
            self._retry_timer.cancel()

    def _schedule_next(self) -> None:
        """Have the oldest event delivered. If the guest has used up their share of the processor, try again later."""
        self.busy = bool(self._waiting)
        if not self.busy:
            return
        seconds_in_debt = self._allowance.charge(0) if self._allowance else 0
        if seconds_in_debt:
            self._retry_timer = asyncio.get_running_loop().call_later(seconds_in_debt, self._schedule_next)
        else:
            scheduler().inputs.add(self._deliver_oldest)

    def _deliver_oldest(self) -> None:
        self._deliver(*self._waiting.popleft())
        self._app.call_later(self._continue_when_handled)

    async def _continue_when_handled(self) -> None:
        """Go on to the next event once the app has finished with the last, and until then keep checking."""
        await asyncio.sleep(0)
        if internals.has_messages_in_flight(self._app):
            self._app.call_later(self._continue_when_handled)
        else:
            self._on_handled()
            self._schedule_next()
