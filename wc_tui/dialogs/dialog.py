"""What every dialog has: a titled box over the screen below, and its own keys."""

from collections.abc import Callable
from typing import Any, Self, TypeVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.screen import ModalScreen
from textual.strip import Strip

from wc_tui.client.settings import Settings
from wc_tui.drawing.line import text
from wc_tui.drawing.strips import filled
from wc_tui.terminal import internals
from wc_tui.text.i18n import N_, Translator
from wc_tui.widgets.key_bar import KeyBar

Result = TypeVar("Result")
BACK = Binding("escape", "dismiss", N_("back"))


class Dialog(ModalScreen[Result], inherit_css=False, inherit_bindings=False):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.box, self.key_bar = Vertical(id="box"), KeyBar()
        self._heading = ""
        self._below: list[Strip] | None = None

    @property
    def _(self) -> Translator:
        return self.settings.translator

    def compose(self) -> ComposeResult:
        with self.box:
            yield from self.compose_body()
        yield self.key_bar

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def heading(self) -> str:
        return ""

    def enter_words(self) -> str:
        """As for a page."""
        return ""

    def show_body(self) -> None:
        """Bring what is in the box up to date."""

    def on_mount(self) -> None:
        # An app that is ending mounts no more widgets.
        if self.is_attached:
            self.show()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # It has only just been styled, and a change of theme restyles every screen.
        event.refresh_styles = False

    def show(self) -> None:
        if self._heading != (heading := self.heading()):
            self._heading, self.box.border_title = heading, Content(filled(text(heading).cells))
        self.show_body()
        if self.is_active:
            self.key_bar.show(self._)

    def refresh(self, *regions: Region, **options: Any) -> Self:
        # Textual refreshes the top screen whenever something under it changes.
        self._below = None
        return super().refresh(*regions, **options)

    def render_lines(self, crop: Region) -> list[Strip]:
        stack = self.app.screen_stack
        if self._below is None or not self.is_active:
            self._below = internals.strips_of(stack[stack.index(self) - 1]) if self in stack else []
        below = self._below
        rows = (below[y] if y < len(below) else Strip.blank(crop.right) for y in crop.line_range)
        return [row if row.cell_length == crop.width else row.crop_extend(crop.x, crop.right, None) for row in rows]


class OpenDialog(Message):
    """Asks the app to open a dialog, since the screen that wants it may be gone before it is answered."""

    def __init__(self, dialog: Dialog[Any], then: Callable[[Any], object] | None) -> None:
        super().__init__()
        self.dialog, self.then = dialog, then


def open_dialog(app: App[Any], dialog: Dialog[Result], then: Callable[[Result], object] | None = None) -> None:
    """`then` gets the result, unless the player goes back."""
    app.post_message(OpenDialog(dialog, then))
