"""What every full screen has: a title, a body, a prompt and its keys."""

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from wc_tui.client.settings import Settings
from wc_tui.client.visit import Visit
from wc_tui.drawing.line import EMPTY, Line
from wc_tui.text.i18n import Translator
from wc_tui.widgets.drawing import MIN_HEIGHT
from wc_tui.widgets.group import Group
from wc_tui.widgets.key_bar import KeyBar
from wc_tui.widgets.title_bar import PromptBar, TitleBar

_WIDTHS = [(0, "-narrow"), (74, "-medium"), (110, "-wide")]
_HEIGHTS = [(0, "-short"), (24, "-regular"), (34, "-tall")]
# The title, the prompt and the keys.
_BARS = 3


class Page(Screen[None], inherit_css=False, inherit_bindings=False):
    HORIZONTAL_BREAKPOINTS = _WIDTHS
    VERTICAL_BREAKPOINTS = _HEIGHTS
    AUTO_FOCUS = ""
    BLANK = True

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.title_bar, self.prompt_bar, self.key_bar = TitleBar(), PromptBar(), KeyBar()
        # Textual would add these only after the first frame, and then draw it again.
        for cells, breakpoints in zip(self.app.size, (_WIDTHS, _HEIGHTS), strict=True):
            self.add_class(max(each for each in breakpoints if each[0] <= cells)[1], update=False)

    @property
    def _(self) -> Translator:
        return self.settings.translator

    @property
    def rows(self) -> int:
        """How many the body has."""
        return max(MIN_HEIGHT, self.app.size.height) - _BARS

    def compose(self) -> ComposeResult:
        yield self.title_bar
        with Group(id="body"):
            yield from self.compose_body()
        yield self.prompt_bar
        yield self.key_bar

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def heading(self) -> tuple[str, ...]:
        return ()

    def status(self) -> Line:
        """What is at the right of the title."""
        return EMPTY

    def prompt(self) -> Line:
        return EMPTY

    def enter_words(self) -> str:
        """What Enter would do, for a button, if there is more to say than its binding's label."""
        return ""

    def show_body(self) -> None:
        raise NotImplementedError

    def show_keys(self) -> None:
        self.key_bar.show(self._)

    def on_mount(self) -> None:
        # An app that is ending mounts no more widgets.
        if self.is_attached:
            self.show()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # It has only just been styled, and a change of theme restyles every screen.
        event.refresh_styles = False

    def follow(self) -> None:
        """Catch up with the player's state, which still calls for this screen."""
        self.show()

    def show(self) -> None:
        self.show_body()
        self.title_bar.show((self._("Winner's Circle"), *self.heading()), self.status())
        self.prompt_bar.show(self.prompt())
        # A dialog has its own key bar, over this one.
        if self.is_active:
            self.show_keys()


class VisitPage(Page):
    """A screen of the game itself."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.session.settings)
        self.visit, self.session = visit, visit.session
