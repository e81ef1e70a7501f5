"""Spreads the redrawing of a process's apps over the turns of its event loop.

A login and a first screen take over a hundred turns of the loop, and a key takes several. If every app redrew as soon
as it had a reason to, each turn on a busy host would hold dozens of redraws, and a newcomer would wait for all of them
a hundred times. With one redraw to a turn, turns stay short however busy the host is. An app that has to wait draws
only its latest state, so it is frames of animation that give way.
"""

import asyncio
from collections.abc import Callable
from contextvars import Context
from weakref import WeakKeyDictionary

Redraw = Callable[[], object]


class RedrawQueue:
    """Starts one redraw in each turn of the event loop, in the order in which they were asked for."""

    def __init__(self) -> None:
        # The keys serve as an ordered set.
        self._waiting: dict[Redraw, None] = {}
        self._is_turn_taken = False

    def add(self, redraw: Redraw) -> None:
        """Call `redraw` now if no other has started in this turn, and otherwise when its turn comes."""
        self._waiting[redraw] = None
        if not self._is_turn_taken:
            self._start_next()

    def remove(self, redraw: Redraw) -> bool:
        """Take `redraw` out of the queue, and return whether it was waiting there."""
        was_waiting = redraw in self._waiting
        self._waiting.pop(redraw, None)
        return was_waiting

    def _start_next(self) -> None:
        """Start the redraw that has waited longest, if there is one, and come back in the loop's next turn."""
        self._is_turn_taken = bool(self._waiting)
        if not self._waiting:
            return
        # The caller's context names its own guest's app, and would keep that app alive.
        asyncio.get_running_loop().call_soon(self._start_next, context=Context())
        redraw = next(iter(self._waiting))
        del self._waiting[redraw]
        redraw()


_queues: WeakKeyDictionary[asyncio.AbstractEventLoop, RedrawQueue] = WeakKeyDictionary()


def redraw_queue() -> RedrawQueue:
    """Return the queue that all of the apps in the running event loop share."""
    loop = asyncio.get_running_loop()
    if loop not in _queues:
        _queues[loop] = RedrawQueue()
    return _queues[loop]
