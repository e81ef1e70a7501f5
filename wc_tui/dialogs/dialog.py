"""What every dialog has: a titled box over the screen below, and its own keys."""

from collections.abc import Callable
from typing import Any, ClassVar, Self, TypeVar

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
from wc_tui.drawing.strips import pad_for_textual
from wc_tui.terminal import internals
from wc_tui.text.i18n import N_, Translator
from wc_tui.widgets.choices import Choices
from wc_tui.widgets.key_bar import KeyBar, ShownKey, labelled_keys, only_moves_a_cursor, working_keys
from wc_tui.widgets.scroll import ScrollArea

ResultT = TypeVar("ResultT")

BACK = Binding("escape", "dismiss", N_("back"))
SETTINGS = Binding("s", "app.settings")
HELP = Binding("question_mark,f1", "app.help", N_("help"), priority=True)
# Where a text field takes `q` and `?`, the key bar shows the keys that stand in for them.
LEAVE = (Binding("q", "app.leave", N_("leave")), Binding("ctrl+c", "app.leave", N_("leave"), priority=True))
HELP_AND_LEAVE = (HELP, *LEAVE)


class Dialog(ModalScreen[ResultT], inherit_css=False, inherit_bindings=False):
    """The base of every dialog. It is dismissed with its result, or with None if the player goes back."""

    RARE_KEYS: ClassVar[tuple[str, ...]] = ()
    """The keys whose buttons a browser keeps in its menu, out of the way of a stray tap."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.box = Vertical(id="box")
        self.key_bar = KeyBar()
        self._shown_heading = ""
        self._screen_below: list[Strip] | None = None

    @property
    def _(self) -> Translator:
        return self.settings.translator

    def compose(self) -> ComposeResult:
        with self.box:
            yield from self.compose_body()
        yield self.key_bar

    def compose_body(self) -> ComposeResult:
        """Yield the widgets that go in the box."""
        raise NotImplementedError

    def heading(self) -> str:
        """Return the title on the box's border."""
        return ""

    def enter_button(self) -> str:
        """Return what the Enter button says in a browser, if there is more to say than its binding's label."""
        return ""

    def needs_a_button(self, key: ShownKey) -> bool:
        """Return whether a touch screen has no better way to do what a key does."""
        return not only_moves_a_cursor(key)

    def show_body(self) -> None:
        """Draw what is in the box."""

    def on_mount(self) -> None:
        # An app that is ending mounts no more widgets.
        if self.is_attached:
            self.show()

    def on_click(self, event: events.Click) -> None:
        """Go back if the click was outside the box."""
        if event.widget is self and self.is_active:
            self.dismiss(None)

    def on_mouse_scroll_down(self) -> None:
        self._scroll_last_list(1)

    def on_mouse_scroll_up(self) -> None:
        self._scroll_last_list(-1)

    def _scroll_last_list(self, notches: int) -> None:
        """Scroll the dialog's last list or text, for a swipe that began on something which does not scroll."""
        scrollable = [each for each in self.box.children if isinstance(each, Choices | ScrollArea)]
        if scrollable:
            scrollable[-1].scroll_relative(y=notches * self.app.scroll_sensitivity_y, animate=False, immediate=True)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # It has only just been styled, and a change of theme restyles every screen.
        event.refresh_styles = False

    def show(self) -> None:
        """Draw the title, the body and the keys."""
        heading = self.heading()
        if heading != self._shown_heading:
            self._shown_heading = heading
            self.box.border_title = Content(pad_for_textual(text(heading).cells))
        self.show_body()
        if self.is_active:
            self.key_bar.show(working_keys(self, labelled_keys(self._, self.BINDINGS)))

    def refresh(self, *regions: Region, **options: Any) -> Self:
        # Textual refreshes the top screen whenever something under it changes.
        self._screen_below = None
        return super().refresh(*regions, **options)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Return the rows of the screen below, which are this one's background."""
        stack = self.app.screen_stack
        if self._screen_below is None or not self.is_active:
            self._screen_below = internals.screen_strips(stack[stack.index(self) - 1]) if self in stack else []
        below = self._screen_below
        rows = [below[y] if y < len(below) else Strip.blank(crop.right) for y in crop.line_range]
        return [row if row.cell_length == crop.width else row.crop_extend(crop.x, crop.right, None) for row in rows]


class OpenDialog(Message):
    """Asks the app to open a dialog, since the screen that wants it may be gone before it is answered."""

    def __init__(self, dialog: Dialog[Any], then: Callable[[Any], object] | None) -> None:
        super().__init__()
        self.dialog = dialog
        self.then = then


def open_dialog(app: App[Any], dialog: Dialog[ResultT], then: Callable[[ResultT], object] | None = None) -> None:
    """Open a dialog over the screen. `then` gets its result, unless the player goes back."""
    app.post_message(OpenDialog(dialog, then))
