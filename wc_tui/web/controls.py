"""What a page shows beside the cells: its buttons, its text field, its address and its sounds."""

from typing import Any, Literal

from msgspec import Struct
from textual.screen import Screen

from wc_tui.client.session import Session
from wc_tui.client.tv import TvSession
from wc_tui.dialogs.dialog import Dialog
from wc_tui.screens.base import BaseScreen
from wc_tui.widgets.key_bar import ShownKey

ButtonPlace = Literal["main", "row", "menu"]

_BACK_KEYS = ("escape", "z")
_ARIA_SHORTCUTS = {
    "enter": "Enter",
    "escape": "Escape",
    "tab": "Tab",
    "question_mark": "?",
    "f1": "F1",
    "f2": "F2",
    "ctrl+c": "Control+C",
    **{way: f"Arrow{way.title()}" for way in ("up", "down", "left", "right")},
}


class Button(Struct, frozen=True):
    """A button that presses one of the screen's keys."""

    key: str
    label: str
    value: str
    """The present state of what it switches, or nothing."""
    shortcut: str
    """The key, as `aria-keyshortcuts` spells it."""
    repeats: bool
    """Whether it is harmless, and meant to be tapped again and again."""
    place: ButtonPlace
    """Whether it is the large button, goes in the row of small ones if there is room, or is kept in the menu."""


class Field(Struct, frozen=True):
    """The app's text field, which the page replaces with a real `<input>`."""

    label: str
    value: str
    limit: int
    chat: bool
    """Whether it is for chat, whose latest lines are at the foot of the screen and must stay in view."""
    suggested: bool
    """Whether the value is only a suggestion, which typing replaces."""
    heard: int
    """How many of the page's keys the app has acted on. The page takes over only once that is all of them."""


class Controls(Struct, frozen=True, tag="controls", rename="camel"):
    """The message that tells a page all that it shows beside the cells."""

    buttons: tuple[Button, ...]
    field: Field | None
    my_turn: bool
    place: str | None
    """The path for the page's address, or None to leave that as it is."""
    depth: int
    """How many times the browser's Back button has somewhere to go within the game."""
    name: str
    """A newcomer's name, which the page gives again if it is reloaded before they are in."""
    sound: str | None
    theme: str


def buttons(screen: Screen[Any]) -> tuple[Button, ...]:
    """Return a button for each of the screen's keys that needs one, with any that goes back first."""
    if not isinstance(screen, BaseScreen | Dialog):
        return ()
    keys = [key for key in screen.key_bar.keys if _needs_a_button(screen, key)]
    keys.sort(key=lambda key: key.key not in _BACK_KEYS)
    main_key = _main_key(screen, keys)
    return tuple(_button_for(screen, key, is_main=key.key == main_key) for key in keys)


def _needs_a_button(screen: BaseScreen | Dialog[Any], key: ShownKey) -> bool:
    """Return whether a key does something that pointing at the screen does not."""
    picks_a_row = key.key.isdigit() and "-" in key.display
    if picks_a_row:
        return False
    return screen.needs_a_button(key) if screen.settings.is_touch else True


def _main_key(screen: BaseScreen | Dialog[Any], keys: list[ShownKey]) -> str:
    """Return the key that the large button presses. In a dialog that has nothing to choose, it goes back."""
    if isinstance(screen, BaseScreen):
        return screen.likeliest_key() if screen.settings.is_touch else "enter"
    names = [key.key for key in keys]
    return next((name for name in ("enter", *_BACK_KEYS) if name in names), "enter")


def _button_for(screen: BaseScreen | Dialog[Any], key: ShownKey, *, is_main: bool) -> Button:
    """Return the button for one of a screen's keys."""
    label = key.label
    place: ButtonPlace = "row"
    if is_main:
        place = "main"
        fuller_label = screen.enter_button() if key.key == "enter" else ""
        label = fuller_label or label[:1].upper() + label[1:]
    elif isinstance(screen, Dialog) and key.key in screen.RARE_KEYS:
        place = "menu"
    return Button(key.key, label, key.value, _ARIA_SHORTCUTS.get(key.key, key.key), key.repeats, place)


def sound(session: Session) -> str | None:
    """Return the name of the sound that a TV should now be playing, if any."""
    if not (isinstance(session, TvSession) and session.table_session):
        return None
    scene = session.table_session.playback.scene
    if scene.banner:
        has_come_home = scene.view is not None and scene.runner in scene.view.podium
        return "finish" if has_come_home else None
    if scene.tumbling:
        return "die"
    return "hooves" if scene.runner else None
