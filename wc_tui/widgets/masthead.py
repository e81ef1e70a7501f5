"""Provide the widget with the game's name, above a parade of its horses."""

from textual.geometry import Size

from wc_tui.drawing import art
from wc_tui.drawing.line import Line
from wc_tui.widgets.drawing import Drawing


def _draw_masthead(size: Size, ascii_only: bool) -> list[Line]:
    return art.draw_masthead(size.width, ascii_only=ascii_only)


class Masthead(Drawing):
    """The widget at the top of the first screens, with the game's name."""

    def show(self, ascii_only: bool) -> None:
        self.draw(_draw_masthead, ascii_only)
