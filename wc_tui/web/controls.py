"""What a page shows beside the cells: its buttons, its text field, its address and its sounds."""

from typing import Any

from msgspec import Struct
from textual.screen import Screen

from wc_tui.client.directions import page_path
from wc_tui.client.session import Session
from wc_tui.client.tv import TvSession
from wc_tui.dialogs.dialog import Dialog
from wc_tui.screens.base import BaseScreen

_ARIA_SHORTCUTS = {
    "enter": "Enter",
    "escape": "Escape",
    "tab": "Tab",
    "question_mark": "?",
    "f1": "F1",
    "ctrl+c": "Control+C",
    **{way: f"Arrow{way.title()}" for way in ("up", "down", "left", "right")},
}


class Button(Struct, frozen=True):
    """A button that presses one of the screen's keys."""

    key: str
    label: str
    shortcut: str
    """The key, as `aria-keyshortcuts` spells it."""
    repeats: bool
    """Whether it is harmless, and meant to be tapped again and again."""


class Field(Struct, frozen=True):
    """The app's text field, which the page replaces with a real `<input>`."""

    label: str
    value: str
    limit: int
    commands: str
    """The characters that are keys, and not text, until something has been typed."""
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
    sound: str | None
    theme: str


def buttons(screen: Screen[Any]) -> tuple[Button, ...]:
    """Return a button for each key in the screen's key bar."""
    if not isinstance(screen, BaseScreen | Dialog):
        return ()
    found = []
    for shown in screen.key_bar.keys:
        # A range of digits picks a row, which a tap on the row does better.
        if shown.key.isdigit() and "-" in shown.display:
            continue
        label = shown.label
        if shown.key == "enter":
            label = screen.enter_button() or label[:1].upper() + label[1:]
        found.append(Button(shown.key, label, _ARIA_SHORTCUTS.get(shown.key, shown.key), shown.repeats))
    return tuple(found)


def place(session: Session) -> str | None:
    """Return the path that a reload should come back to, or None to leave the page's address as it is."""
    if isinstance(session, TvSession):
        return None
    if tournament := session.tournament:
        return page_path("tournament", tournament.name, None) if tournament.entered else "/"
    if session.table_session:
        update = session.table_session.latest
        return page_path("join" if update.mine or update.late else "watch", update.table.name, update.table.code)
    return "/" if session.lobby or session.is_dropped else None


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
