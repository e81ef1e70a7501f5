"""A text to scroll through."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding

from wc_tui.client.settings import Settings
from wc_tui.dialogs.dialog import Dialog
from wc_tui.text.i18n import N_
from wc_tui.widgets.key_bar import HELP_AND_LEAVE
from wc_tui.widgets.lines import Lines, Prose
from wc_tui.widgets.scroll import SCROLL_KEYS, Scroll

READER_KEYS = (
    Binding("enter", "more", N_("more")),
    Binding("enter", "dismiss"),
    *SCROLL_KEYS,
    Binding("escape,z", "dismiss", N_("back")),
    Binding("s", "app.settings"),
)


class Reader(Dialog[None], inherit_bindings=False):
    BINDINGS = [*READER_KEYS, *HELP_AND_LEAVE]
    AUTO_FOCUS = "Scroll"

    def __init__(self, settings: Settings, heading: str, lines: Callable[[], Lines], *, from_end: bool = False) -> None:
        super().__init__(settings)
        self._fixed_heading, self._lines, self._from_end = heading, lines, from_end
        self._text = Prose()
        self._scroll = Scroll(self._text)

    def heading(self) -> str:
        return self._fixed_heading

    def compose_body(self) -> ComposeResult:
        yield self._scroll

    def on_mount(self) -> None:
        self.call_after_refresh(self._laid_out)

    def _laid_out(self) -> None:
        if self.is_attached:
            if self._from_end:
                self._scroll.scroll_end(animate=False, immediate=True)
            # Only now is it known whether there is more.
            self.show()

    def show_body(self) -> None:
        self._text.show(self._lines())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "more" or self._scroll.has_more

    def action_more(self) -> None:
        self._scroll.action_by_pages(1)
