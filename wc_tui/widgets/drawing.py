"""Provide the base widget that shows the lines from a drawing function, through Textual's Line API."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Concatenate, Generic, ParamSpec, TypeVar

from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from wc_tui.drawing.line import EMPTY, Line, fit_height
from wc_tui.drawing.strips import to_strip
from wc_tui.terminal.base_app import BaseApp

# This is the smallest window that the game can be played in.
MIN_WIDTH = 40
MIN_HEIGHT = 20

_P = ParamSpec("_P")
_Target = TypeVar("_Target")
_cached_fit = lru_cache(maxsize=1024)(Line.fit)


class Drawing(Widget, inherit_css=False):
    """A widget that shows what a drawing function returns, and repaints only the rows that change.

    It has no padding, border or colours of its own.
    """

    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._picture: Callable[[Size], Sequence[Line]] | None = None
        self._last_call: object = None
        self._drawn: tuple[Size, list[Line]] | None = None

    def draw(
        self, picture: Callable[Concatenate[Size, _P], Sequence[Line]], *args: _P.args, **named: _P.kwargs
    ) -> None:
        """Show the lines of `picture(size, *args, **named)`, unless this very call is already shown.

        With `height: auto`, `size` has the window's height, and the widget becomes as tall as the lines.
        """
        if self._last_call == (picture, args, named):
            return
        self._last_call = picture, args, named
        self._picture = lambda size: picture(size, *args, **named)
        previous = self._drawn
        self._drawn = None
        if previous is None:
            return
        size, old_lines = previous
        new_lines = self._lines(size)
        if len(new_lines) != len(old_lines):
            self.refresh(layout=True)
            return
        # Most lines come from caches, so comparing identity first is much quicker.
        changed = {y: line for y, line in enumerate(new_lines) if line is not old_lines[y] and line != old_lines[y]}
        if changed:
            self._repaint_rows(changed, Size(size.width, len(new_lines)))

    def _repaint_rows(self, rows: dict[int, Line], size: Size) -> None:
        """Send changed rows straight to the terminal if the app can, or else have Textual repaint them."""
        app = self.app
        was_sent = isinstance(app, BaseApp) and self.outer_size == size and app.put_rows(self, rows)
        if not was_sent:
            self.refresh(*(Region(0, y, size.width, 1) for y in rows))

    def _lines(self, size: Size) -> list[Line]:
        """Return the picture's lines, fitted to `size`. They are drawn again only if the picture or size is new."""
        if self._drawn is None or self._drawn[0] != size:
            lines = list(self._picture(size)) if self._picture else []
            if not self.styles.is_auto_height:
                lines = fit_height(lines, size.height)
            self._drawn = size, [line if len(line) == size.width else _cached_fit(line, size.width) for line in lines]
        return self._drawn[1]

    def _with_window_height(self, width: int) -> Size:
        return Size(width, max(MIN_HEIGHT, self.app.size.height))

    @property
    def drawn_size(self) -> Size:
        """Return the size that is passed to the drawing function."""
        return self._with_window_height(self.outer_size.width) if self.styles.is_auto_height else self.outer_size

    def line_at(self, y: int) -> Line:
        """Return the line that is shown in row `y`."""
        return self._lines(self.drawn_size)[y]

    def height_at(self, width: int) -> int:
        """Return the rows that the picture would take at this width, with `height: auto`."""
        return len(self._lines(self._with_window_height(width)))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """Tell Textual how tall the widget is with `height: auto`."""
        return self.height_at(width)

    def render_line(self, y: int) -> Strip:
        """Give Textual one row."""
        return self.render_lines(Region(0, y, self.outer_size.width, 1))[0]

    def render_lines(self, crop: Region) -> list[Strip]:
        """Give Textual the rows of a region, bypassing its own cache and styling."""
        size = self.drawn_size
        theme = self.app.theme
        lines = self._lines(size)
        rows = (lines[y] if y < len(lines) else _cached_fit(EMPTY, size.width) for y in crop.line_range)
        return [to_strip(line if crop.width == size.width else line.cut(crop.x, crop.right), theme) for line in rows]


class ClickableDrawing(Drawing, Generic[_Target]):
    """A drawing with parts that can be clicked. `target_at` names the part at a cell, or returns None."""

    def __init__(
        self,
        target_at: Callable[[int, int], _Target | None],
        on_target: Callable[[_Target], object],
        id: str | None = None,
    ) -> None:
        super().__init__(id)
        self.target_at = target_at
        self._on_target = on_target

    def on_click(self, event: events.Click) -> None:
        target = self.target_at(event.x, event.y)
        if target is not None:
            self._on_target(target)


def _draw_caption(size: Size, words: Line) -> list[Line]:
    return [words]


class Caption(Drawing):
    """A widget that shows one line, and is just as wide as that line."""

    def show(self, words: Line) -> None:
        """Show this line, and take its width."""
        self.styles.width = len(words)
        self.draw(_draw_caption, words)
