"""The three kinds of question that an action can put to a player: a menu, a line of text, and "are you sure?"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from wc_tui.text.i18n import N_

_MOST_NUMBERED = 9


@dataclass(frozen=True)
class MenuItem:
    """One row of a menu."""

    key: str
    """Without one, the row is reached by the arrows or a click."""
    label: str
    run: Callable[[], object] | None
    """What choosing it does. None only closes the menu."""
    value: str = ""
    """An item that shows a value changes it, and leaves the menu open."""
    typed: str = ""
    """What to type for it in plain mode."""


class MenuKind(Enum):
    """How the app lays a menu out, and which keys of its own it has."""

    ORDINARY = auto()
    WIDE = auto()
    SETTINGS = auto()
    LEAVE = auto()


@dataclass(frozen=True)
class Menu:
    """A menu. Its parts are functions, because they follow the player's state and language while it is open."""

    title: Callable[[], str]
    items: Callable[[], Sequence[MenuItem]]
    notes: Callable[[], Sequence[str]] = tuple
    kind: MenuKind = MenuKind.ORDINARY


def fixed_menu(
    title: str, items: Sequence[MenuItem], notes: Sequence[str] = (), kind: MenuKind = MenuKind.ORDINARY
) -> Menu:
    """Return a menu that stays as it is while it is open."""
    return Menu(lambda: title, lambda: items, lambda: notes, kind)


def digit_key(number: int) -> str:
    """Return the key for the row of a list that has this number, or "" if it is past the last digit."""
    return str(number) if number <= _MOST_NUMBERED else ""


@dataclass(frozen=True)
class TextQuestion:
    """A request for one line of text."""

    title: str
    note: str
    limit: int
    suggestion: str = ""
    is_chat: bool = False
    """Whether the app asks in the prompt's row and not in a box, so that the race stays in view."""


@dataclass(frozen=True)
class Confirmation:
    """An "are you sure?". The app always asks, since a key is easily pressed by mistake, and Enter alone says no."""

    title: str
    note: str = ""
    yes: str = N_("Yes")
    no: str = N_("No")
    is_irreversible: bool = False
    """Whether something would be lost for good. Only then does plain mode ask too, for a `yes` after the verb."""
