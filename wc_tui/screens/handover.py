"""Between two people at one keyboard, when bets are hidden."""

from collections.abc import Hashable

from wc_tui.drawing import talk
from wc_tui.drawing.bars import Keys
from wc_tui.drawing.line import EMPTY, Line, paragraph, text
from wc_tui.screens.table import TableScreen


class HandOver(TableScreen):
    def choice(self) -> Hashable:
        return self.update.seq

    def keys(self) -> Keys:
        return [("Enter", self._("show my chips"))]

    def choose(self, key: str) -> bool:
        if key == "enter" and self.scene.view:
            self.table_session.at_keyboard = self.scene.view.seat
        return key == "enter"

    def compose(self, width: int, height: int) -> list[Line]:
        _, view, inner = self._, self.scene.view, min(width - 2, 76)
        name = self.update.table.seats[view.seat or 0].name if view else ""
        lines = [text(_("Pass the keyboard to {name}.", name=name), "accent bold"), EMPTY]
        lines += paragraph(_("Everyone else, look away: their chips are about to show."), inner)
        body = [
            *(line.fit(inner, "^") for line in lines),
            EMPTY,
            EMPTY,
            *talk.latest(_, self.table_session.log, inner, 4),
        ]
        return self.page(width, height, self.title(), body)
