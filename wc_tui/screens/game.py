"""The base of the game's screens, whose keys come from the list of actions for the player's place."""

import asyncio
import math
from collections.abc import Iterable, Iterator
from typing import ClassVar

from textual.actions import parse as parse_action
from textual.app import ComposeResult
from textual.binding import Binding

from wc_tui.actions.action import PlayerAction
from wc_tui.actions.lists import ScreenKeys, actions_in, list_for
from wc_tui.client.app_state import AppState
from wc_tui.client.phrase import Phrase
from wc_tui.dialogs.frontend import AppFrontend
from wc_tui.drawing.line import EMPTY, Line, text
from wc_tui.screens.base import BaseScreen
from wc_tui.screens.bindings import labelled_entries, offered_action, own_keys_at, textual_action
from wc_tui.screens.modes import mode_for
from wc_tui.widgets.key_bar import ShownKey, labelled_keys, shown_key

# The countdown is drawn just after each second has passed, and not just before.
_TICK_MARGIN_SECONDS = 0.01


class GameScreen(BaseScreen):
    """A screen for a place. A subclass sets `BINDINGS` with `bindings_for`, from its `OWN_KEYS` and its lists."""

    OWN_KEYS: ClassVar[tuple[Binding, ...]] = ()
    """The keys that work this screen's cursor. Anything else that a player can do belongs in `actions.lists`."""

    def __init__(self, state: AppState) -> None:
        super().__init__(state.session.settings)
        self.state = state
        self.session = state.session
        self.frontend = AppFrontend(self.app, state)
        self.local_place = state.local_place
        """The tutorial, review, replay or second try that this screen was made for, if any."""
        self.mode = mode_for(state)
        self.add_class(*self.mode.css_classes, update=False)
        self._tick: asyncio.TimerHandle | None = None

    @property
    def body_width(self) -> int:
        return super().body_width - self.mode.side_width(self.app.size)

    @property
    def body_rows(self) -> int:
        return super().body_rows + self.mode.extra_rows(self.body_width)

    def compose_under_body(self) -> ComposeResult:
        return self.mode.widgets()

    def show(self) -> None:
        super().show()
        self.mode.show(self.app.size)

    def offered_keys(self) -> Iterable[ShownKey]:
        """Return the offered keys of the place's list. Asking Textual about every binding would double a key's time."""
        by_key: dict[str, ShownKey] = {}
        for entry in labelled_entries(list_for(self.state)):
            keys = self.offered_own_keys(entry) if isinstance(entry, ScreenKeys) else self._keys_of(entry)
            for shown in keys:
                by_key.setdefault(shown.key, shown)
        return by_key.values()

    def offered_own_keys(self, mark: ScreenKeys) -> Iterator[ShownKey]:
        """Yield those of this screen's own keys that go at a mark in the list, have a label and are offered."""
        for shown in labelled_keys(self._, own_keys_at(mark, self.OWN_KEYS)):
            _namespace, action, parameters = parse_action(shown.action)
            if self.is_own_key_offered(action, parameters):
                yield shown

    def _keys_of(self, action: PlayerAction) -> Iterator[ShownKey]:
        """Yield an action's keys, if it is offered and has a label."""
        label = action.label_for(self.state) if action.when(self.state) else ""
        if label:
            value = action.value_for(self.state)
            for key in action.key_names:
                bound = textual_action(action, key)
                yield shown_key(key, action.key_display, label, bound, repeats=action.repeats, value=value)

    def enter_button(self) -> str:
        for action in actions_in(list_for(self.state)):
            if "enter" in action.key_names and action.when(self.state):
                return action.button_for(self.state)
        return self.own_enter_button()

    def own_enter_button(self) -> str:
        """Return what the Enter button says while Enter is one of this screen's own keys."""
        return ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        entries = list_for(self.state)
        if action == "perform":
            verb, key = map(str, parameters)
            return offered_action(self.state, entries, verb, key) is not None
        return ScreenKeys.ENTER in entries and self.is_own_key_offered(action, parameters)

    def is_own_key_offered(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Return whether one of `OWN_KEYS` applies now."""
        return True

    def action_perform(self, verb: str, key: str) -> None:
        """Do the action of the player's place that has this verb and key."""
        action = offered_action(self.state, list_for(self.state), verb, key)
        if action:
            arguments = [key] if key.isdigit() else []
            self.perform(action, *arguments)

    def perform(self, action: PlayerAction, *arguments: str) -> None:
        """Do an action."""
        self.frontend.perform(action, *arguments)

    def cut_chat(self) -> Phrase | None:
        """Return what someone has just said, if the screen has no room to show it whole."""
        return None

    def seconds_left(self) -> float | None:
        """Return the time that this screen counts down, or None if there is none."""
        return None

    def seconds_ticking(self) -> float | None:
        """Return the time at whose every second the screen has to be drawn again, or None if there is none."""
        return self.seconds_left()

    def countdown(self) -> Line:
        """Return the seconds that are left, for the title bar."""
        seconds = self.seconds_left()
        if seconds is None:
            return EMPTY
        return text(self._("{seconds} s", seconds=math.ceil(seconds)) + " ", "barink bold")

    def after_show(self) -> None:
        """Set the timer that has the countdown drawn again."""
        self._cancel_tick()
        if seconds := self.seconds_ticking():
            delay = seconds % 1 + _TICK_MARGIN_SECONDS
            self._tick = asyncio.get_running_loop().call_later(delay, self.session.changed)

    def on_unmount(self) -> None:
        self._cancel_tick()

    def _cancel_tick(self) -> None:
        if self._tick:
            self._tick.cancel()
        self._tick = None
