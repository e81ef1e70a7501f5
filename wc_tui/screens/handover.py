"""The screen between two people at one keyboard, when bets are hidden."""

from collections.abc import Hashable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size

from wc_tui.client.app_state import AppState
from wc_tui.drawing.line import EMPTY, Line, paragraph, text
from wc_tui.screens.table import TableScreen, table_bindings
from wc_tui.text.i18n import N_, Translator
from wc_tui.widgets.commentary_log import CommentaryLog
from wc_tui.widgets.drawing import Drawing


def _request(size: Size, _: Translator, name: str) -> list[Line]:
    """Draw the request to pass the keyboard on."""
    lines = [text(_("Pass the keyboard to {name}.", name=name), "accent bold"), EMPTY]
    lines += paragraph(_("Everyone else, look away: their chips are about to show."), size.width)
    return [line.fit(size.width, "^") for line in lines]


class HandOverScreen(TableScreen):
    """Shows no chips, until the next person presses Enter."""

    OWN_KEYS = (Binding("enter", "take_keyboard", N_("show my chips")),)
    BINDINGS = table_bindings(OWN_KEYS)

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._request = Drawing()
        self._commentary = CommentaryLog()

    def compose_body(self) -> ComposeResult:
        yield self._request
        yield self._commentary

    @property
    def _next_seat(self) -> int:
        """The seat of the person who is to have the keyboard."""
        assert self.scene.view
        return self.scene.view.seat or 0

    def own_choice(self) -> Hashable:
        return self.update.seq

    def show_body(self) -> None:
        self._request.draw(_request, self._, self.update.table.seats[self._next_seat].name)
        self._commentary.show(self._, self.table_session)

    def action_take_keyboard(self) -> None:
        self.make_final_choice(self._show_chips)

    def _show_chips(self) -> None:
        self.table_session.seat_at_keyboard = self._next_seat
