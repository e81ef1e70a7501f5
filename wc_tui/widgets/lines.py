"""Styled lines as content for Textual's own widgets. Unlike a string, they are never read as markup."""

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
_NARROWEST = 24


class Lines(Visual):
    """What `picture(width, *args)` draws, on its widget's background."""

    def __init__(
        self, picture: Callable[Concatenate[int, _P], Sequence[Line]], *args: _P.args, **named: _P.kwargs
    ) -> None:
        self._source = picture, args, named
        self._picture: Callable[[int], Sequence[Line]] = lambda width: picture(max(width, _NARROWEST), *args, **named)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lines) and self._source == other._source

    def __hash__(self) -> int:
        return hash(self._source[0])

    def _on(self, background: str, width: int) -> Sequence[Line]:
        return self._picture(width)

    def render_strips(self, width: int, height: int | None, style: Style, options: RenderOptions) -> list[Strip]:
        theme = current_theme()
        background = role_of(style.background.hex6, theme) if style.background else "paper"
        return [to_strip(line.fit(width).on(background), theme) for line in self._on(background, width)[:height]]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return len(self._picture(width))


class Row(Lines):
    """One line of a list. The highlighted one is marked too, for a terminal with no colour."""

    def _on(self, background: str, width: int) -> Sequence[Line]:
        return [bars.row(line, width, background == "select") for line in self._picture(width - 1)]

    def get_height(self, rules: RulesMap, width: int) -> int:
        return 1


class Prose(Static, inherit_css=False):
    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id, markup=False)
        self.auto_links = False

    def show(self, lines: Lines) -> None:
        if lines != self.content:
            self.update(lines)
