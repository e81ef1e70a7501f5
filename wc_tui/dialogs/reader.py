"""A dialog with a text to scroll through."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding

from wc_tui.client.settings import Settings
from wc_tui.dialogs.dialog import HELP_AND_LEAVE, SETTINGS, Dialog, ResultT
from wc_tui.text.i18n import N_
from wc_tui.widgets.lines import Lines, Prose
from wc_tui.widgets.scroll import SCROLL_KEYS, ScrollArea

READERS_ENTER = (Binding("enter", "more", N_("more")), Binding("enter", "dismiss"))
READERS_OTHER_KEYS = (*SCROLL_KEYS, Binding("escape,z", "dismiss", N_("back")), SETTINGS)


class Reader(Dialog[ResultT], inherit_bindings=False):
    """Shows what `lines` returns, and follows it as it changes. Enter turns the page, and at the end closes it."""

    BINDINGS = [*READERS_ENTER, *READERS_OTHER_KEYS, *HELP_AND_LEAVE]
    AUTO_FOCUS = "ScrollArea"

    def __init__(self, settings: Settings, heading: str, lines: Callable[[], Lines], *, from_end: bool = False) -> None:
        super().__init__(settings)
        self._heading = heading
        self._lines = lines
        self._starts_at_the_end = from_end
        self._text = Prose()
        self._scroll = ScrollArea(self._text)

    def heading(self) -> str:
        return self._heading

    def compose_body(self) -> ComposeResult:
        yield self._scroll

    def on_mount(self) -> None:
        self.call_after_refresh(self._handle_first_layout)

    def _handle_first_layout(self) -> None:
        """Scroll to the end if asked to, and draw the keys again, since only now is it known whether there is more."""
        if not self.is_attached:
            return
        if self._starts_at_the_end:
            self._scroll.scroll_end(animate=False, immediate=True)
        self.show()

    def show_body(self) -> None:
        self._text.show(self._lines())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "more" or self._scroll.has_more

    def action_more(self) -> None:
        """Scroll down a page."""
        self._scroll.action_by_pages(1)
