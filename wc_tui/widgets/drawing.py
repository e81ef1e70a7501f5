"""The Line API widget that shows what a drawing function draws."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Concatenate, ParamSpec

from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from wc_tui.drawing.line import EMPTY, Line
from wc_tui.drawing.strips import to_strip
from wc_tui.terminal.base_app import BaseApp

MIN_WIDTH, MIN_HEIGHT = 40, 20

_P = ParamSpec("_P")
_fitted = lru_cache(maxsize=1024)(Line.fit)


class Drawing(Widget, inherit_css=False):
    """It has no padding, border or colours of its own: its lines are all that there is of it."""

    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._picture: Callable[[Size], Sequence[Line]] | None = None
        self._source: object = None
        self._drawn: tuple[Size, list[Line]] | None = None

    def draw(
        self, picture: Callable[Concatenate[Size, _P], Sequence[Line]], *args: _P.args, **named: _P.kwargs
    ) -> None:
        """Show `picture(size, *args)`. With `height: auto`, the height that it is given is the window's."""
        if self._source == (picture, args, named):
            return
        self._source = picture, args, named
        self._picture = lambda size: picture(size, *args, **named)
        before, self._drawn = self._drawn, None
        if before is None:
            return
        size, old = before
        new = self._lines(size)
        if len(new) != len(old):
            self.refresh(layout=True)
        elif changed := {y: line for y, line in enumerate(new) if line is not old[y] and line != old[y]}:
            app = self.app
            if not (
                isinstance(app, BaseApp) and self.outer_size == (size.width, len(new)) and app.put_rows(self, changed)
            ):
                self.refresh(*(Region(0, y, size.width, 1) for y in changed))

    def _lines(self, size: Size) -> list[Line]:
        if self._drawn is None or self._drawn[0] != size:
            lines = list(self._picture(size)) if self._picture else []
            if not self.styles.is_auto_height:
                lines = (lines + [EMPTY] * size.height)[: size.height]
            self._drawn = size, [line if len(line) == size.width else _fitted(line, size.width) for line in lines]
        return self._drawn[1]

    def _with_window_height(self, width: int) -> Size:
        return Size(width, max(MIN_HEIGHT, self.app.size.height))

    @property
    def drawn_size(self) -> Size:
        """The size that the picture is given."""
        return self._with_window_height(self.outer_size.width) if self.styles.is_auto_height else self.outer_size

    def line_at(self, y: int) -> Line:
        return self._lines(self.drawn_size)[y]

    def height_at(self, width: int) -> int:
        return len(self._lines(self._with_window_height(width)))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.height_at(width)

    def render_line(self, y: int) -> Strip:
        return self.render_lines(Region(0, y, self.outer_size.width, 1))[0]

    def render_lines(self, crop: Region) -> list[Strip]:
        size, theme = self.drawn_size, self.app.theme
        lines = self._lines(size)
        rows = (lines[y] if y < len(lines) else _fitted(EMPTY, size.width) for y in crop.line_range)
        return [to_strip(line if crop.width == size.width else line.cut(crop.x, crop.right), theme) for line in rows]


def _words(size: Size, words: Line) -> list[Line]:
    return [words]


class Caption(Drawing):
    """One line, as wide as its words."""

    def show(self, words: Line) -> None:
        self.styles.width = len(words)
        self.draw(_words, words)
