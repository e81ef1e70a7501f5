"""A race's payout."""

from collections.abc import Hashable

from textual.app import ComposeResult

from wc_core.state import Phase
from wc_tui.client.app_state import AppState
from wc_tui.drawing.line import EMPTY, Line, text
from wc_tui.screens.table import TableScreen
from wc_tui.widgets.commentary_log import CommentaryLog
from wc_tui.widgets.group import Group
from wc_tui.widgets.payout_sheet import PayoutSheet


class PayoutScreen(TableScreen):
    """Shows who won what. It stays until the player dismisses it, even if the next race has begun."""

    DEFAULT_CLASSES = "payout"

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._sheet = PayoutSheet()
        self._chat = CommentaryLog()

    def compose_body(self) -> ComposeResult:
        yield Group(self._sheet, self._chat, id="sheet")

    def own_choice(self) -> Hashable:
        return self.update.seq

    def heading(self) -> tuple[str, ...]:
        return *super().heading(), self._("Payout")

    def own_status(self) -> Line:
        return self.countdown()

    def show_body(self) -> None:
        self._sheet.show(self._, self.scene, self.body_rows - 1, self.settings.ascii_only)
        self._chat.show_chat(self._, self.table_session)

    def own_prompt(self) -> Line:
        _ = self._
        latest = self.table_session.latest
        if self.table_session.playback.animating:
            return EMPTY
        if self.scene.view and self.scene.view.phase is Phase.FINISHED:
            return text(" " + _("Press Enter for the winner's circle."), "accent bold")
        if latest.seq != self.update.seq:
            return text(" " + _("The next race has begun. Press Enter to join it."), "accent bold")
        if self.table_session.offered:
            return text(" " + _("Press Enter for the next race."), "accent bold")
        names = ", ".join(seat.name for seat in latest.table.seats if not seat.ready and not seat.away)
        return text(" " + _("Waiting for {names}.", names=names), "dim") if names else EMPTY
