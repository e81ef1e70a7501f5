"""Turning the rows under a header into cards."""

import re
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from wc_core.components import Card
from wc_net import text
from wc_tui.decks import typos
from wc_tui.decks.header import COLUMNS, Header
from wc_tui.decks.rows import MAX_QUOTED, MAX_SPACES, DeckError, Row, parse_number, parse_spaces
from wc_tui.decks.summaries import without_summaries

MIN_CARDS = 21
MAX_CARDS = 500
_MAX_SUMMARY_ROWS = 100
_MAX_NAME = 100
_FORMULA_ERROR = re.compile(r"#(REF!|N/A|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!)")
# The CSV that this program writes has an apostrophe before a name that a spreadsheet would take for a formula.
_ESCAPED_FORMULAS = ("'=", "'+", "'-", "'@")


class EmptyCellError(DeckError):
    """A horse lacks its name or a value."""


def read_cards(header: Header, rows: Iterator[Row]) -> tuple[Card, ...]:
    """Read the horses in these rows. There may be too few for a deck, which `check_card_count` finds."""
    max_rows = MAX_CARDS + _MAX_SUMMARY_ROWS
    filled = list(islice(_filled_rows(header, rows), max_rows + 1))
    horses = without_summaries(header, filled)
    if len(filled) > max_rows or len(horses) > MAX_CARDS:
        raise DeckError(f"it has more than {MAX_CARDS} horses")
    typos.check_extra_cells(header, horses)
    return _with_unique_names([_read_card(header, row) for row in horses])


def check_card_count(cards: tuple[Card, ...]) -> None:
    """Raise DeckError if there are too few cards for three races."""
    if len(cards) < MIN_CARDS:
        raise DeckError(f"it has {len(cards)} horses, and three races need {MIN_CARDS}")


def _filled_rows(header: Header, rows: Iterator[Row]) -> Iterator[Row]:
    """Yield the rows that are not empty, not comments, and not repeats of the header."""
    typos.check_quotes(header.row)
    for row in rows:
        typos.check_quotes(row)
        name, *values = (row.cell(column) for column in header.columns)
        is_comment = (
            name.startswith("#")
            and not _FORMULA_ERROR.fullmatch(name)
            and all(parse_number(value) is None for value in values)
        )
        is_empty = not name and not any(values)
        if not is_empty and not is_comment and not header.is_repeated_by(row):
            yield row


def _read_card(header: Header, row: Row) -> Card:
    """Return the horse in a row, or raise DeckError naming the cell that is wrong."""
    name_column, *value_columns = header.columns
    name = _read_name(row, name_column)
    values = [_read_spaces(row, column, heading) for column, heading in zip(value_columns, COLUMNS[1:], strict=True)]
    return Card(name, *values)


def _read_name(row: Row, column: int) -> str:
    """Return the horse's name in a cell, or raise DeckError."""
    where = f"{row.cell_name(column)} (name)"
    if column in row.dates:
        raise DeckError(f"{where}: it is a date or a time. Format the cell as text, and type the name again")
    typed = row.cell(column)
    if text.ascii_form(typed).startswith(_ESCAPED_FORMULAS):
        typed = typed[1:]
    name = text.clean(typed, _MAX_NAME + 1)
    if _FORMULA_ERROR.fullmatch(name):
        raise DeckError(f"{where}: its formula gives the error {name}")
    if not name:
        raise EmptyCellError(f"{where}: it is empty, and needs a name")
    if len(name) > _MAX_NAME:
        raise DeckError(f"{where}: a name may have at most {_MAX_NAME} characters")
    return name


def _read_spaces(row: Row, column: int, heading: str) -> int:
    """Return how many spaces a cell says that the horse moves, or raise DeckError."""
    cell = row.cell(column)
    if spaces := parse_spaces(cell):
        return spaces
    where = f"{row.cell_name(column)} ({heading})"
    if not cell:
        raise EmptyCellError(f"{where}: it is empty, and needs a whole number from 1 to {MAX_SPACES}")
    raise DeckError(f"{where}: {cell[:MAX_QUOTED]!r} is not a whole number from 1 to {MAX_SPACES}")


def _with_unique_names(cards: list[Card]) -> tuple[Card, ...]:
    """Put a number after each repeat of a name, passing over numbers that the deck already uses."""
    taken = {text.folded(card.name) for card in cards}
    seen: set[str] = set()
    unique = []
    for card in cards:
        name = card.name
        if text.folded(name) in seen:
            name = _with_free_number(name, taken)
            taken.add(text.folded(name))
        seen.add(text.folded(name))
        unique.append(replace(card, name=name))
    return tuple(unique)


def _with_free_number(name: str, taken: set[str]) -> str:
    """Return the name with the lowest number after it, from 2 up, that makes it differ from those taken."""
    number = 2
    while True:
        suffix = f" {number}"
        candidate = name[: _MAX_NAME - len(suffix)].rstrip() + suffix
        if text.folded(candidate) not in taken:
            return candidate
        number += 1
