"""Provide the widget that shows a race's payout."""

from textual.geometry import Size

from wc_tui.client.animation import Scene
from wc_tui.drawing.line import Line
from wc_tui.drawing.payout_sheet import draw_payout_sheet
from wc_tui.text.i18n import Translator
from wc_tui.widgets.drawing import Drawing


def _draw_sheet(size: Size, _: Translator, scene: Scene, rows: int, ascii_only: bool) -> list[Line]:
    return draw_payout_sheet(_, scene, size.width, rows, ascii_only=ascii_only)


class PayoutSheet(Drawing):
    """The widget that shows what each horse pays and what each player gets."""

    def show(self, _: Translator, scene: Scene, rows: int, ascii_only: bool) -> None:
        """Show one frame of the payout, with as many of its sections as fit in `rows` rows."""
        self.draw(_draw_sheet, _, scene, rows, ascii_only)
