"""Tells an Enter that is meant from one that is merely held down."""

from collections.abc import Callable
from functools import partial

from wc_net.clock import Clock, Timer

# A held key comes again after up to a second, and from then on many times a second.
_FIRST_REPEAT, _REPEAT = 1.0, 0.15


class EnterGuard:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.pressed_at = clock.now()
        """When the key that is being handled came."""
        self._was_enter, self._gap = False, _FIRST_REPEAT
        self._doubted: Timer | None = None

    def note(self, key: str, came_at: float) -> None:
        self._gap = came_at - self.pressed_at if self._was_enter and key == "enter" else _FIRST_REPEAT
        self._was_enter, self.pressed_at = key == "enter", came_at
        if self._doubted and (key != "enter" or self._gap < _REPEAT):
            self._doubted.cancel()

    def unless_held(self, act: Callable[[], object]) -> None:
        """A first repeat looks like a second press, and only what follows it tells them apart. So that one waits."""
        if self._gap >= _FIRST_REPEAT:
            act()
        elif self._gap >= _REPEAT:
            self._doubted = self.clock.after(_REPEAT, partial(self._believe, act))

    def _believe(self, act: Callable[[], object]) -> None:
        # A timer that has rung still holds its callback, and with it the screen, in a cycle.
        self._doubted = None
        act()
