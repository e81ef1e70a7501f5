"""Draw a link as a QR code. It is dark on light in every theme, since that is what every camera reads."""

from functools import lru_cache

import segno

from wc_tui.drawing.line import Line, join, text

# The standard asks for a border of four modules, but cameras manage with two, which lets a code fit 80x24.
_BORDER = 2
_MAX_SCALE = 3
# A key says whether the top half and the bottom half of the cell are dark.
_HALF_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


@lru_cache(maxsize=64)
def _encode(link: str) -> tuple[tuple[bool, ...], ...]:
    """Return the rows of a link's QR code, with its border. A dark module is True."""
    code = segno.make_qr(link, error="L", encoding="utf-8")
    return tuple(tuple(map(bool, row)) for row in code.matrix_iter(border=_BORDER))


def _draw_cell(top_is_dark: bool, bottom_is_dark: bool, ascii_only: bool) -> Line:
    """Draw a cell that holds two pixels, one above the other. In ASCII they must be alike."""
    if ascii_only:
        return text(" ", "on coat5" if top_is_dark else "on coat1")
    return text(_HALF_BLOCKS[top_is_dark, bottom_is_dark], "coat5 on coat1")


@lru_cache(maxsize=64)
def qr(link: str, width: int, height: int, *, ascii_only: bool) -> tuple[Line, ...]:
    """Draw a link's QR code as large as fits, or return no lines if it does not fit."""
    modules = _encode(link)
    # A cell is twice as high as it is wide, so it holds two square pixels.
    scale = min(_MAX_SCALE, width // len(modules), 2 * height // len(modules))
    if ascii_only:
        # Without half blocks, a module must cover whole cells.
        scale -= scale % 2
    pixels = [[is_dark for is_dark in row for _across in range(scale)] for row in modules for _down in range(scale)]
    if len(pixels) % 2:
        pixels.append(pixels[-1])
    return tuple(
        join(_draw_cell(top, bottom, ascii_only) for top, bottom in zip(top_row, bottom_row, strict=True))
        for top_row, bottom_row in zip(pixels[::2], pixels[1::2], strict=True)
    )
