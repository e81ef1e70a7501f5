"""Encoding the cells that have changed as JSON for the page, with true colours."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

import msgspec

from wc_tui.drawing.line import Line
from wc_tui.drawing.palette import Palette, is_lowered, parse_style
from wc_tui.terminal.cell_diff import changed_spans


def encode_patches(before: Sequence[Line], after: Sequence[Line], palette: Palette) -> str:
    """Return the patches that turn one frame into the next, as the items of a JSON array without its brackets.

    A patch is a run of cells in one style: [y, x, foreground, background, classes, cells]. The cells are a string if
    each is one character, and otherwise a list. With no changes, the result is empty.
    """
    encoded_rows = []
    for y, (old, new) in enumerate(zip(before, after, strict=False)):
        # Most rows are the same object as before, which is quicker to check than equality.
        if old is new or old == new:
            continue
        if encoded := _encode_row(old, new, y, palette):
            encoded_rows.append(encoded)
    return ",".join(encoded_rows)


@lru_cache(maxsize=2048)
def _encode_row(old: Line, new: Line, y: int, palette: Palette) -> str:
    """Return the patches for one row. They are cached, since the guests at a table see the same changes."""
    patches = []
    for start, end in changed_spans(old, new, palette):
        x = start
        for style, run in groupby(new.styles[start:end]):
            cells = new.cells[x : x + len(list(run))]
            text = "".join(cells)
            is_one_character_each = len(text) == len(cells) and all(cells)
            patches.append((y, x, *_resolve_style(style, palette), text if is_one_character_each else cells))
            x += len(cells)
    return msgspec.json.encode(patches).decode().removeprefix("[").removesuffix("]")


@lru_cache(maxsize=1024)
def _resolve_style(style: str, palette: Palette) -> tuple[str, str, str]:
    """Return a style's foreground and background as CSS colours, and its CSS classes."""
    ink, paper, bold = parse_style(style)
    classes = {"bold": bold, "lowered": is_lowered(style)}
    class_names = " ".join(name for name, applies in classes.items() if applies)
    return palette.colour(ink).get_truecolor().hex, palette.colour(paper).get_truecolor().hex, class_names
