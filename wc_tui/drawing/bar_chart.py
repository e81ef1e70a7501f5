"""Draw upright bars with block characters."""

from collections.abc import Sequence

EIGHTHS_IN_A_ROW = 8
# The block at index n fills n eighths of its cell.
_BLOCKS = " ▁▂▃▄▅▆▇█"


def bar_row(heights: Sequence[int], rows_below: int, bar_width: int = 1) -> str:
    """Return one row of a chart whose bars have these heights, in eighths of a row."""
    filled = (height - EIGHTHS_IN_A_ROW * rows_below for height in heights)
    return "".join(_BLOCKS[max(0, min(EIGHTHS_IN_A_ROW, eighths))] * bar_width for eighths in filled)
