"""A menu: rows that are chosen by their keys, by the arrows and Enter, or by a click."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase, digits
from typing import Generic

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding

from wc_tui.client.settings import Settings
from wc_tui.dialogs.dialog import BACK, Dialog, Result
from wc_tui.drawing import bars
from wc_tui.text.i18n import N_
from wc_tui.widgets.choices import Choices
from wc_tui.widgets.key_bar import HELP_AND_LEAVE
from wc_tui.widgets.lines import Lines, Prose, Row

MENU_KEYS = (
    Binding("enter", "select", N_("choose")),
    Binding("down", "step(1)", N_("pick"), key_display="↑↓"),
    Binding("right", "change"),
    BACK,
    *(Binding(key, f"press('{key}')") for key in digits + ascii_lowercase if key not in "qs"),
)


@dataclass(frozen=True)
class Item(Generic[Result]):
    key: str
    """Without one, a row is reached by the arrows or a click."""
    label: str
    result: Result | None
    value: str = ""
    """An item that shows a value changes it, and leaves the menu open."""


class Menu(Dialog[Result], inherit_bindings=False):
    BINDINGS = [*MENU_KEYS, Binding("s", "app.settings"), *HELP_AND_LEAVE]
    AUTO_FOCUS = "Choices"

    def __init__(
        self, settings: Settings, heading: str = "", items: Sequence[Item[Result]] = (), notes: Sequence[str] = ()
    ) -> None:
        super().__init__(settings)
        self._fixed_heading, self._fixed_items, self._fixed_notes = heading, items, notes
        self._notes, self._choices = Prose("notes"), Choices()
        self._shown: dict[str, Item[Result]] = {}

    def heading(self) -> str:
        return self._fixed_heading

    def items(self) -> Sequence[Item[Result]]:
        return self._fixed_items

    def notes(self) -> Sequence[str]:
        return self._fixed_notes

    def change(self, result: Result) -> None:
        """Act on an item that shows a value."""
        raise NotImplementedError

    def compose_body(self) -> ComposeResult:
        yield self._notes
        yield self._choices

    def show_body(self) -> None:
        items, notes, (width, height) = (*self.items(), Item("z", self._("Back"), None)), self.notes(), self.app.size
        self._shown = {item.key or f"row {at}": item for at, item in enumerate(items)}
        self._choices.show(
            {id: Row(bars.item, each.key or " ", each.label, each.value) for id, each in self._shown.items()}
        )
        # A long list scrolls, in what the notes and the box's edges leave.
        noted = min(len(bars.notes(min(width, 64) - 4, notes)), height * 3 // 10) + bool(notes)
        self._choices.styles.max_height = max(3, height - 4 - noted)
        self._notes.display = bool(notes)
        self._notes.show(Lines(bars.notes, notes))

    def enter_words(self) -> str:
        return item.label if (item := self._shown.get(self._choices.picked or "")) else ""

    def action_change(self) -> None:
        if self._shown[self._choices.picked or "z"].value:
            self._choices.action_select()

    def action_press(self, key: str) -> None:
        if key in self._shown:
            self._choices.pick(list(self._shown).index(key))
            self._choices.action_select()

    @on(Choices.OptionSelected)
    def _chosen(self, event: Choices.OptionSelected) -> None:
        item = self._shown.get(event.option_id or "")
        if item and item.value and item.result is not None:
            self.change(item.result)
        elif item and self.is_active:
            self.dismiss(item.result)


def confirm(settings: Settings, question: str, note: str, result: Result) -> Menu[Result]:
    """Enter alone says no."""
    _ = settings.translator
    return Menu(settings, question, [Item("n", _("No"), None), Item("y", _("Yes"), result)], [note])
