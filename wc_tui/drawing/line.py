"""Define `Line`, one row of terminal cells, and the functions that build and arrange lines.

Lines are immutable values, so they can be cached and shared among guests. A style is a few words such as
"gold on turf bold". Its colours are roles, which a palette resolves for each guest. Text is never read as markup.
The word "lowered" has a page draw a cell half a row lower, which puts it in the middle of a target of two rows.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from wc_net.text import strip_controls
from wc_tui.drawing.widths import graphemes

_CLOSING_PUNCTUATION = "，。、：；！？）」』”"
_OPENING_PUNCTUATION = "（「『“"
_LINK_SEPARATORS = ("/", "#")
_FIRST_CJK_CHARACTER = "\u2e80"


class Line:
    """One row of terminal cells, each with its characters and its style. `len` gives its width.

    A wide character is in the first of its cells, and its other cells hold "".
    """

    __slots__ = ("_hash", "cells", "styles")

    def __init__(self, cells: tuple[str, ...] = (), styles: tuple[str, ...] = ()) -> None:
        self.cells = cells
        self.styles = styles
        self._hash = 0

    def __len__(self) -> int:
        return len(self.cells)

    def __str__(self) -> str:
        return "".join(self.cells)

    def __hash__(self) -> int:
        if not self._hash:
            self._hash = hash((self.cells, self.styles))
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Line) and self.cells == other.cells and self.styles == other.styles)

    def __add__(self, other: "Line") -> "Line":
        return Line(self.cells + other.cells, self.styles + other.styles)

    def cut(self, start: int, end: int | None = None) -> "Line":
        """Return the cells from `start` up to `end`. A wide character that is cut through becomes spaces."""
        cells = self.cells[start:end]
        if cells and not cells[0]:
            first_whole = next((x for x, cell in enumerate(cells) if cell), len(cells))
            cells = (" ",) * first_whole + cells[first_whole:]
        if cells and end is not None and end < len(self.cells) and not self.cells[end]:
            last_start = max(x for x, cell in enumerate(cells) if cell)
            cells = cells[:last_start] + (" ",) * (len(cells) - last_start)
        return Line(cells, self.styles[start:end])

    def cut_or_pad(self, width: int) -> "Line":
        """Return the line at exactly `width` cells, padded with spaces or cut with no ellipsis."""
        return self.cut(0, width) if len(self.cells) > width else self.fit(width)

    def fit(self, width: int, align: str = "<", fill: str = "") -> "Line":
        """Return the line at exactly `width` cells, padded with spaces or cut with an ellipsis.

        `align` is "<", "^" or ">", as in a format string. `fill` is the style of the padding.
        """
        spare = width - len(self.cells)
        if spare == 0:
            return self
        if width <= 0:
            return EMPTY
        if spare < 0:
            return self.cut(0, width - 1) + Line(("…",), (self.styles[width - 1],))
        left = {"<": 0, "^": spare // 2, ">": spare}[align]
        right = spare - left
        return Line((" ",) * left + self.cells + (" ",) * right, (fill,) * left + self.styles + (fill,) * right)

    def on(self, background: str) -> "Line":
        """Return the line with this background in every cell that has none of its own."""
        return _with_background(self, background)

    def over(self, x: int, patch: "Line") -> "Line":
        """Return the line with `patch` laid over it at column `x`. Its background shows where the patch has none."""
        return _with_patch(self, x, patch)


EMPTY = Line()


@lru_cache(maxsize=4096)
def _inherit_background(style: str, under: str) -> str:
    """Return `style` with the background of the style `under`, unless it has a background of its own."""
    if "on " in style or "on " not in under:
        return style
    background = under.split("on ")[1].split()[0]
    return f"{style} on {background}"


@lru_cache(maxsize=1024)
def _with_background(line: Line, background: str) -> Line:
    """Do the work of `Line.on`, with a cache that all lines share."""
    under = f"on {background}"
    return Line(line.cells, tuple(_inherit_background(style, under) for style in line.styles))


@lru_cache(maxsize=2048)
def _with_patch(line: Line, x: int, patch: Line) -> Line:
    """Do the work of `Line.over`, with a cache that all lines share. What falls outside the line is cut off."""
    if x < 0:
        patch = patch.cut(-x)
        x = 0
    patch = patch.cut(0, max(0, len(line) - x))
    end = x + len(patch)
    styles = tuple(map(_inherit_background, patch.styles, line.styles[x:end]))
    return line.cut(0, x) + Line(patch.cells, styles) + line.cut(end)


@lru_cache(maxsize=4096)
def text(string: str, style: str = "") -> Line:
    """Return a string as a line in one style, without any character that could control a terminal."""
    string = strip_controls(string)
    if string.isascii():
        return Line(tuple(string), (style,) * len(string))
    cells: list[str] = []
    for characters, width in graphemes(string):
        cells += [characters, *[""] * (width - 1)]
    return Line(tuple(cells), (style,) * len(cells))


def gap(width: int) -> Line:
    """Return a line of `width` unstyled spaces."""
    return text(" " * width)


def join(parts: Iterable[Line], between: Line = EMPTY) -> Line:
    """Join lines end to end into one, with `between` as the separator."""
    cells: list[str] = []
    styles: list[str] = []
    for index, part in enumerate(parts):
        if index:
            cells += between.cells
            styles += between.styles
        cells += part.cells
        styles += part.styles
    return Line(tuple(cells), tuple(styles))


def _can_break_at(line: Line, x: int) -> bool:
    """Return whether a line may be wrapped just before column `x`."""
    cell = line.cells[x]
    if cell == " ":
        # A space with a background is part of something, such as a horse's badge.
        return "on " not in line.styles[x]
    if cell == "" or cell in _CLOSING_PUNCTUATION:
        return False
    follows_wide_character = line.cells[x - 1] == ""
    previous = line.cells[x - 2]
    return follows_wide_character and previous >= _FIRST_CJK_CHARACTER and previous not in _OPENING_PUNCTUATION


def _best_break(line: Line, width: int) -> int:
    """Return the column before which to wrap a line that is longer than `width`."""
    # A word is split if the only breaks would leave two thirds of the line empty.
    columns = range(width, width // 3, -1)
    between_words = (x for x in columns if _can_break_at(line, x))
    between_parts_of_a_link = (x for x in columns if line.cells[x] in _LINK_SEPARATORS)
    between_characters = (x for x in range(width, 0, -1) if line.cells[x])
    return next(chain(between_words, between_parts_of_a_link, between_characters), width)


@lru_cache(maxsize=1024)
def wrap(line: Line, width: int) -> tuple[Line, ...]:
    """Break a line into lines of at most `width` cells: at spaces, in Chinese between characters, or at a link's /."""
    lines = []
    width = max(width, 2)
    while len(line) > width:
        end = _best_break(line, width)
        lines.append(line.cut(0, end))
        line = line.cut(end + 1 if line.cells[end] == " " else end)
    return (*lines, line)


def paragraph(string: str, width: int, style: str = "") -> list[Line]:
    """Return a string in one style, wrapped to `width`."""
    return list(wrap(text(string, style), width))


def padded(lines: Iterable[Line]) -> list[Line]:
    """Return the lines with half a row above and below them, so that even one line is tall enough for a finger.

    They must have no background of their own, since a page hides text that it would lower onto another one.
    """
    lowered = (Line(line.cells, tuple(f"{style} lowered" for style in line.styles)) for line in lines)
    return [*lowered, EMPTY]


def fit_height(lines: Iterable[Line], height: int) -> list[Line]:
    """Return exactly `height` lines, by dropping the last ones or adding empty ones."""
    return [*lines, *[EMPTY] * height][: max(0, height)]


def beside(*columns: tuple[Iterable[Line], int]) -> list[Line]:
    """Place blocks of lines side by side. Each column is a pair of its lines and its width."""
    blocks = [(list(lines), width) for lines, width in columns]
    height = max(len(lines) for lines, _ in blocks)
    return [join((lines[y] if y < len(lines) else EMPTY).fit(width) for lines, width in blocks) for y in range(height)]


def centred(lines: Iterable[Line], width: int) -> list[Line]:
    """Indent all the lines equally, so that the block is in the middle of `width`."""
    block = list(lines)
    block_width = max(map(len, block), default=0)
    margin = gap(max(0, width - block_width) // 2)
    return [margin + line for line in block] if margin else block


def flow(parts: Iterable[Line], width: int, between: int) -> list[Line]:
    """Pack parts into lines of at most `width` cells, `between` spaces apart, without splitting any part."""
    lines: list[Line] = []
    for part in parts:
        if lines and len(lines[-1]) + between + len(part) <= width:
            lines[-1] += gap(between) + part
        else:
            lines.append(part)
    return lines
