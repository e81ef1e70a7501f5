"""What every full screen has: a title, a body, a prompt and a key bar."""

from collections.abc import Iterable

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from wc_tui.client.settings import Settings
from wc_tui.drawing.line import EMPTY, Line
from wc_tui.text.i18n import Translator
from wc_tui.widgets.drawing import MIN_HEIGHT, MIN_WIDTH
from wc_tui.widgets.group import Group
from wc_tui.widgets.key_bar import KeyBar, ShownKey, labelled_keys, only_moves_a_cursor, working_keys
from wc_tui.widgets.title_bar import PromptBar, TitleBar

_WIDTH_CLASSES = [(0, "-narrow"), (74, "-medium"), (110, "-wide")]
_HEIGHT_CLASSES = [(0, "-short"), (24, "-regular"), (34, "-tall")]
# The title, the prompt and the keys.
_ROWS_OF_BARS = 3


def _class_for(cells: int, breakpoints: list[tuple[int, str]]) -> str:
    """Return the CSS class of the last breakpoint that a width or a height reaches."""
    return [name for least, name in breakpoints if cells >= least][-1]


class BaseScreen(Screen[None], inherit_css=False, inherit_bindings=False):
    """The base of every full screen. `sync` follows the player's state, and the `show` methods only draw."""

    HORIZONTAL_BREAKPOINTS = _WIDTH_CLASSES
    VERTICAL_BREAKPOINTS = _HEIGHT_CLASSES
    AUTO_FOCUS = ""
    BLANK = True

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.title_bar = TitleBar()
        self.prompt_bar = PromptBar()
        self.key_bar = KeyBar()
        # Textual would add these only after the first frame, and then draw it again.
        width, height = self.app.size
        self.add_class(_class_for(width, _WIDTH_CLASSES), _class_for(height, _HEIGHT_CLASSES), update=False)

    @property
    def _(self) -> Translator:
        return self.settings.translator

    @property
    def body_width(self) -> int:
        return max(MIN_WIDTH, self.app.size.width)

    @property
    def body_rows(self) -> int:
        return max(MIN_HEIGHT, self.app.size.height) - _ROWS_OF_BARS

    def compose(self) -> ComposeResult:
        yield self.title_bar
        with Group(id="body"):
            yield from self.compose_body()
        yield from self.compose_under_body()
        yield self.prompt_bar
        yield self.key_bar

    def compose_body(self) -> ComposeResult:
        """Yield the widgets of the body."""
        raise NotImplementedError

    def compose_under_body(self) -> ComposeResult:
        """Yield any widgets that go between the body and the prompt."""
        return ()

    def heading(self) -> tuple[str, ...]:
        """Return the parts of the title that follow the game's name."""
        return ()

    def title_parts(self) -> tuple[str, ...]:
        """Return the parts of the heading in the order in which they are shown."""
        return self.heading()

    def status(self) -> Line:
        """Return what is at the right of the title."""
        return EMPTY

    def prompt(self) -> Line:
        """Return the line that says what the player is to do, or what they are waiting for."""
        return EMPTY

    def enter_button(self) -> str:
        """Return what the Enter button says in a browser, if there is more to say than the key's label."""
        return ""

    def likeliest_key(self) -> str:
        """Return the key of the likeliest next step, which the large button presses on a touch screen."""
        return "enter"

    def needs_a_button(self, key: ShownKey) -> bool:
        """Return whether a touch screen has no better way to do what a key does."""
        return not only_moves_a_cursor(key)

    def offered_keys(self) -> Iterable[ShownKey]:
        """Return the keys that have a label and work now, in the order of the key bar."""
        return working_keys(self, labelled_keys(self._, self.BINDINGS))

    def on_mount(self) -> None:
        # An app that is ending mounts no more widgets.
        if self.is_attached:
            self._update_and_show()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # It has only just been styled, and a change of theme restyles every screen.
        event.refresh_styles = False

    def sync(self) -> None:
        """Catch up with the player's state, which still calls for this screen, and draw it."""
        self.read_state()
        self._update_and_show()

    def _update_and_show(self) -> None:
        self.before_show()
        self.show()
        self.after_show()

    def read_state(self) -> None:
        """Take what is to be drawn from the player's state.

        A screen keeps its own copy, because it stays up for a moment after the state has called for another.
        """

    def before_show(self) -> None:
        """Change whatever of the screen's own state, such as its cursor, follows from what it has read."""

    def after_show(self) -> None:
        """Do whatever depends on what has been drawn, such as noting when a choice came on screen."""

    def show(self) -> None:
        """Draw the whole screen."""
        self.show_body()
        self.title_bar.show((self._("Winner's Circle"), *self.title_parts()), self.status())
        self.prompt_bar.show(self.prompt())
        # A dialog has its own key bar, over this one.
        if self.is_active:
            self.show_keys()

    def show_body(self) -> None:
        """Draw the body."""
        raise NotImplementedError

    def show_keys(self) -> None:
        """Draw the key bar."""
        self.key_bar.show(self.offered_keys())
