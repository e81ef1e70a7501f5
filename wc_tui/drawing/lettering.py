"""Draw words in letters that are large enough to read across a room."""

from functools import cache, lru_cache

from pyfiglet import Figlet

from wc_tui.drawing.line import Line, text

# In each list the largest font is first.
_BLOCK_FONTS = ("mono12", "smmono12", "smblock")
_ASCII_FONTS = ("standard", "small")
# The block fonts shade some edges, which few terminals draw well.
_WITHOUT_SHADING = str.maketrans("░▒▓", " ██")


@cache
def _load_font(name: str) -> Figlet:
    """Load a FIGlet font, set so wide that it never wraps a line."""
    return Figlet(font=name, width=10_000)


@lru_cache(maxsize=256)
def _render(words: str, font: str) -> tuple[str, ...]:
    """Return the rows of some words in a font, with no blank rows above or below."""
    if font == _BLOCK_FONTS[-1]:
        # The smallest font's spaces are easily missed.
        words = words.replace(" ", "  ")
    rows = str(_load_font(font).renderText(words)).translate(_WITHOUT_SHADING).splitlines()
    used = [y for y, row in enumerate(rows) if row.strip()]
    if not used:
        return ()
    return tuple(row.rstrip() for row in rows[used[0] : used[-1] + 1])


def draw_large_text(parts: tuple[str, ...], width: int, height: int, style: str, *, ascii_only: bool) -> list[Line]:
    """Draw the parts one under another, centred, in the largest font that fits.

    Return no lines if no font fits, or if a part is not ASCII, since the fonts have no other letters.
    """
    if not all(part.isascii() and part.isprintable() for part in parts):
        return []
    for font in _ASCII_FONTS if ascii_only else _BLOCK_FONTS:
        blocks = [_render(part, font) for part in parts]
        height_needed = sum(map(len, blocks)) + len(blocks) - 1
        if height_needed > height or any(len(row) > width for rows in blocks for row in rows):
            continue
        lines = []
        for rows in blocks:
            block_width = max(map(len, rows), default=0)
            lines += [text(row.ljust(block_width), style).fit(width, "^") for row in ("", *rows)]
        # Each block got a blank row above it, which the first does not need.
        return lines[1:]
    return []
