"""A race's payout. It stays until it is dismissed."""

from collections.abc import Hashable

from wc_core.state import Phase
from wc_tui.drawing import art, money, talk
from wc_tui.drawing.bars import Keys
from wc_tui.drawing.line import EMPTY, Line, tall, text
from wc_tui.screens.table import TableScreen


class PayoutScreen(TableScreen):
    @property
    def _last_race(self) -> bool:
        return bool(self.scene.view and self.scene.view.phase is Phase.FINISHED)

    def choice(self) -> Hashable:
        return self.update.seq

    def keys(self) -> Keys:
        return [("Enter", self._("go on")), *self.shared_keys()]

    def choose(self, key: str) -> bool:
        if key == "enter" and self._last_race:
            self.table_session.standings_of = self.update.table.game
            self.table_session.playback.celebrate()
        elif key == "enter":
            self.table_session.dismiss_payout()
        return key == "enter"

    def compose(self, width: int, height: int) -> list[Line]:
        _, scene, view = self._, self.scene, self.scene.view
        assert view and view.payout
        inner = min(width - 2, 116)
        body = money.statement(_, self.update, inner, height, scene.turned, scene.counted)
        inner = max(map(len, body))
        if height >= 34:
            body = [*art.podium(_, view.podium, inner, ascii_only=self.shell.ascii_only), EMPTY, *body]
        room = min(3, height - 4 - len(body))
        chat = [said for said in list(self.table_session.log)[-room:] if said.tone in ("chat", "note")]
        body += tall([EMPTY, *talk.latest(_, chat, inner, room)], room + 1)
        status = text(self.countdown(), "barink bold")
        return self.page(width, height, (*self.title(), _("Payout")), body, self.hold_up() or self._prompt(), status)

    def _prompt(self) -> Line:
        _, latest = self._, self.table_session.latest
        if self.table_session.playback.animating:
            return EMPTY
        if self._last_race:
            return text(" " + _("Press Enter for the winner's circle."), "accent bold")
        if latest.seq != self.update.seq:
            return text(" " + _("The next race has begun. Press Enter to join it."), "accent bold")
        if self.table_session.offered:
            return text(" " + _("Press Enter for the next race."), "accent bold")
        names = ", ".join(seat.name for seat in latest.table.seats if not seat.ready and not seat.away)
        return text(" " + _("Waiting for {names}.", names=names), "dim") if names else EMPTY
