"""Lines as Textual's strips, and the few bytes that turn one frame into the next."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress, count, groupby
from operator import ne, or_

from rich.segment import Segment
from textual.strip import Strip

from wc_tui.drawing.line import Line
from wc_tui.drawing.palette import Palette, Pen

# Rewriting this many unchanged cells is cheaper than moving the cursor past them.
_BRIDGE = 4


def _runs(line: Line, start: int, end: int, palette: Palette) -> Iterator[tuple[str, Pen]]:
    for style, columns in groupby(range(start, end), line.styles.__getitem__):
        yield palette.glyphs("".join(line.cells[x] for x in columns)), palette.pen(style)


@lru_cache(maxsize=512)
def strip(line: Line, palette: Palette) -> Strip:
    return Strip([Segment(words, pen.rich) for words, pen in _runs(line, 0, len(line), palette)], len(line))


def changes(before: Sequence[Line], after: Sequence[Line], palette: Palette) -> str:
    """What to write to a terminal that shows `before`. Both frames have the same size."""
    output, pen = "", None
    for y, (old, new) in enumerate(zip(before, after, strict=True)):
        if old is not new and old != new:
            row, pen = _row_changes(old, new, y, palette, pen)
            output += row
    return output and output + "\x1b[m"


@lru_cache(maxsize=2048)
def _row_changes(old: Line, new: Line, y: int, palette: Palette, pen: Pen | None) -> tuple[str, Pen | None]:
    """The bytes for one row, and the pen that they leave in the terminal's hand."""
    output, cursor = [], None
    for start, end in _changed_spans(old, new, palette):
        # Terminals disagree on the width of a composed emoji, so after one the cursor is placed afresh.
        placed = cursor is None or _composed(new.cells, cursor)
        output.append(f"\x1b[{y + 1};{start + 1}H" if placed else f"\x1b[{start - (cursor or 0)}C")
        for words, wanted in _runs(new, start, end, palette):
            if not (pen and words.isspace() and pen.paper == wanted.paper):
                output.append(_switch(pen, wanted))
                pen = wanted
            output.append(words)
        cursor = end
    return "".join(output), pen


def _changed_spans(old: Line, new: Line, palette: Palette) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    cells = new.cells
    differing = map(or_, map(ne, cells, old.cells), map(ne, new.styles, old.styles))
    for x in compress(count(), differing):
        cell = cells[x]
        if cell == old.cells[x] == " " and palette.pen(new.styles[x]).paper == palette.pen(old.styles[x]).paper:
            continue
        start = x if cell else x - 1
        end = x + 2 if cells[x + 1 : x + 2] == ("",) else x + 1
        if spans and _joins(new, spans[-1][1], start):
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def _joins(line: Line, end: int, start: int) -> bool:
    """Whether to write on from one changed span to the next, and not move the cursor there."""
    if start < end or start - end > _BRIDGE:
        return start < end
    if start == end:
        return not _composed(line.cells, end)
    between = zip(line.cells[end:start], line.styles[end:start], strict=True)
    plain = all(cell == " " or style == line.styles[start] for cell, style in between)
    return plain and not _composed(line.cells, end)


def _composed(cells: tuple[str, ...], end: int) -> bool:
    return len(cells[end - 1] or cells[end - 2]) > 1


def _switch(pen: Pen | None, wanted: Pen) -> str:
    codes = []
    if pen and (pen.bold > wanted.bold or pen.reverse > wanted.reverse):
        codes, pen = ["0"], None
    if wanted.bold and not (pen and pen.bold):
        codes.append("1")
    if wanted.reverse and not (pen and pen.reverse):
        codes.append("7")
    if wanted.foreground and not (pen and pen.foreground == wanted.foreground):
        codes.append(wanted.foreground)
    if wanted.background and not (pen and pen.background == wanted.background):
        codes.append(wanted.background)
    return f"\x1b[{';'.join(codes)}m" if codes else ""
