"""Tell a deliberate press of Enter from the repeats of an Enter that is held down."""

from collections.abc import Callable
from functools import partial

from wc_net.clock import Clock, Timer

# A held key first repeats within the longer of these times, and from then on within the shorter.
_FIRST_REPEAT_SECONDS = 1.0
_REPEAT_SECONDS = 0.15


class EnterGuard:
    """A filter that keeps a held Enter from answering one question after another, by timing the keys."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.pressed_at = clock.now()
        """The time at which the key that is being handled arrived."""
        self._last_key_was_enter = False
        self._seconds_between_enters = _FIRST_REPEAT_SECONDS
        self._delayed_action: Timer | None = None

    def record_key(self, key: str, came_at: float) -> None:
        """Record the arrival of any key. Another key, or a rapid repeat of Enter, cancels a delayed action."""
        is_enter = key == "enter"
        if is_enter and self._last_key_was_enter:
            self._seconds_between_enters = came_at - self.pressed_at
        else:
            self._seconds_between_enters = _FIRST_REPEAT_SECONDS
        self._last_key_was_enter = is_enter
        self.pressed_at = came_at
        is_rapid_repeat = self._seconds_between_enters < _REPEAT_SECONDS
        if self._delayed_action and (not is_enter or is_rapid_repeat):
            self._delayed_action.cancel()

    def unless_held(self, action: Callable[[], object]) -> None:
        """Run an action for the Enter that has just arrived, unless the key is being held down.

        A first repeat looks like a quick second press, so the action then waits briefly to see if more repeats follow.
        """
        if self._seconds_between_enters >= _FIRST_REPEAT_SECONDS:
            action()
        elif self._seconds_between_enters >= _REPEAT_SECONDS:
            self._delayed_action = self.clock.after(_REPEAT_SECONDS, partial(self._run_delayed_action, action))

    def _run_delayed_action(self, action: Callable[[], object]) -> None:
        """Forget the timer, which would keep the action's screen in memory, and run the action."""
        self._delayed_action = None
        action()
