"""Changed cells, as the page takes them: JSON, with true colours."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

import msgspec

from wc_tui.drawing.line import Line
from wc_tui.drawing.palette import Palette, parse_style
from wc_tui.terminal.cell_diff import changed_spans


@lru_cache(maxsize=1024)
def _look(style: str, palette: Palette) -> tuple[str, str, bool]:
    ink, paper, bold = parse_style(style)
    return palette.colour(ink).get_truecolor().hex, palette.colour(paper).get_truecolor().hex, bold


@lru_cache(maxsize=2048)
def _row(old: Line, new: Line, y: int, palette: Palette) -> str:
    runs = []
    for x, end in changed_spans(old, new, palette):
        for style, columns in groupby(range(x, end), new.styles.__getitem__):
            cells = new.cells[x : x + len(list(columns))]
            words = "".join(cells)
            one_each = len(words) == len(cells) and all(cells)
            runs.append((y, x, *_look(style, palette), words if one_each else cells))
            x += len(cells)
    return msgspec.json.encode(runs).decode()[1:-1]


def patches(before: Sequence[Line], after: Sequence[Line], palette: Palette) -> str:
    """The items of a JSON array. Each is [y, x, ink, paper, bold, cells], and cells are a string or a list."""
    rows = enumerate(zip(before, after, strict=False))
    return ",".join(
        filter(None, (_row(old, new, y, palette) for y, (old, new) in rows if old is not new and old != new))
    )
