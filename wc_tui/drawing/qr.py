"""A link as a QR code: dark on light whatever the theme, since that is what every camera reads."""

from functools import lru_cache

import segno

from wc_tui.drawing.line import Line, join, text

# The standard asks for four, and cameras manage with two. That is what lets a code fit 80x24.
_BORDER = 2
_LARGEST = 3


@lru_cache(maxsize=64)
def _modules(link: str) -> tuple[tuple[bool, ...], ...]:
    code = segno.make_qr(link, error="L", encoding="utf-8")
    return tuple(tuple(map(bool, row)) for row in code.matrix_iter(border=_BORDER))


@lru_cache(maxsize=64)
def qr(link: str, width: int, height: int, *, ascii_only: bool) -> tuple[Line, ...]:
    """As large as fits, or nothing. A cell is twice as high as it is wide, so it holds two modules."""
    modules = _modules(link)
    scale = min(_LARGEST, width // len(modules), 2 * height // len(modules))
    scale -= scale % 2 * ascii_only
    pixels = [[dark for dark in row for _across in range(scale)] for row in modules for _down in range(scale)]
    pixels += pixels[-1:] * (len(pixels) % 2)
    return tuple(
        join(
            text(" ", "on coat5" if top else "on coat1")
            if ascii_only
            else text(" ▀▄█"[top + 2 * foot], "coat5 on coat1")
            for top, foot in zip(upper, lower, strict=True)
        )
        for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)
    )
