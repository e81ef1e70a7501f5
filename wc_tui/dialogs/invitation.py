"""How a friend gets to this table: a QR code, its link, and the ssh command."""

from textual.app import ComposeResult
from textual.binding import Binding

from wc_net.protocol.messages import TableInfo
from wc_tui.client.destination import invitation, link
from wc_tui.client.session import Session
from wc_tui.dialogs.dialog import Dialog
from wc_tui.drawing.line import Line, paragraph
from wc_tui.drawing.qr import qr
from wc_tui.text.i18n import N_
from wc_tui.widgets.key_bar import HELP_AND_LEAVE
from wc_tui.widgets.lines import Lines, Prose


def _ways(width: int, url: str | None, command: str | None, rows: int, ascii_only: bool) -> list[Line]:
    code = qr(url, width, rows - 2, ascii_only=ascii_only) if url else ()
    words = [line for way in (url, command) if way for line in paragraph(way, width, "info bold")]
    return [line.fit(width, "^") for line in (*code, *words)]


class Invitation(Dialog[None]):
    BINDINGS = [Binding("enter,escape,z,i", "dismiss", N_("back")), *HELP_AND_LEAVE]

    def __init__(self, session: Session, table: TableInfo) -> None:
        super().__init__(session.settings)
        self._url, self._command = link(session.me, table.name, table.code), invitation(session.me, table)
        self._ways = Prose()

    def compose_body(self) -> ComposeResult:
        yield self._ways

    def show_body(self) -> None:
        self._ways.show(Lines(_ways, self._url, self._command, self.app.size.height - 1, self.settings.ascii_only))
