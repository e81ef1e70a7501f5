"""Measure how many cells text takes, given that terminals disagree about emoji and about many scripts.

Such a character gets as many cells as any terminal would give it, so it never runs into what follows.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from rich.cells import get_character_cell_size, split_graphemes

_ZERO_WIDTH_JOINER = "\u200d"
# This is enough for the emoji of a family of four, on a terminal that draws each member separately.
_MAX_GRAPHEME_WIDTH = 8
# Terminals agree on the widths of Latin, Greek, Cyrillic, punctuation, arrows, boxes, the game's own symbols, Chinese,
# Japanese and Korean.
_AGREED_WIDTH = re.compile(
    "[ -\u02ff\u0384-\u0482\u048a-\u052f\u1e00-\u1eff\u2010-\u2027\u2190-\u22ff\u2500-\u25fc♞♣★✓✕"
    "\u3000-\u3029\u3041-\u3096\u30a1-\u30ff\u4e00-\u9fff\uac00-\ud7a3\uff01-\uff60]?"
)


@lru_cache(maxsize=4096)
def is_disputed(cell: str) -> bool:
    """Return whether terminals may disagree about the width of a cell's characters."""
    return _AGREED_WIDTH.fullmatch(cell) is None


def _max_width(character: str) -> int:
    """Return the most cells that any terminal gives to one code point."""
    category = unicodedata.category(character)
    # Combining marks and format characters take no room.
    if category in ("Mn", "Me", "Cf"):
        return 0
    # A character is unassigned ("Cn") if it is newer than this Python, and may then be a wide emoji.
    if category == "Cn" or unicodedata.east_asian_width(character) in "WF":
        return 2
    return max(1, get_character_cell_size(character))


def graphemes(string: str) -> Iterator[tuple[str, int]]:
    """Split a string into what a reader would call its characters, and yield each with its width in cells."""
    for start, end, width in split_graphemes(string)[0]:
        grapheme = string[start:end].rstrip(_ZERO_WIDTH_JOINER)
        if not width:
            continue
        max_width = sum(map(_max_width, grapheme)) if is_disputed(grapheme) else width
        if max_width <= _MAX_GRAPHEME_WIDTH:
            yield grapheme, max(width, max_width)
        else:
            for character in grapheme:
                yield from graphemes(character)
