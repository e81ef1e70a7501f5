"""Provide the list widget that every menu uses."""

from collections.abc import Mapping

from textual.binding import Binding
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from wc_tui.widgets.lines import ListRow


class Choices(OptionList, inherit_css=False, inherit_bindings=False):
    """A list of rows, one of which is highlighted. The arrow keys run on from one list of a screen to the next."""

    COMPONENT_CLASSES = OptionList.COMPONENT_CLASSES
    BINDINGS = [
        Binding("enter", "select"),
        Binding("down", "step(1)"),
        Binding("up", "step(-1)"),
        Binding("home", "first"),
        Binding("end", "last"),
        Binding("pageup", "page_up"),
        Binding("pagedown", "page_down"),
    ]

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id, markup=False)
        self.auto_links = False
        self._rows: list[tuple[str, ListRow]] = []

    @property
    def picked(self) -> str | None:
        """Return the id of the highlighted row, or None if the list is empty."""
        return self.highlighted_option.id if self.highlighted_option else None

    def show(self, rows: Mapping[str, ListRow]) -> None:
        """Show these rows, given by their ids. The highlight and the scroll stay if the highlight's row does."""
        if self._rows == list(rows.items()):
            return
        picked = self.picked
        scrolled = self.scroll_y
        self._rows = list(rows.items())
        self.set_options(Option(row, id) for id, row in self._rows)
        self.highlighted = self.get_option_index(picked) if picked is not None and picked in rows else 0
        if picked in rows:
            self.scroll_to(y=scrolled, animate=False, immediate=True, force=True)
        self.refresh()

    def pick(self, index: int) -> None:
        """Focus this list and highlight the row at `index`, where -1 is the last."""
        self.screen.set_focus(self, scroll_visible=False)
        self.highlighted = index % max(1, self.option_count)

    def action_step(self, direction: int) -> None:
        """Move the highlight by one row. Past either end it goes to the screen's next list, or wraps around."""
        index = (self.highlighted or 0) + direction
        if 0 <= index < self.option_count:
            self.highlighted = index
            return
        lists = [choices for choices in self.screen.query(Choices) if choices.option_count or choices is self]
        next_list = lists[(lists.index(self) + direction) % len(lists)]
        next_list.pick(0 if direction > 0 else -1)
