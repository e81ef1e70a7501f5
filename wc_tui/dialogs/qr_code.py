"""A dialog with a QR code and its words: an invitation, or the link that adds a device."""

from collections.abc import Iterable, Sequence

from textual.app import ComposeResult
from textual.binding import Binding

from wc_tui.client.settings import Settings
from wc_tui.dialogs.dialog import HELP_AND_LEAVE, Dialog
from wc_tui.drawing.line import EMPTY, Line, beside, paragraph
from wc_tui.drawing.qr import qr
from wc_tui.text.i18n import N_
from wc_tui.widgets.lines import Lines, Prose

_WIDTH_FOR_WORDS = 36
_GAP = 2


def _wrapped(paragraphs: Iterable[str], width: int) -> list[Line]:
    return [line for words in paragraphs for line in paragraph(words, width, "info bold")]


def _centred(lines: Iterable[Line], width: int) -> list[Line]:
    return [line.fit(width, "^") for line in lines]


def _with_code(url: str, paragraphs: Sequence[str], width: int, rows: int, ascii_only: bool) -> list[Line] | None:
    """Draw the code over the words, or else beside them. Return None if it fits neither way."""
    words = _wrapped(paragraphs, width)
    if code := qr(url, width, rows - len(words), ascii_only=ascii_only):
        return _centred((*code, *words), width)
    if code := qr(url, width - _WIDTH_FOR_WORDS, rows, ascii_only=ascii_only):
        room = width - len(code[0]) - _GAP
        return beside((code, width - room), (_wrapped(paragraphs, room), room))
    return None


def _contents(width: int, url: str | None, notes: Sequence[str], rows: int, ascii_only: bool) -> list[Line]:
    """Draw as much as fits. The address in words is the first thing to go, and then the code."""
    if not url:
        return _centred(_wrapped(notes, width), width)
    for paragraphs in ([url, *notes], notes):
        if lines := _with_code(url, paragraphs, width, rows, ascii_only):
            return lines
    words = _wrapped(filter(None, (url, *notes)), width - _GAP)
    return _centred((EMPTY, *words, EMPTY), width)


class QrCodeDialog(Dialog[None]):
    """Shows an address as a QR code, with some notes. Without an address, it shows the notes alone."""

    BINDINGS = [Binding("enter,escape,z,i", "dismiss", N_("back")), *HELP_AND_LEAVE]

    def __init__(self, settings: Settings, url: str | None, notes: Sequence[str]) -> None:
        super().__init__(settings)
        self._url = url
        self._notes = notes
        self._contents = Prose()
        # On a phone it has no room for a border, and would look like a part of the screen below.
        self.set_class(settings.is_touch, "covers-all", update=False)

    def compose_body(self) -> ComposeResult:
        yield self._contents

    def show_body(self) -> None:
        rows = self.app.size.height - 1
        self._contents.show(Lines(_contents, self._url, self._notes, rows, self.settings.ascii_only))
