"""Words in letters that can be read across a room."""

from functools import cache, lru_cache

from pyfiglet import Figlet

from wc_tui.drawing.line import Line, text

# Largest first.
_FONTS, _ASCII_FONTS = ("mono12", "smmono12", "smblock"), ("standard", "small")


@cache
def _font(name: str) -> Figlet:
    return Figlet(font=name, width=10_000)


@lru_cache(maxsize=256)
def _rows(words: str, font: str) -> tuple[str, ...]:
    # The smallest font's spaces are easily missed.
    words = words.replace(" ", "  ") if font == _FONTS[-1] else words
    # These fonts shade some edges, which few terminals draw well.
    rows = str(_font(font).renderText(words)).translate(str.maketrans("░▒▓", " ██")).splitlines()
    inked = [at for at, row in enumerate(rows) if row.strip()]
    return tuple(row.rstrip() for row in rows[inked[0] : inked[-1] + 1]) if inked else ()


def large(parts: tuple[str, ...], width: int, height: int, style: str, *, ascii_only: bool) -> list[Line]:
    """Each part on a line of its own, in the largest letters that fit. Nothing if none do, or none spell it."""
    if not all(part.isascii() and part.isprintable() for part in parts):
        return []
    for font in _ASCII_FONTS if ascii_only else _FONTS:
        blocks = [_rows(part, font) for part in parts]
        if sum(map(len, blocks)) + len(blocks) - 1 > height or any(len(row) > width for rows in blocks for row in rows):
            continue
        lines = []
        for rows in blocks:
            widest = max(map(len, rows), default=0)
            lines += [text(row.ljust(widest), style).fit(width, "^") for row in ("", *rows)]
        return lines[1:]
    return []
