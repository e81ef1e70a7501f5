"""How many cells text takes, given that terminals disagree about emoji and about many scripts.

Such a character gets as many cells as any terminal would give it, so it never runs into what follows.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from rich.cells import get_character_cell_size, split_graphemes

JOINER = "\u200d"
# A family of four.
_WIDEST = 8
# Latin, Greek, Cyrillic, punctuation, arrows, boxes, the game's own symbols, Chinese, Japanese and Korean.
_AGREED = re.compile(
    "[ -\u02ff\u0384-\u0482\u048a-\u052f\u1e00-\u1eff\u2010-\u2027\u2190-\u22ff\u2500-\u25fc♞♣★✓✕"
    "\u3000-\u3029\u3041-\u3096\u30a1-\u30ff\u4e00-\u9fff\uac00-\ud7a3\uff01-\uff60]?"
)


@lru_cache(maxsize=4096)
def is_disputed(cell: str) -> bool:
    return _AGREED.fullmatch(cell) is None


def _most(character: str) -> int:
    category = unicodedata.category(character)
    if category in ("Mn", "Me", "Cf"):
        return 0
    # Python may be older than the character.
    if category == "Cn" or unicodedata.east_asian_width(character) in "WF":
        return 2
    return max(1, get_character_cell_size(character))


def graphemes(string: str) -> Iterator[tuple[str, int]]:
    """What a reader would call each character, and the cells that it gets."""
    for start, end, width in split_graphemes(string)[0]:
        grapheme = string[start:end].rstrip(JOINER)
        if not width:
            continue
        most = sum(map(_most, grapheme)) if is_disputed(grapheme) else width
        if most <= _WIDEST:
            yield grapheme, max(width, most)
        else:
            for character in grapheme:
                yield from graphemes(character)
