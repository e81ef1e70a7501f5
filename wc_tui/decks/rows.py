"""Numbered rows of text, which both CSV files and workbooks are turned into, and parsing their cells."""

import re
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_uppercase

from wc_net import text

MAX_SPACES = 30
# A comma before three digits may be a thousands separator.
_NUMBER = re.compile(r"\+?\d+(\.\d*|,\d{1,2})?([eE][+-]?\d\d?)?")
_LONGEST_NUMBER = 40
# An error message quotes at most this many characters of a cell.
MAX_QUOTED = 40


class DeckError(ValueError):
    """A deck cannot be used. The message gives the cause, to follow the file's name."""


class NoHeaderError(DeckError):
    """No row has all of a deck's headings, so this sheet, separator or encoding is not the deck's."""

    def __init__(self, message: str, headings_found: int = 0) -> None:
        super().__init__(message)
        self.headings_found = headings_found


def most_helpful_error(errors: list[NoHeaderError]) -> NoHeaderError:
    """Return the error about the row that was most like a header."""
    return max(errors, key=lambda error: error.headings_found)


@dataclass(frozen=True)
class Row:
    """One row of a CSV file or of a sheet."""

    number: int
    """Counted from 1, as a spreadsheet shows it."""
    cells: list[str]
    dates: frozenset[int] = frozenset()
    """The columns in which a workbook has a date or a time."""

    def cell(self, column: int) -> str:
        """Return a cell without the spaces round it. One past the end of the row is empty."""
        return self.cells[column].strip() if column < len(self.cells) else ""

    def cell_name(self, column: int) -> str:
        """Name a cell for a message, as in "row 4, column C"."""
        return f"row {self.number}, column {_column_letters(column)}"


def _column_letters(column: int) -> str:
    """Return a column's name as a spreadsheet shows it: A for 0, Z for 25, and AA for 26."""
    carry, last = divmod(column, len(ascii_uppercase))
    prefix = _column_letters(carry - 1) if carry else ""
    return prefix + ascii_uppercase[last]


@lru_cache(maxsize=4096)
def normalise_heading(cell: str) -> str:
    """Return a heading's letters, without their case or a note in brackets."""
    before_note = text.folded(cell).partition("(")[0]
    return "".join(filter(str.isalpha, before_note))


@lru_cache(maxsize=4096)
def parse_number(cell: str) -> float | None:
    """Return the number in a cell, whether it is written 3, 3.0, 3,00, 3E+00 or in full-width digits."""
    typed = text.ascii_form(text.strip_controls(cell)).strip(" '")
    if len(typed) >= _LONGEST_NUMBER or not _NUMBER.fullmatch(typed):
        return None
    return float(typed.replace(",", "."))


def parse_spaces(cell: str) -> int | None:
    """Return the number in a cell, if it is a number of spaces that a card can have."""
    number = parse_number(cell)
    if number is None or not number.is_integer() or not 1 <= number <= MAX_SPACES:
        return None
    return int(number)
