"""The game's name, over a parade of its horses."""

from textual.geometry import Size

from wc_tui.drawing import art
from wc_tui.drawing.line import Line
from wc_tui.widgets.drawing import Drawing

_WIDTH_OF_THE_TITLE = 70


def _masthead(size: Size, ascii_only: bool, horses: bool) -> list[Line]:
    title = art.title(ascii_only=ascii_only or size.width < _WIDTH_OF_THE_TITLE)
    parade = art.parade(size.width, ascii_only=ascii_only) if horses else ()
    return [*(line.fit(size.width, "^") for line in title), *parade]


class Masthead(Drawing):
    def show(self, ascii_only: bool, *, horses: bool = True) -> None:
        self.draw(_masthead, ascii_only, horses)
