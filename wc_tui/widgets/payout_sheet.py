"""A race's payout, under its podium if the window is tall."""

from textual.geometry import Size

from wc_tui.client.animation import Scene
from wc_tui.drawing import art, money
from wc_tui.drawing.line import EMPTY, Line
from wc_tui.text.i18n import Translator
from wc_tui.widgets.drawing import Drawing

_ROWS_FOR_THE_PODIUM = 34


def _sheet(size: Size, _: Translator, scene: Scene, ascii_only: bool) -> list[Line]:
    lines = money.statement(_, scene.update, *size, scene.turned, scene.counted)
    if size.height < _ROWS_FOR_THE_PODIUM or scene.view is None:
        return lines
    return [*art.podium(_, scene.view.podium, size.width, ascii_only=ascii_only), EMPTY, *lines]


class PayoutSheet(Drawing):
    def show(self, _: Translator, scene: Scene, ascii_only: bool) -> None:
        self.draw(_sheet, _, scene, ascii_only)
