"""A screen's keys, read from its bindings. Textual's Footer would mount a widget for each, on every change."""

from functools import cache
from typing import Any, NamedTuple

from textual import events
from textual.binding import Binding
from textual.geometry import Size
from textual.screen import Screen

from wc_tui.drawing import bars
from wc_tui.drawing.line import Line
from wc_tui.text.i18n import N_, Translator
from wc_tui.widgets.drawing import Drawing

SETTINGS = Binding("s", "app.settings", N_("settings"))
# Where a text field takes `q` and `?`, the key bar shows the keys that stand in for them.
LEAVE = (Binding("q", "app.leave", N_("leave")), Binding("ctrl+c", "app.leave", N_("leave"), priority=True))
HELP = Binding("question_mark,f1", "app.help", N_("help"), priority=True)
HELP_AND_LEAVE = (HELP, *LEAVE)
_SPELLINGS = {"enter": "Enter", "escape": "Esc", "question_mark": "?", "f1": "F1", "ctrl+c": "^C"}


class ShownKey(NamedTuple):
    key: str
    display: str
    label: str
    action: str


def shown_keys(screen: Screen[Any], _: Translator) -> tuple[ShownKey, ...]:
    """The first key that works now for each label, in the order of the screen's BINDINGS.

    To give a key of its focused widget a label and a place, a screen repeats that binding.
    """
    active = screen.active_bindings
    keys: dict[str, ShownKey] = {}
    for binding in _labelled(type(screen)):
        works = binding.key in active and active[binding.key].binding.action == binding.action
        if works and binding.description not in keys:
            display = binding.key_display or _SPELLINGS.get(binding.key, binding.key)
            keys[binding.description] = ShownKey(binding.key, display, _(binding.description), binding.action)
    return tuple(keys.values())


@cache
def _labelled(kind: type[Screen[Any]]) -> list[Binding]:
    return [binding for binding in Binding.make_bindings(kind.BINDINGS) if binding.show]


def _bar(size: Size, keys: tuple[ShownKey, ...]) -> list[Line]:
    return [bars.key_bar(size.width, tuple(key[1:3] for key in keys))[0]]


class KeyBar(Drawing):
    keys: tuple[ShownKey, ...] = ()

    def show(self, _: Translator) -> None:
        self.keys = shown_keys(self.screen, _)
        self.draw(_bar, self.keys)

    def on_click(self, event: events.Click) -> None:
        _line, columns = bars.key_bar(self.size.width, tuple(key[1:3] for key in self.keys))
        for index, span in columns.items():
            if event.x in span:
                self.app.simulate_key(self.keys[index].key)
