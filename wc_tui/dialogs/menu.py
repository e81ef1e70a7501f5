"""The dialog for any menu: rows that are chosen by their keys, by the arrows and Enter, or by a click."""

from collections.abc import Iterable, Sequence
from string import ascii_lowercase, digits

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding

from wc_tui.actions.prompts import Menu, MenuItem, MenuKind
from wc_tui.client.session import Session
from wc_tui.dialogs.dialog import BACK, HELP, HELP_AND_LEAVE, SETTINGS, Dialog
from wc_tui.drawing import bars
from wc_tui.text.i18n import N_
from wc_tui.widgets.choices import Choices
from wc_tui.widgets.key_bar import ShownKey
from wc_tui.widgets.lines import Lines, ListRow, Prose, menu_row

_MENU_KEYS = (
    Binding("enter", "select", N_("choose")),
    Binding("down", "step(1)", N_("pick"), key_display="↑↓"),
    Binding("right", "change"),
    BACK,
    *(Binding(key, f"press('{key}')") for key in digits + ascii_lowercase if key not in "qs"),
)
# These two follow `#box` in app.tcss.
_BOX_WIDTH = 64
_BOX_EDGES = 4
_NOTES_SHARE_OF_HEIGHT = 0.3
_LEAST_ROWS = 3


class MenuDialog(Dialog[MenuItem], inherit_bindings=False):
    """Its result is the item that was chosen. An item that shows a value is run at once, and the menu stays open."""

    BINDINGS = [*_MENU_KEYS, SETTINGS, *HELP_AND_LEAVE]
    AUTO_FOCUS = "Choices"

    def __init__(self, session: Session, menu: Menu) -> None:
        super().__init__(session.settings)
        self._session = session
        self._menu = menu
        self._notes = Prose("notes")
        self._choices = Choices()
        self._shown_items: dict[str, MenuItem] = {}
        self.set_class(menu.kind is MenuKind.WIDE, "wide-menu", update=False)

    def heading(self) -> str:
        return self._menu.title()

    def compose_body(self) -> ComposeResult:
        yield self._notes
        yield self._choices

    def show_body(self) -> None:
        is_touch = self.settings.is_touch
        items = list(self._menu.items())
        # A touch screen has a button for going back, and a question has its "No".
        has_a_way_back = any(is_touch or item.run is None for item in items)
        if not has_a_way_back:
            items.append(MenuItem("z", self._("Back"), None))
        self._shown_items = {item.key or f"row {index}": item for index, item in enumerate(items)}
        rows = {
            id: menu_row(each.key, each.label, each.value, is_touch=is_touch) for id, each in self._shown_items.items()
        }
        self._choices.show(rows)
        notes = self._menu.notes()
        self._share_rows(notes, rows.values())
        self._notes.display = bool(notes)
        self._notes.show(Lines(bars.notes, notes))

    def _share_rows(self, notes: Sequence[str], items: Iterable[ListRow]) -> None:
        """Give the notes all that the items leave, or else their usual share. A list that is too long scrolls."""
        width, height = self.app.size
        inner_width = min(width, _BOX_WIDTH) - _BOX_EDGES
        rows = height - _BOX_EDGES
        if notes:
            rows -= 1
            rows_left_by_items = rows - sum(item.get_height({}, inner_width) for item in items)
            most_rows_of_notes = max(rows_left_by_items, int(height * _NOTES_SHARE_OF_HEIGHT))
            self._notes.styles.max_height = most_rows_of_notes
            rows -= min(len(bars.notes(inner_width, notes)), most_rows_of_notes)
        self._choices.styles.max_height = max(_LEAST_ROWS, rows)

    @property
    def _highlighted(self) -> MenuItem | None:
        return self._shown_items.get(self._choices.picked or "")

    def enter_button(self) -> str:
        return self._highlighted.label if self._highlighted else ""

    def needs_a_button(self, key: ShownKey) -> bool:
        """Leave out Enter, since a finger taps the item itself. The large button then goes back."""
        return key.key != "enter" and super().needs_a_button(key)

    def action_change(self) -> None:
        """Step the highlighted item's value, if it has one."""
        if self._highlighted and self._highlighted.value:
            self._choices.action_select()

    def action_press(self, key: str) -> None:
        """Choose the item that has this key, if there is one."""
        if key in self._shown_items:
            self._choices.pick(list(self._shown_items).index(key))
            self._choices.action_select()
        elif key == "z":
            self.dismiss(None)

    @on(Choices.OptionSelected)
    def _handle_selection(self, event: Choices.OptionSelected) -> None:
        item = self._shown_items.get(event.option_id or "")
        if item and item.value and item.run:
            item.run()
            self._session.changed()
        elif item and self.is_active:
            self.dismiss(item)


class LeaveMenu(MenuDialog, inherit_bindings=False):
    """The menu of ways to leave. Pressing its own key again quits, and `n` goes back."""

    BINDINGS = [Binding("n", "dismiss"), *_MENU_KEYS, SETTINGS, HELP, Binding("q,ctrl+c", "press('y')", N_("leave"))]
    RARE_KEYS = ("q",)


class SettingsMenu(MenuDialog, inherit_bindings=False):
    """The menu of settings. If they now call for an automatic roll or move, that waits until it closes."""

    BINDINGS = [*_MENU_KEYS, *HELP_AND_LEAVE]

    def on_unmount(self) -> None:
        if self._session.table_session:
            self._session.table_session.play_automatically()


def dialog_for(session: Session, menu: Menu) -> MenuDialog:
    """Return the dialog that shows a menu."""
    if menu.kind is MenuKind.LEAVE:
        return LeaveMenu(session, menu)
    if menu.kind is MenuKind.SETTINGS:
        return SettingsMenu(session, menu)
    return MenuDialog(session, menu)
