"""A line of terminal cells. Lines are immutable values, so they can be cached and shared among guests.

A style is a few words such as "gold on turf bold". Its colours are roles, which a palette resolves for
each guest. There is no markup anywhere: text is only ever text.
"""

from collections.abc import Iterable
from functools import lru_cache

from wc_net.text import inert
from wc_tui.drawing.widths import graphemes

_CLOSING = "，。、：；！？）」』”"
_OPENING = "（「『“"


class Line:
    """A wide character is in the first of its cells, and the others hold ""."""

    __slots__ = ("_hash", "cells", "styles")

    def __init__(self, cells: tuple[str, ...] = (), styles: tuple[str, ...] = ()) -> None:
        self.cells, self.styles = cells, styles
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
        """Some of the cells. Part of a wide character becomes spaces."""
        cells = self.cells[start:end]
        if cells and not cells[0]:
            first = next((at for at, cell in enumerate(cells) if cell), len(cells))
            cells = (" ",) * first + cells[first:]
        if cells and end is not None and end < len(self.cells) and not self.cells[end]:
            last = max(at for at, cell in enumerate(cells) if cell)
            cells = cells[:last] + (" ",) * (len(cells) - last)
        return Line(cells, self.styles[start:end])

    def cut_or_pad(self, width: int) -> "Line":
        """Exactly `width` cells, with no mark of what was cut."""
        return self.cut(0, width) if len(self.cells) > width else self.fit(width)

    def fit(self, width: int, align: str = "<", fill: str = "") -> "Line":
        """Exactly `width` cells: aligned as in a format string, or cut with an ellipsis."""
        spare = width - len(self.cells)
        if spare == 0:
            return self
        if spare < 0:
            return self.cut(0, width - 1) + Line(("…",), (self.styles[width - 1],)) if width > 0 else EMPTY
        left = {"<": 0, "^": spare // 2, ">": spare}[align]
        right = spare - left
        return Line((" ",) * left + self.cells + (" ",) * right, (fill,) * left + self.styles + (fill,) * right)

    def on(self, background: str) -> "Line":
        """With this background wherever it has none of its own."""
        return _on(self, background)

    def over(self, x: int, patch: "Line") -> "Line":
        """With `patch` laid over it. The background shows through where the patch has none."""
        return _over(self, x, patch)


EMPTY = Line()


@lru_cache(maxsize=4096)
def _backed(style: str, under: str) -> str:
    return style if "on " in style or "on " not in under else f"{style} on {under.split('on ')[1].split()[0]}"


@lru_cache(maxsize=1024)
def _on(line: Line, background: str) -> Line:
    under = f"on {background}"
    return Line(line.cells, tuple(_backed(style, under) for style in line.styles))


@lru_cache(maxsize=2048)
def _over(line: Line, x: int, patch: Line) -> Line:
    if x < 0:
        patch, x = patch.cut(-x), 0
    patch = patch.cut(0, max(0, len(line) - x))
    end = x + len(patch)
    return line.cut(0, x) + Line(patch.cells, tuple(map(_backed, patch.styles, line.styles[x:end]))) + line.cut(end)


@lru_cache(maxsize=4096)
def text(string: str, style: str = "") -> Line:
    string = inert(string)
    if string.isascii():
        return Line(tuple(string), (style,) * len(string))
    cells: list[str] = []
    for characters, width in graphemes(string):
        cells += [characters, *[""] * (width - 1)]
    return Line(tuple(cells), (style,) * len(cells))


def gap(width: int) -> Line:
    return text(" " * width)


def join(parts: Iterable[Line], between: Line = EMPTY) -> Line:
    cells: list[str] = []
    styles: list[str] = []
    for index, part in enumerate(parts):
        if index:
            cells += between.cells
            styles += between.styles
        cells += part.cells
        styles += part.styles
    return Line(tuple(cells), tuple(styles))


@lru_cache(maxsize=1024)
def wrap(line: Line, width: int) -> tuple[Line, ...]:
    """Broken at spaces, or between wide characters, since Chinese has no spaces."""
    lines = []
    width = max(width, 2)
    while len(line) > width:
        cells = line.cells

        def breaks(at: int, cells: tuple[str, ...] = cells, styles: tuple[str, ...] = line.styles) -> bool:
            if cells[at] == " ":
                return "on " not in styles[at]
            if cells[at - 2] in _OPENING and cells[at - 2]:
                return False
            return cells[at] != "" and cells[at] not in _CLOSING and cells[at - 1] == "" and cells[at - 2] >= "\u2e80"

        last_whole = next((at for at in range(width, 0, -1) if cells[at]), width)
        at = next((at for at in range(width, width // 3, -1) if breaks(at)), last_whole)
        lines.append(line.cut(0, at))
        line = line.cut(at + 1 if cells[at] == " " else at)
    return (*lines, line)


def paragraph(string: str, width: int, style: str = "") -> list[Line]:
    return list(wrap(text(string, style), width))


def tall(lines: Iterable[Line], height: int) -> list[Line]:
    """Exactly `height` lines."""
    return [*lines, *[EMPTY] * height][: max(0, height)]


def beside(*columns: tuple[Iterable[Line], int]) -> list[Line]:
    """Blocks side by side, each given with its width."""
    blocks = [(list(lines), width) for lines, width in columns]
    height = max(len(lines) for lines, _ in blocks)
    return [join((lines[y] if y < len(lines) else EMPTY).fit(width) for lines, width in blocks) for y in range(height)]


def centred(lines: Iterable[Line], width: int) -> list[Line]:
    """A block moved, as a whole, to the middle of `width`."""
    block = list(lines)
    margin = gap(max(0, width - max(map(len, block), default=0)) // 2)
    return [margin + line for line in block] if margin else block


def flow(parts: Iterable[Line], width: int, between: int) -> list[Line]:
    """As many whole parts to a line as fit."""
    lines: list[Line] = []
    for part in parts:
        if lines and len(lines[-1]) + between + len(part) <= width:
            lines[-1] += gap(between) + part
        else:
            lines.append(part)
    return lines
