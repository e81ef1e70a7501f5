"""Between two people at one keyboard, when bets are hidden."""

from collections.abc import Hashable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size

from wc_tui.client.visit import Visit
from wc_tui.drawing.line import EMPTY, Line, paragraph, text
from wc_tui.screens.table import LESSER_KEYS, TABLE_KEYS, TablePage
from wc_tui.text.i18n import N_, Translator
from wc_tui.widgets.commentary_log import CommentaryLog
from wc_tui.widgets.drawing import Drawing


def _request(size: Size, _: Translator, name: str) -> list[Line]:
    lines = [text(_("Pass the keyboard to {name}.", name=name), "accent bold"), EMPTY]
    lines += paragraph(_("Everyone else, look away: their chips are about to show."), size.width)
    return [line.fit(size.width, "^") for line in lines]


class HandOver(TablePage):
    BINDINGS = [Binding("enter", "take_keyboard", N_("show my chips")), *TABLE_KEYS, *LESSER_KEYS]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._request, self._talk = Drawing(), CommentaryLog()

    def compose_body(self) -> ComposeResult:
        yield self._request
        yield self._talk

    @property
    def _seat(self) -> int:
        return (self.scene.view.seat or 0) if self.scene.view else 0

    def choice(self) -> Hashable:
        return self.update.seq

    def show_body(self) -> None:
        self._request.draw(_request, self._, self.update.table.seats[self._seat].name)
        self._talk.show(self._, self.table_session)

    def action_take_keyboard(self) -> None:
        self.commit(self._take_keyboard)

    def _take_keyboard(self) -> None:
        self.table_session.at_keyboard = self._seat
