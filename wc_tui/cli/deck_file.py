"""Reading a deck from a spreadsheet's CSV, however it was saved."""

import csv
import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from charset_normalizer import from_bytes

from wc_core.components import Card, Symbol
from wc_net import text
from wc_net.storage.rows import Deck
from wc_tui.cli import BAD_INPUT, CommandError

COLUMNS = ("name", *(symbol.value for symbol in Symbol))
MIN_CARDS, MAX_CARDS = 21, 500
MAX_BYTES = 1 << 20
_MAX_NAME, _MAX_SPACES = 100, 30
_ROWS_ABOVE_THE_HEADER = 50
_SEPARATORS = ",;\t|"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# What spreadsheets save in, in the game's languages and in western Europe.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "gb18030", "cp950"]
# A comma before three digits may be a thousands separator.
_NUMBER = re.compile(r"\+?\d+(\.\d*|,\d{1,2})?([eE][+-]?\d\d?)?")

_Row = tuple[int, list[str]]


class _Fault(Exception):
    pass


def read_deck(path: Path) -> Deck:
    try:
        with path.open("rb") as file:
            content, encoding = _decoded(file.read(MAX_BYTES + 1))
        cards = _cards(content)
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}.", BAD_INPUT) from None
    except _Fault as fault:
        raise CommandError(f"{path}: {fault}.", BAD_INPUT) from None
    if not encoding.startswith("utf") and (doubtful := [card.name for card in cards if not card.name.isascii()]):
        guess = f"{path} is not Unicode, so its encoding is a guess. If {doubtful[0]!r} is wrong, save it as CSV UTF-8."
        print(text.inert(f"winners-circle: {guess}"), file=sys.stderr)
    return Deck(text.clean(path.stem, text.MAX_TITLE) or "deck", cards)


def _decoded(data: bytes) -> tuple[str, str]:
    if len(data) > MAX_BYTES:
        raise _Fault("it is larger than 1 MiB")
    if data.startswith(_WORKBOOKS):
        raise _Fault("it is a workbook. Save it as CSV")
    if (best := from_bytes(data, cp_isolation=_ENCODINGS, threshold=1).best()) is None:
        raise _Fault("it is not text in any usual encoding. Save it as CSV UTF-8")
    return str(best).replace("\ufeff", "").rstrip("\x1a\x00"), best.encoding


def _label(cell: str) -> str:
    """A heading without its case, spacing or a note in brackets."""
    return "".join(filter(str.isalpha, text.folded(cell).partition("(")[0]))


def _rows(content: str, separator: str) -> Iterator[_Row]:
    """Numbered as a spreadsheet numbers them."""
    number = 0
    try:
        for number, row in enumerate(
            csv.reader(io.StringIO(content, None), delimiter=separator, skipinitialspace=True), 1
        ):
            yield number, row
    except csv.Error:
        raise _Fault(f"row {number + 1} cannot be read. Is a quotation mark left open?") from None


def _under_the_header(content: str) -> tuple[list[int], Iterator[_Row]]:
    """The header shows which separator is in use. Returns where each of our columns is, and the rows below."""
    missing = list(COLUMNS)
    for separator in _SEPARATORS:
        rows = _rows(content, separator)
        for number, row in rows:
            labels = list(map(_label, row))
            missing = min(missing, [column for column in COLUMNS if column not in labels], key=len)
            if twice := [column for column in COLUMNS if not missing and labels.count(column) > 1]:
                raise _Fault(f"row {number} has two columns called {twice[0]}")
            if not missing:
                return [labels.index(column) for column in COLUMNS], rows
            if number > _ROWS_ABOVE_THE_HEADER:
                break
    lack = "it has no header" if len(missing) == len(COLUMNS) else f"its header has no {' or '.join(missing)}"
    raise _Fault(f"{lack if content.strip() else 'it is empty'}. The first row should be: {','.join(COLUMNS)}")


def _cards(content: str) -> tuple[Card, ...]:
    places, rows = _under_the_header(content)
    cards: dict[str, tuple[int, Card]] = {}
    for number, row in rows:
        cells = [row[at].strip() if at < len(row) else "" for at in places]
        is_a_remark = cells[0].startswith("#") and not any(map(_NUMBER.fullmatch, cells[1:]))
        if not any(cells) or is_a_remark or tuple(map(_label, cells)) == COLUMNS:
            continue
        where = [f"row {number}, column {_letters(at)} ({column})" for at, column in zip(places, COLUMNS, strict=True)]
        card = Card(_name(cells[0], where[0]), *map(_spaces, cells[1:], where[1:]))
        first, _card = cards.setdefault(text.folded(card.name), (number, card))
        if first != number:
            raise _Fault(f"{where[0]}: {card.name!r} is in row {first} too")
        if len(cards) > MAX_CARDS:
            raise _Fault(f"it has more than {MAX_CARDS} horses")
    if len(cards) < MIN_CARDS:
        raise _Fault(f"it has {len(cards)} horses, and three races need {MIN_CARDS}")
    return tuple(card for _number, card in cards.values())


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _name(cell: str, where: str) -> str:
    name = text.clean(cell, _MAX_NAME + 1)
    if not 0 < len(name) <= _MAX_NAME:
        raise _Fault(f"{where}: a name needs 1 to {_MAX_NAME} characters")
    return name


def _spaces(cell: str, where: str) -> int:
    typed = text.ascii_form(text.inert(cell)).strip(" '")
    number = float(typed.replace(",", ".")) if len(typed) < 40 and _NUMBER.fullmatch(typed) else 0.0
    if not (number.is_integer() and 1 <= number <= _MAX_SPACES):
        found = f"{cell[:40]!r} is not" if cell else "it is empty, and needs"
        raise _Fault(f"{where}: {found} a whole number from 1 to {_MAX_SPACES}")
    return int(number)
