"""A race's payout, under its podium if the window is tall."""

from textual.geometry import Size

from wc_tui.client.animation import Scene
from wc_tui.drawing.line import Line
from wc_tui.drawing.statement import statement
from wc_tui.text.i18n import Translator
from wc_tui.widgets.drawing import Drawing


def _sheet(size: Size, _: Translator, scene: Scene, rows: int, ascii_only: bool) -> list[Line]:
    return statement(_, scene, size.width, rows, ascii_only=ascii_only)


class PayoutSheet(Drawing):
    def show(self, _: Translator, scene: Scene, rows: int, ascii_only: bool) -> None:
        self.draw(_sheet, _, scene, rows, ascii_only)
