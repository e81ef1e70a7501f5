"""Finding the row that names a deck's columns."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from wc_core.components import Symbol
from wc_tui.decks.rows import DeckError, NoHeaderError, Row, normalise_heading

COLUMNS = ("name", *(symbol.value for symbol in Symbol))
ROWS_SEARCHED = 50
# Where a header has several of these, the earliest here is the name, since "Horse" may head a column of numbers.
_NAME_HEADINGS = ("name", "horsename", "horse")


@dataclass(frozen=True)
class Header:
    """The row that names a deck's columns."""

    row: Row
    columns: list[int]
    """The index of the column that has each of COLUMNS."""

    def is_repeated_by(self, row: Row) -> bool:
        """Return whether another row has the same headings in the deck's columns."""
        return all(
            normalise_heading(row.cell(column)) == normalise_heading(self.row.cell(column)) for column in self.columns
        )


def find_header(rows: Iterator[Row]) -> Header:
    """Take rows up to and including the header. Raises NoHeaderError if it is not among the first few."""
    # These are the headings that are missing from the row that is most like a header.
    missing = list(COLUMNS)
    is_empty = True
    for row in islice(rows, ROWS_SEARCHED + 1):
        headings = _headings(row)
        absent = [heading for heading in COLUMNS if heading not in headings]
        if not absent:
            return _make_header(row, headings)
        if "".join(COLUMNS) in headings:
            message = f"row {row.number} has all its headings in one cell. Give each heading a column of its own"
            raise NoHeaderError(message, headings_found=1)
        missing = min(missing, absent, key=len)
        if "".join(row.cells).strip():
            is_empty = False
    found = len(COLUMNS) - len(missing)
    if found:
        cause = f"its header has no {' or '.join(missing)}"
    elif is_empty:
        cause = "it is empty"
    else:
        cause = "it has no header"
    raise NoHeaderError(f"{cause}. The first row should be: {','.join(COLUMNS)}", found)


def _headings(row: Row) -> list[str]:
    """List a row's headings, with the one over the names spelled "name"."""
    headings = [normalise_heading(cell) for cell in row.cells]
    name_heading = next((heading for heading in _NAME_HEADINGS if heading in headings), "name")
    return ["name" if each == name_heading else each for each in headings]


def _make_header(row: Row, headings: list[str]) -> Header:
    """Return the header for a row that has every heading. Raises DeckError if one is there twice."""
    for heading in COLUMNS:
        if headings.count(heading) > 1:
            raise DeckError(f"row {row.number} has two columns called {heading}")
    return Header(row, [headings.index(heading) for heading in COLUMNS])
