"""Convert lines to Textual's strips and back. Strips are in a theme's true colours, whatever the terminal has."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from rich.cells import cell_len
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from wc_net.text import strip_controls
from wc_tui.drawing.line import Line
from wc_tui.drawing.palette import THEMES, is_lowered, parse_style, role_of
from wc_tui.drawing.widths import graphemes

FILLER = "\u2800"
"""This pads a character that gets more cells here than Textual would give it. It is never sent to a terminal."""


class _LineStrip(Strip):
    """A strip that remembers its line, so that it need not be converted back if the compositor leaves it whole."""

    __slots__ = ["line"]
    line: Line

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        """Divide the strip as Textual does, but bypass Textual's cache when the result is the whole strip."""
        # The strip would be kept in its own cache, and that cycle would keep it alive after `to_strip` has dropped it.
        cuts = list(cuts)
        return [self] if cuts == [len(self.line)] else super().divide(cuts)


@lru_cache(maxsize=1024)
def _to_rich_style(style: str, theme: str) -> Style:
    """Convert a line's style to Rich's, in the theme's true colours."""
    foreground, background, bold = parse_style(style)
    colours = THEMES[theme]
    # Rich has no way to lower text, so an attribute that the game never uses carries that through Textual.
    return Style(color=colours[foreground][0], bgcolor=colours[background][0], bold=bold, overline=is_lowered(style))


def pad_for_textual(cells: tuple[str, ...]) -> str:
    """Join cells into a string, with `FILLER` added so that Textual measures it as that many cells."""
    string = "".join(cells)
    if len(string) == len(cells) and all(cells):
        return string
    return "".join(
        characters + FILLER * (width - cell_len(characters)) for cell in cells for characters, width in graphemes(cell)
    )


# The cache is small because strips are large, and most lines reach the terminal without ever becoming one.
@lru_cache(maxsize=512)
def to_strip(line: Line, theme: str) -> Strip:
    """Convert a line to a strip, with a segment for each run of cells in one style."""
    segments = []
    start = 0
    for style, run in groupby(line.styles):
        end = start + len(list(run))
        segments.append(Segment(pad_for_textual(line.cells[start:end]), _to_rich_style(style, theme)))
        start = end
    strip = _LineStrip(segments, len(line))
    strip.line = line
    return strip


@lru_cache(maxsize=1024)
def _to_line_style(
    foreground: Color | None, background: Color | None, bold: bool | None, reverse: bool | None, theme: str
) -> str:
    """Convert the parts of a Rich style to a line's style, such as "gold on turf bold"."""
    foreground_role = role_of(foreground.name, theme) if foreground else "ink"
    background_role = role_of(background.name, theme) if background else "paper"
    style = f"{background_role} on {foreground_role}" if reverse else f"{foreground_role} on {background_role}"
    return f"{style} bold" if bold else style


@lru_cache(maxsize=2048)
def _to_cells(string: str) -> tuple[str, ...]:
    """Split a segment's text into cells, without the fillers that `to_strip` added."""
    string = strip_controls(string)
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
            # The character that this filler padded has been cropped away.
            cells.append(" ")
    return tuple(cells)


def to_line(strip: Strip, theme: str) -> Line:
    """Convert a strip to a line. The line is longer if it has a character that terminals may draw wider."""
    if isinstance(strip, _LineStrip):
        return strip.line
    cells: list[str] = []
    styles: list[str] = []
    for string, style, _control in strip:
        segment_cells = _to_cells(string)
        line_style = _to_line_style(style.color, style.bgcolor, style.bold, style.reverse, theme) if style else ""
        cells += segment_cells
        if style and style.overline:
            line_style += " lowered"
        styles += [line_style] * len(segment_cells)
    return Line(tuple(cells), tuple(styles))
