"""Making CSV that a spreadsheet opens rightly."""

import csv
import io
from collections.abc import Iterable

from wc_net.text import ascii_form, inert

_FORMULAS = ("=", "+", "-", "@")


def _as_text(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    words = inert(cell)
    return "'" + words if ascii_form(words).lstrip().startswith(_FORMULAS) else words


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    written = io.StringIO()
    csv.writer(written).writerows([_as_text(cell) for cell in row] for row in rows)
    # Without the byte order mark, Excel reads it in the machine's own encoding.
    return written.getvalue().encode("utf-8-sig")
