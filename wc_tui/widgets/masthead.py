"""Provide the widget with the game's name, above a parade of its horses."""

from textual.geometry import Size

from wc_tui.drawing import art
from wc_tui.drawing.line import Line
from wc_tui.widgets.drawing import Drawing

_MIN_WIDTH_FOR_BLOCK_LETTERS = 70


def _draw_masthead(size: Size, ascii_only: bool, horses: bool) -> list[Line]:
    """Draw the title in the middle, and below it the parade if `horses` is set."""
    title = art.draw_title(ascii_only=ascii_only or size.width < _MIN_WIDTH_FOR_BLOCK_LETTERS)
    parade = art.parade(size.width, ascii_only=ascii_only) if horses else ()
    return [*(line.fit(size.width, "^") for line in title), *parade]


class Masthead(Drawing):
    """The widget at the top of the first screens, with the game's name."""

    def show(self, ascii_only: bool, *, horses: bool = True) -> None:
        """Show the name, with or without the horses."""
        self.draw(_draw_masthead, ascii_only, horses)
