"""Keeps what a terminal shows, cell by cell, and works out the few bytes that turn that into the next frame.

A wide character takes two cells, and the second holds an empty string. A pen is a set of colours and attributes.
A disputed character is one whose width terminals disagree about.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress, count, groupby, pairwise
from operator import ne, or_

from wc_tui.drawing.line import Line, gap
from wc_tui.drawing.palette import Palette, Pen
from wc_tui.drawing.widths import is_disputed

# Rewriting this many unchanged cells is cheaper than moving the cursor past them.
_MAX_CELLS_REWRITTEN = 4
# This stands for a cell whose content is not known. It differs from every real one.
_UNKNOWN = "\0"
_RESET_PEN = "\x1b[m"


class CellGrid:
    """The rows that a terminal should show, and the rows that it was last sent."""

    def __init__(self) -> None:
        self.rows: list[Line] = []
        self.size = (0, 0)
        self._sent_rows: list[Line] = []
        self._sent_palette: Palette | None = None

    def resize(self, width: int, height: int) -> None:
        """Start again with blank rows, if the size has changed."""
        if self.size != (width, height):
            self.size = width, height
            self.rows = [gap(width)] * height
            self.forget()

    def put(self, x: int, y: int, line: Line) -> None:
        """Overwrite row `y` with a line, from column `x` on."""
        width, _height = self.size
        self.rows[y] = line if len(line) == width else _overwritten(self.rows[y], x, line)

    def forget(self) -> None:
        """Forget what the terminal was sent, so that every cell is written next time."""
        self._sent_palette = None

    def take_changes(self, palette: Palette) -> str:
        """Return what to write to bring the terminal up to date, and count it as sent."""
        return _frame_changes(self.take_previous(palette), self.rows, palette)

    def take_previous(self, palette: Palette) -> list[Line]:
        """Return the rows that were last sent, and count the current rows as sent.

        After `forget`, or with another palette, every cell of the result differs from any real one.
        """
        if self._sent_palette is palette:
            previous = self._sent_rows
        else:
            width, height = self.size
            previous = [Line((_UNKNOWN,) * width, ("",) * width)] * height
        self._sent_rows = self.rows.copy()
        self._sent_palette = palette
        return previous


@lru_cache(maxsize=1024)
def _overwritten(row: Line, x: int, part: Line) -> Line:
    """Return a row of the same width, with `part` written over it from column `x` on."""
    return (row.cut(0, x) + part + row.cut(x + len(part))).cut(0, len(row))


def _frame_changes(before: Sequence[Line], after: Sequence[Line], palette: Palette) -> str:
    """Return what to write to a terminal that shows `before`, so that it shows `after`. Both have the same size."""
    output = ""
    pen = None
    for y, (old, new) in enumerate(zip(before, after, strict=True)):
        if old is not new and old != new:
            row_output, pen = _row_changes(old, new, y, palette, pen)
            output += row_output
    return output + _RESET_PEN if output else ""


def move_to(x: int, y: int) -> str:
    """Return the sequence that puts the cursor at a column and a row, both counted from 0."""
    return f"\x1b[{y + 1};{x + 1}H"


def _move_right(columns: int) -> str:
    return f"\x1b[{columns}C"


@lru_cache(maxsize=2048)
def _row_changes(old: Line, new: Line, y: int, palette: Palette, pen: Pen | None) -> tuple[str, Pen | None]:
    """Return what to write to change one row, and the terminal's pen afterwards. `pen` is its pen before."""
    # There is no telling which cells a disputed character really covers, so its row is written whole.
    has_disputed = any(map(is_disputed, {*old.cells, *new.cells} - {_UNKNOWN}))
    spans = [(0, len(new))] if has_disputed else changed_spans(old, new, palette)
    output = []
    cursor = None
    for start, end in spans:
        output.append(move_to(start, y) if cursor is None else _move_right(start - cursor))
        for text, wanted_pen in _with_blanks_joined(_styled_runs(new, start, end, y, palette, has_disputed)):
            # Spaces look the same in any pen that has the same background.
            if not (pen and text.isspace() and pen.paper == wanted_pen.paper):
                output.append(_change_pen(pen, wanted_pen))
                pen = wanted_pen
            output.append(text)
        cursor = end
    return "".join(output), pen


def _styled_runs(
    line: Line, start: int, end: int, y: int, palette: Palette, has_disputed: bool
) -> Iterator[tuple[str, Pen]]:
    """Split a span of a line where its style changes, and yield the text and the pen of each run."""
    for style, columns in groupby(range(start, end), line.styles.__getitem__):
        stop = start + len(list(columns))
        cells = line.cells[start:stop]
        text = _text_with_cursor_moves(cells, start, y, palette) if has_disputed else palette.to_string(cells)
        yield text, palette.pen(style)
        start = stop


def _with_blanks_joined(runs: Iterable[tuple[str, Pen]]) -> list[tuple[str, Pen]]:
    """Join each run of spaces to the next run if they have the same background, which saves a change of pen."""
    joined: list[tuple[str, Pen]] = []
    for text, pen in runs:
        if joined and joined[-1][0].isspace() and joined[-1][1].paper == pen.paper:
            spaces, _spaces_pen = joined.pop()
            joined.append((spaces + text, pen))
        else:
            joined.append((text, pen))
    return joined


def _text_with_cursor_moves(cells: tuple[str, ...], x: int, y: int, palette: Palette) -> str:
    """Return the text of cells that start at (x, y), written so that disputed characters cannot shift the rest.

    Each run of disputed characters is written on cleared cells, and the cursor is placed afresh after it.
    """
    character_starts = [at for at, cell in enumerate(cells) if cell]
    run_starts = [next(run) for _disputed, run in groupby(character_starts, lambda at: is_disputed(cells[at]))]
    output = ""
    for start, end in pairwise([*run_starts, len(cells)]):
        text = palette.to_string(cells[start:end])
        if is_disputed(cells[start]):
            text = " " * (end - start) + move_to(x + start, y) + text + move_to(x + end, y)
        output += text
    return output


def changed_spans(old: Line, new: Line, palette: Palette) -> list[tuple[int, int]]:
    """Return the (start, end) columns of the spans that look different in `new`. No span splits a wide character."""
    spans: list[tuple[int, int]] = []
    cells = new.cells
    # This runs for every changed row, and these iterators compare the cells with no Python loop.
    differs = map(or_, map(ne, cells, old.cells), map(ne, new.styles, old.styles))
    for x in compress(count(), differs):
        cell = cells[x]
        if cell == old.cells[x]:
            old_pen = palette.pen(old.styles[x])
            new_pen = palette.pen(new.styles[x])
            if old_pen is new_pen or (cell == " " and old_pen.paper == new_pen.paper):
                continue
        is_right_half = cell == ""
        is_left_half = cells[x + 1 : x + 2] == ("",)
        start = x - 1 if is_right_half else x
        end = x + 2 if is_left_half else x + 1
        if spans and _is_cheaper_to_rewrite(new, spans[-1][1], start):
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def _is_cheaper_to_rewrite(line: Line, gap_start: int, gap_end: int) -> bool:
    """Return whether writing the unchanged cells between two spans takes fewer bytes than moving the cursor."""
    if gap_end - gap_start > _MAX_CELLS_REWRITTEN:
        return False
    between = zip(line.cells[gap_start:gap_end], line.styles[gap_start:gap_end], strict=True)
    return all(cell == " " or style == line.styles[gap_end] for cell, style in between)


def _change_pen(pen: Pen | None, wanted: Pen) -> str:
    """Return the sequence that changes the terminal's pen to `wanted`. None stands for the default pen."""
    codes = []
    ends_bold = pen is not None and pen.bold and not wanted.bold
    if ends_bold and wanted.foreground:
        codes.append("22")
    elif pen and (ends_bold or (pen.reverse and not wanted.reverse)):
        # A terminal with no colour may have no way to turn bold or reverse off, but to reset everything.
        codes.append("0")
        pen = None
    if wanted.bold and not (pen and pen.bold):
        codes.append("1")
    if wanted.reverse and not (pen and pen.reverse):
        codes.append("7")
    if wanted.foreground and not (pen and pen.foreground == wanted.foreground):
        codes.append(wanted.foreground)
    if wanted.background and not (pen and pen.background == wanted.background):
        codes.append(wanted.background)
    return f"\x1b[{';'.join(codes)}m" if codes else ""
