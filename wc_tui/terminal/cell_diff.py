"""What a terminal shows, cell by cell, and the few bytes that turn that into the next frame."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress, count, groupby
from operator import ne, or_

from wc_tui.drawing.line import Line, gap
from wc_tui.drawing.palette import Palette, Pen
from wc_tui.drawing.widths import is_disputed

# Rewriting this many unchanged cells is cheaper than moving the cursor past them.
_BRIDGE = 4


class Cells:
    def __init__(self) -> None:
        self.rows: list[Line] = []
        self.size = (0, 0)
        self._sent: tuple[list[Line], Palette] | None = None

    def resize(self, width: int, height: int) -> None:
        if self.size != (width, height):
            self.size, self.rows, self._sent = (width, height), [gap(width)] * height, None

    def put(self, x: int, y: int, line: Line) -> None:
        self.rows[y] = line if len(line) == self.size[0] else _spliced(self.rows[y], x, line)

    def forget(self) -> None:
        """The terminal may show anything now."""
        self._sent = None

    def take_changes(self, palette: Palette) -> str:
        """What to write, to bring the terminal up to date."""
        return changes(self.take_previous(palette), self.rows, palette)

    def take_previous(self, palette: Palette) -> list[Line]:
        """What was last sent. From now on, that is what is here."""
        width, height = self.size
        known = self._sent and self._sent[1] is palette
        before = self._sent[0] if self._sent and known else [Line(("\0",) * width, ("",) * width)] * height
        self._sent = self.rows.copy(), palette
        return before


@lru_cache(maxsize=1024)
def _spliced(row: Line, x: int, part: Line) -> Line:
    return (row.cut(0, x) + part + row.cut(x + len(part))).cut(0, len(row))


def changes(before: Sequence[Line], after: Sequence[Line], palette: Palette) -> str:
    """What to write to a terminal that shows `before`. Both frames have the same size."""
    output, pen = "", None
    for y, (old, new) in enumerate(zip(before, after, strict=True)):
        if old is not new and old != new:
            row, pen = _row_changes(old, new, y, palette, pen)
            output += row
    return output and output + "\x1b[m"


def move_to(x: int, y: int) -> str:
    return f"\x1b[{y + 1};{x + 1}H"


@lru_cache(maxsize=2048)
def _row_changes(old: Line, new: Line, y: int, palette: Palette, pen: Pen | None) -> tuple[str, Pen | None]:
    """The bytes for one row, and the pen that they leave in the terminal's hand."""
    # There is no telling which cells a disputed character really covers, so its row is written whole.
    disputed = any(map(is_disputed, {*old.cells, *new.cells} - {"\0"}))
    output, cursor = [], None
    for start, end in [(0, len(new))] if disputed else changed_spans(old, new, palette):
        output.append(move_to(start, y) if cursor is None else f"\x1b[{start - cursor}C")
        for words, wanted in _runs(new, start, end, y, palette, disputed):
            if not (pen and words.isspace() and pen.paper == wanted.paper):
                output.append(_switch(pen, wanted))
                pen = wanted
            output.append(words)
        cursor = end
    return "".join(output), pen


def _runs(line: Line, start: int, end: int, y: int, palette: Palette, disputed: bool) -> Iterator[tuple[str, Pen]]:
    for style, columns in groupby(range(start, end), line.styles.__getitem__):
        stop = start + len(list(columns))
        cells = line.cells[start:stop]
        yield _fenced(cells, start, y, palette) if disputed else palette.spell(cells), palette.pen(style)
        start = stop


def _fenced(cells: tuple[str, ...], x: int, y: int, palette: Palette) -> str:
    """Each run of disputed characters is written on cleared cells, and the cursor is placed afresh after it."""
    starts = [at for at, cell in enumerate(cells) if cell]
    edges = [next(run) for _disputed, run in groupby(starts, lambda at: is_disputed(cells[at]))]
    output = ""
    for start, end in zip(edges, [*edges[1:], len(cells)], strict=False):
        words = palette.spell(cells[start:end])
        if is_disputed(cells[start]):
            words = " " * (end - start) + move_to(x + start, y) + words + move_to(x + end, y)
        output += words
    return output


def changed_spans(old: Line, new: Line, palette: Palette) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    cells = new.cells
    differing = map(or_, map(ne, cells, old.cells), map(ne, new.styles, old.styles))
    for x in compress(count(), differing):
        cell = cells[x]
        if cell == old.cells[x]:
            was, now = palette.pen(old.styles[x]), palette.pen(new.styles[x])
            if was is now or (cell == " " and was.paper == now.paper):
                continue
        start = x if cell else x - 1
        end = x + 2 if cells[x + 1 : x + 2] == ("",) else x + 1
        if spans and _joins(new, spans[-1][1], start):
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def _joins(line: Line, end: int, start: int) -> bool:
    """Whether to write on from one changed span to the next, and not move the cursor there."""
    between = zip(line.cells[end:start], line.styles[end:start], strict=True)
    return start - end <= _BRIDGE and all(cell == " " or style == line.styles[start] for cell, style in between)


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
