"""Let Textual's own widgets show styled lines, which unlike strings are never read as markup."""

from collections.abc import Callable, Sequence
from typing import Concatenate, ParamSpec

from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import Static

from wc_tui.drawing import bars
from wc_tui.drawing.line import Line
from wc_tui.drawing.palette import role_of
from wc_tui.drawing.strips import to_strip
from wc_tui.terminal.internals import current_theme

_P = ParamSpec("_P")
# While a window is too small to play in, things are still laid out behind the message that says so.
_MIN_DRAWN_WIDTH = 24


class Lines(Visual):
    """Content for a Textual widget: the lines of `picture(width, *args, **named)`, on the widget's background."""

    def __init__(
        self, picture: Callable[Concatenate[int, _P], Sequence[Line]], *args: _P.args, **named: _P.kwargs
    ) -> None:
        self._call = picture, args, named
        self._picture: Callable[[int], Sequence[Line]] = lambda width: picture(width, *args, **named)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lines) and self._call == other._call

    def __hash__(self) -> int:
        return hash(self._call[0])

    def _draw(self, width: int) -> Sequence[Line]:
        """Call the drawing function, with a width that is never too small for it."""
        return self._picture(max(width, _MIN_DRAWN_WIDTH))

    def _lines_to_show(self, background: str, width: int) -> Sequence[Line]:
        """Return the lines for a widget that has this background."""
        return self._draw(width)

    def render_strips(self, width: int, height: int | None, style: Style, options: RenderOptions) -> list[Strip]:
        """Give Textual the lines as strips."""
        theme = current_theme()
        background = role_of(style.background.hex6, theme) if style.background else "paper"
        lines = self._lines_to_show(background, width)[:height]
        return [to_strip(line.fit(width).on(background), theme) for line in lines]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return len(self._draw(width))


class ListRow(Lines):
    """Content for one row of a list. The highlighted row also gets an arrow, for terminals with no colour."""

    _HAS_ARROW = True

    def _lines_to_show(self, background: str, width: int) -> Sequence[Line]:
        lines = enumerate(self._draw(width - 1))
        selected = background == "select"
        return [
            bars.list_row(line, width, selected=selected, with_arrow=self._HAS_ARROW and y == 0) for y, line in lines
        ]

    def get_height(self, rules: RulesMap, width: int) -> int:
        return len(self._draw(width - 1))


class TouchRow(ListRow):
    """Content for one row of a list on a touch screen, which always has colour."""

    _HAS_ARROW = False


def menu_row(key: str, label: str, value: str = "", *, is_touch: bool) -> ListRow:
    """Return the content for one item of a menu."""
    return TouchRow(bars.touch_item, label, value) if is_touch else ListRow(bars.item, key or " ", label, value)


class Prose(Static, inherit_css=False):
    """A widget that shows a block of `Lines`, such as a dialog's text."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id, markup=False)
        self.auto_links = False

    def show(self, lines: Lines) -> None:
        """Show these lines, unless they are already shown."""
        if lines != self.content:
            self.update(lines)
