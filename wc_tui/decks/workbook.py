"""Reading the horses in an .xlsx, .ods or .xls workbook, from whichever sheet has them."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import msgspec

from wc_core.components import Card
from wc_tui.decks.cards import EmptyCellError, check_card_count, read_cards
from wc_tui.decks.header import find_header
from wc_tui.decks.rows import DeckError, NoHeaderError, Row, most_helpful_error

MAX_SECONDS = 10
_READER_SCRIPT = Path(__file__).with_name("workbook_process.py")
# These bytes begin a zip file (.xlsx and .ods), and a compound file (.xls, and .xlsx with a password).
_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FAILURE_TEXTS = {
    "damaged": "it is damaged, or is not an .xlsx, .ods or .xls workbook. Save it again as one of those",
    "password": "it is protected by a password. Save a copy without one",
    "too-large": "it is too large to read, perhaps because of one distant cell. Copy the horses to a new workbook",
    "no-room": "there is no room for a copy of it in the folder for temporary files",
}
# Python exits with this status after an exception, such as for a library that is not installed.
_EXCEPTION_STATUS = 1
_UNSAVED_FORMULA = "If it has a formula, that has no saved value: open the workbook in a spreadsheet, and save it again"


class _Sheet(msgspec.Struct):
    """One visible sheet, as the child process reports it."""

    name: str
    rows: list[Row]


def is_workbook(data: bytes) -> bool:
    """Return whether a file's first bytes are those of a workbook."""
    return data.startswith(_SIGNATURES)


def read_workbook(data: bytes) -> tuple[Card, ...]:
    """Read a deck from a workbook. Hidden sheets are ignored, and the others must not have different horses."""
    decks: dict[str, tuple[Card, ...]] = {}
    header_errors: list[NoHeaderError] = []
    for sheet in _visible_sheets(data):
        try:
            decks[sheet.name] = _read_sheet(sheet)
        except NoHeaderError as header_error:
            if sheet.rows:
                header_errors.append(
                    NoHeaderError(f"sheet {sheet.name!r}: {header_error}", header_error.headings_found)
                )
        except EmptyCellError as error:
            raise DeckError(f"sheet {sheet.name!r}: {error}. {_UNSAVED_FORMULA}") from None
        except DeckError as error:
            raise DeckError(f"sheet {sheet.name!r}: {error}") from None
    if not decks and header_errors:
        raise most_helpful_error(header_errors)
    if not decks:
        raise DeckError("its visible sheets are empty")
    # A sheet with only a header is a template.
    with_horses = {name: cards for name, cards in decks.items() if cards}
    if len(set(with_horses.values())) > 1:
        names = ", ".join(map(repr, with_horses))
        raise DeckError(f"the sheets {names} have different horses. Hide or delete all but one")
    cards = next(iter(with_horses.values()), ())
    check_card_count(cards)
    return cards


def _read_sheet(sheet: _Sheet) -> tuple[Card, ...]:
    """Read the horses on one sheet. Raises NoHeaderError if it is not a deck's sheet."""
    rows = iter(sheet.rows)
    header = find_header(rows)
    return read_cards(header, rows)


def _visible_sheets(data: bytes) -> list[_Sheet]:
    """Read the sheets in a child process, whose memory and time are limited."""
    # The library can hang if it is asked for a backtrace when memory has run out.
    environment = os.environ | {"RUST_BACKTRACE": "0"}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        # -P keeps this package's folder off the child's import path.
        command = [sys.executable, "-P", str(_READER_SCRIPT), folder]
        try:
            child = subprocess.run(command, input=data, capture_output=True, env=environment, timeout=MAX_SECONDS)
        except subprocess.TimeoutExpired:
            raise DeckError(_FAILURE_TEXTS["too-large"]) from None
    if child.returncode == _EXCEPTION_STATUS:
        cause = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise DeckError(f"the workbook reader failed ({cause}). Save it as CSV UTF-8")
    if child.returncode != 0:
        raise DeckError(_FAILURE_TEXTS["too-large"])
    reply: list[_Sheet] | str = msgspec.json.decode(child.stdout, type=list[_Sheet] | str)
    if isinstance(reply, str):
        raise DeckError(_FAILURE_TEXTS[reply])
    return reply
