"""A race's payout. It stays until it is dismissed."""

from collections.abc import Hashable

from textual.app import ComposeResult
from textual.binding import Binding

from wc_core.state import Phase
from wc_tui.client.visit import Visit
from wc_tui.drawing.line import EMPTY, Line, text
from wc_tui.screens.table import ANSWER_KEYS, LESSER_KEYS, TABLE_KEYS, TablePage
from wc_tui.text.i18n import N_
from wc_tui.widgets.commentary_log import CommentaryLog
from wc_tui.widgets.group import Group
from wc_tui.widgets.payout_sheet import PayoutSheet


class Payout(TablePage):
    BINDINGS = [*ANSWER_KEYS, Binding("enter", "go_on", N_("go on")), *TABLE_KEYS, *LESSER_KEYS]
    DEFAULT_CLASSES = "payout"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._sheet, self._talk = PayoutSheet(), CommentaryLog()

    def compose_body(self) -> ComposeResult:
        yield Group(self._sheet, self._talk, id="sheet")

    @property
    def _last_race(self) -> bool:
        return bool(self.scene.view and self.scene.view.phase is Phase.FINISHED)

    def choice(self) -> Hashable:
        return self.update.seq

    def heading(self) -> tuple[str, ...]:
        return *super().heading(), self._("Payout")

    def enter_words(self) -> str:
        return self._("Final standings") if self._last_race else self._("Next race")

    def status(self) -> Line:
        return self.countdown()

    def show_body(self) -> None:
        self._sheet.show(self._, self.scene, self.rows - 1, self.settings.ascii_only)
        self._talk.show_chat(self._, self.table_session)

    def prompt(self) -> Line:
        _, latest = self._, self.table_session.latest
        if self.hold_up() or self.table_session.playback.animating:
            return self.hold_up()
        if self._last_race:
            return text(" " + _("Press Enter for the winner's circle."), "accent bold")
        if latest.seq != self.update.seq:
            return text(" " + _("The next race has begun. Press Enter to join it."), "accent bold")
        if self.table_session.offered:
            return text(" " + _("Press Enter for the next race."), "accent bold")
        names = ", ".join(seat.name for seat in latest.table.seats if not seat.ready and not seat.away)
        return text(" " + _("Waiting for {names}.", names=names), "dim") if names else EMPTY

    def action_go_on(self) -> None:
        self.commit(self.table_session.celebrate if self._last_race else self.table_session.dismiss_payout)
