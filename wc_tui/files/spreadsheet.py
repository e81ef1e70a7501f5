"""Making CSV that a spreadsheet opens correctly and safely."""

import csv
import io
from collections.abc import Iterable

from wc_net.text import ascii_form, strip_controls

_FORMULA_PREFIXES = ("=", "+", "-", "@")


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """Return the content of a CSV file that has these rows."""
    output = io.StringIO()
    writer = csv.writer(output)
    for row in rows:
        writer.writerow([_escape_cell(cell) for cell in row])
    # Without the byte order mark, Excel reads the file in the machine's own encoding.
    return output.getvalue().encode("utf-8-sig")


def _escape_cell(cell: object) -> object:
    """Remove control characters from text, and put an apostrophe before any that would be run as a formula."""
    if not isinstance(cell, str):
        return cell
    text = strip_controls(cell)
    if ascii_form(text).lstrip().startswith(_FORMULA_PREFIXES):
        return "'" + text
    return text
