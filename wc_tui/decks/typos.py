"""Finding the stray quotation marks and separators that would otherwise give valid but wrong horses.

Workbooks are checked too, since a spreadsheet keeps these mistakes when it opens a CSV file that has them.
"""

import re
from statistics import mode

from wc_core.components import Symbol
from wc_tui.decks.header import Header
from wc_tui.decks.rows import MAX_QUOTED, DeckError, Row, parse_number

SEPARATORS = ",;\t|"


def check_quotes(row: Row) -> None:
    """Refuse a row in which an unclosed quotation mark has put other rows into one cell."""
    for column, cell in enumerate(row.cells):
        if "\n" in cell and any(map(_looks_like_a_horse, cell.splitlines())):
            raise DeckError(
                f'{row.cell_name(column)}: a quotation mark (") is left open, '
                "so the lines after it are part of this cell. Remove it, or close it on the same line"
            )


def _looks_like_a_horse(line: str) -> bool:
    """Return whether a line of text has cells for a name and for each symbol's number."""
    cells = re.split(f"[{SEPARATORS}]", line)
    numbers = [cell for cell in cells if parse_number(cell) is not None]
    return len(cells) > len(Symbol) and len(numbers) >= len(Symbol)


def check_extra_cells(header: Header, rows: list[Row]) -> None:
    """Refuse a row in which a stray separator seems to have moved the deck's cells to the right.

    The deck's last cell would then be in the next column, where the header does not expect it.
    """
    if not rows:
        return
    next_column = max(header.columns) + 1
    name_is_last = header.columns[0] == next_column - 1
    header_width = len(header.row.cells)
    usual_width = max(header_width, mode(len(row.cells) for row in rows))
    is_a_real_column = bool(header.row.cell(next_column)) or all(row.cell(next_column) for row in rows)
    for row in rows:
        extra = row.cell(next_column)
        is_too_long = len(row.cells) > usual_width or bool("".join(row.cells[header_width:]).strip())
        if name_is_last:
            # Text after a name is usually a note, unless the header has no room for it.
            is_shifted = bool(extra) and is_too_long
        else:
            is_shifted = parse_number(extra) is not None and (is_too_long or not is_a_real_column)
        if is_shifted:
            raise DeckError(
                f"row {row.number} has an extra cell, which leaves {extra[:MAX_QUOTED]!r} after the deck's columns. "
                "Remove the stray comma or cell, put a name that has a comma in quotation marks, "
                "or give the extra column a heading"
            )
