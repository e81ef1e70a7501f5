"""The row that lists a screen's keys. Textual's Footer would mount a widget for each, on every change."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.screen import Screen

from wc_tui.drawing import bars
from wc_tui.drawing.line import Line
from wc_tui.text.i18n import Translator
from wc_tui.widgets.drawing import Drawing

_SPELLINGS = {"enter": "Enter", "escape": "Esc", "question_mark": "?", "f1": "F1", "f2": "F2", "ctrl+c": "^C"}
# These only move a cursor or scroll, so a browser's button for one may be tapped again and again.
_REPEATING_ACTIONS = ("step", "chip", "by_lines", "more", "scroll_list")


class ShownKey(NamedTuple):
    """A key with a label, for the key bar, the help and a browser's buttons."""

    key: str
    display: str
    label: str
    action: str
    """The Textual action that the key is bound to."""
    repeats: bool
    value: str
    """The present state of what the key switches, if it switches something."""


def shown_key(key: str, display: str | None, label: str, action: str, *, repeats: bool, value: str = "") -> ShownKey:
    """Return a `ShownKey`. Without `display`, the key is written as people call it."""
    return ShownKey(key, display or _SPELLINGS.get(key, key), label, action, repeats, value)


def labelled_keys(_: Translator, bindings: Sequence[BindingType]) -> tuple[ShownKey, ...]:
    """Return a `ShownKey` for each key of those bindings that have a label."""
    return _labelled_keys(_, tuple(bindings))


@cache
def _labelled_keys(_: Translator, bindings: tuple[BindingType, ...]) -> tuple[ShownKey, ...]:
    return tuple(
        shown_key(
            each.key,
            each.key_display,
            _(each.description),
            each.action,
            repeats=each.action.startswith(_REPEATING_ACTIONS),
        )
        for each in Binding.make_bindings(bindings)
        if each.show
    )


def working_keys(screen: Screen[Any], candidates: Iterable[ShownKey]) -> list[ShownKey]:
    """Return the keys that Textual would now give to their own actions. A focused widget's bindings count too."""
    active = screen.active_bindings
    return [each for each in candidates if each.key in active and active[each.key].binding.action == each.action]


def only_moves_a_cursor(key: ShownKey) -> bool:
    """Return whether a key only moves a cursor or scrolls, which a tap or a swipe does better."""
    return key.key != "enter" and key.action.partition("(")[0] in _REPEATING_ACTIONS


def _first_for_each_label(keys: Iterable[ShownKey]) -> tuple[ShownKey, ...]:
    by_label: dict[str, ShownKey] = {}
    for each in keys:
        by_label.setdefault(each.label, each)
    return tuple(by_label.values())


def _captions(keys: tuple[ShownKey, ...]) -> tuple[tuple[str, str], ...]:
    return tuple((key.display, key.label) for key in keys)


def _bar(size: Size, keys: tuple[ShownKey, ...]) -> list[Line]:
    line, _columns = bars.key_bar(size.width, _captions(keys))
    return [line]


class KeyBar(Drawing):
    """Shows as many of a screen's keys as fit. A click on one presses it."""

    keys: tuple[ShownKey, ...] = ()
    """All the keys that work now, including those that do not fit."""

    def show(self, keys: Iterable[ShownKey]) -> None:
        """Show the first of these keys for each label."""
        self.keys = _first_for_each_label(keys)
        self.draw(_bar, self.keys)

    def on_click(self, event: events.Click) -> None:
        _line, columns = bars.key_bar(self.size.width, _captions(self.keys))
        for index, span in columns.items():
            if event.x in span:
                self.app.simulate_key(self.keys[index].key)
