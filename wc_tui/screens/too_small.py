"""What is shown in place of everything while the window is too small to play in."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size
from textual.screen import ModalScreen

from wc_tui.client.session import Session
from wc_tui.drawing.line import Line, paragraph
from wc_tui.text.i18n import Translator
from wc_tui.widgets.drawing import Drawing


def _message(size: Size, _: Translator) -> list[Line]:
    words = _("This window is {width}x{height}. The game needs 40x20 or more.", width=size.width, height=size.height)
    return paragraph(words, size.width, "bold")


class TooSmallScreen(ModalScreen[None], inherit_css=False, inherit_bindings=False):
    """Covers every screen and dialog, and says how large the window must be."""

    # There is no room to ask about leaving.
    BINDINGS = [Binding("q,ctrl+c", "quit")]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def compose(self) -> ComposeResult:
        message = Drawing()
        message.draw(_message, self._session.settings.translator)
        yield message

    def action_quit(self) -> None:
        self._session.quit()
