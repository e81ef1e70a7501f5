"""A QR code with its words: a table's invitation, or the link that adds a device."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding

from wc_tui.client.settings import Settings
from wc_tui.dialogs.dialog import Dialog
from wc_tui.drawing.line import EMPTY, Line, beside, paragraph
from wc_tui.drawing.qr import qr
from wc_tui.text.i18n import N_
from wc_tui.widgets.key_bar import HELP_AND_LEAVE
from wc_tui.widgets.lines import Lines, Prose

_WIDTH_FOR_WORDS = 36


def _ways(width: int, url: str | None, notes: Sequence[str], rows: int, ascii_only: bool) -> list[Line]:
    """The code goes over the words, or beside them. On the smallest screens the link's own words give way."""
    for said in ([*filter(None, [url]), *notes], notes):
        words = [line for each in said for line in paragraph(each, width, "info bold")]
        if not url or (code := qr(url, width, rows - len(words), ascii_only=ascii_only)):
            return [line.fit(width, "^") for line in (*(code if url else ()), *words)]
        if code := qr(url, width - _WIDTH_FOR_WORDS, rows, ascii_only=ascii_only):
            room = width - len(code[0]) - 2
            return beside(
                (code, width - room), ([line for each in said for line in paragraph(each, room, "info bold")], room)
            )
    words = [line for each in (url, *notes) if each for line in paragraph(each, width - 2, "info bold")]
    return [line.fit(width, "^") for line in (EMPTY, *words, EMPTY)]


class Scannable(Dialog[None]):
    BINDINGS = [Binding("enter,escape,z,i", "dismiss", N_("back")), *HELP_AND_LEAVE]

    def __init__(self, settings: Settings, url: str | None, notes: Sequence[str]) -> None:
        super().__init__(settings)
        self._url, self._notes, self._ways = url, notes, Prose()

    def compose_body(self) -> ComposeResult:
        yield self._ways

    def show_body(self) -> None:
        self._ways.show(Lines(_ways, self._url, self._notes, self.app.size.height - 1, self.settings.ascii_only))
