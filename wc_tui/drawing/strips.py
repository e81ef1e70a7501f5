"""Lines as Textual's strips, and back again. Strips are in a theme's true colours, whatever the terminal has."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from rich.cells import cell_len
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from wc_net.text import inert
from wc_tui.drawing.line import Line
from wc_tui.drawing.palette import THEMES, parse_style, role_of
from wc_tui.drawing.widths import graphemes

FILLER = "\u2800"
"""Follows a character that has more cells here than Textual would give it. It is never sent to a terminal."""


class _LineStrip(Strip):
    """Remembers its line, which saves working that out again if the compositor leaves it whole."""

    __slots__ = ["line"]
    line: Line

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        # Strip would keep itself in its own cache, and so outlive its place in ours.
        cuts = list(cuts)
        return [self] if cuts == [len(self.line)] else super().divide(cuts)


@lru_cache(maxsize=1024)
def _rich_style(style: str, theme: str) -> Style:
    ink, paper, bold = parse_style(style)
    return Style(color=THEMES[theme][ink][0], bgcolor=THEMES[theme][paper][0], bold=bold)


def filled(cells: tuple[str, ...]) -> str:
    """Text that Textual measures as this many cells."""
    string = "".join(cells)
    if len(string) == len(cells) and all(cells):
        return string
    return "".join(
        characters + FILLER * (width - cell_len(characters)) for cell in cells for characters, width in graphemes(cell)
    )


# Strips are large, and most lines reach the terminal without ever becoming one.
@lru_cache(maxsize=512)
def to_strip(line: Line, theme: str) -> Strip:
    segments, start = [], 0
    for style, run in groupby(line.styles):
        end = start + len(list(run))
        segments.append(Segment(filled(line.cells[start:end]), _rich_style(style, theme)))
        start = end
    strip = _LineStrip(segments, len(line))
    strip.line = line
    return strip


@lru_cache(maxsize=1024)
def _style_words(ink: Color | None, paper: Color | None, bold: bool | None, reverse: bool | None, theme: str) -> str:
    roles = role_of(ink.name, theme) if ink else "ink", role_of(paper.name, theme) if paper else "paper"
    return " on ".join(reversed(roles) if reverse else roles) + (" bold" if bold else "")


@lru_cache(maxsize=2048)
def _cells(string: str) -> tuple[str, ...]:
    string = inert(string)
    if string.isascii():
        return tuple(string)
    cells: list[str] = []
    fillers_due = 0
    for characters, width in graphemes(string):
        if characters != FILLER:
            cells += [characters, *[""] * (width - 1)]
            fillers_due = width - cell_len(characters)
        elif fillers_due:
            fillers_due -= 1
        else:
            # Its character has been cropped away.
            cells.append(" ")
    return tuple(cells)


def to_line(strip: Strip, theme: str) -> Line:
    """It is longer than the strip if Textual measured a character that terminals may draw wider."""
    if isinstance(strip, _LineStrip):
        return strip.line
    cells: list[str] = []
    styles: list[str] = []
    for string, style, _control in strip:
        run = _cells(string)
        cells += run
        styles += [_style_words(style.color, style.bgcolor, style.bold, style.reverse, theme) if style else ""] * len(
            run
        )
    return Line(tuple(cells), tuple(styles))
