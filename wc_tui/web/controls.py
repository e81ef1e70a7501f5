"""What a page shows beside the cells: its buttons, its text field, its address and its sounds."""

from typing import Any

from msgspec import Struct
from textual.screen import Screen

from wc_tui.client.destination import table_path
from wc_tui.client.session import Session
from wc_tui.client.tv import TvSession
from wc_tui.dialogs.dialog import Dialog
from wc_tui.screens.page import Page

_SHORTCUTS = {
    "enter": "Enter",
    "escape": "Escape",
    "tab": "Tab",
    "question_mark": "?",
    "f1": "F1",
    "ctrl+c": "Control+C",
    **{way: f"Arrow{way.title()}" for way in ("up", "down", "left", "right")},
}
_REPEATING = ("step", "chip", "add_bot", "remove_bot", "by_lines", "more")


class Button(Struct, frozen=True):
    key: str
    label: str
    shortcut: str
    """As `aria-keyshortcuts` spells it."""
    repeats: bool
    """Whether it is harmless, and meant to be tapped again and again."""


class Field(Struct, frozen=True):
    """The page takes it over once `heard` says that no key of its own is still on the way."""

    label: str
    value: str
    limit: int
    commands: str
    suggested: bool
    heard: int


class Controls(Struct, frozen=True, tag="controls", rename="camel"):
    buttons: tuple[Button, ...]
    field: Field | None
    my_turn: bool
    place: str | None
    sound: str | None
    theme: str


def buttons(screen: Screen[Any]) -> tuple[Button, ...]:
    """One for each key in the key bar. A range of digits picks a row, which a tap does better."""
    if not isinstance(screen, Page | Dialog):
        return ()
    found = []
    for key, display, label, action in screen.key_bar.keys:
        if key == "enter":
            label = screen.enter_words() or label[:1].upper() + label[1:]
        if not (key.isdigit() and "-" in display):
            found.append(Button(key, label, _SHORTCUTS.get(key, key), action.startswith(_REPEATING)))
    return tuple(found)


def place(session: Session) -> str | None:
    """The address that a reload should come back to. None leaves it as it is."""
    if isinstance(session, TvSession):
        return None
    if now := session.following.latest:
        return table_path("tournament", now.name, None) if now.entered else "/"
    if session.table_session:
        update = session.table_session.latest
        return table_path("join" if update.mine else "watch", update.table.name, update.table.code)
    return "/" if session.lobby or session.is_dropped else None


def sound(session: Session) -> str | None:
    """What a TV would be playing."""
    if not (isinstance(session, TvSession) and session.table_session):
        return None
    scene = session.table_session.playback.scene
    if scene.banner:
        return "finish" if scene.view and scene.runner in scene.view.podium else None
    return "die" if scene.tumbling else "hooves" if scene.runner else None
