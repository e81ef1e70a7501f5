"""Reading the horses in a CSV file, whatever its encoding and separator."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from wc_core.components import Card
from wc_net import text_files
from wc_tui.decks import typos
from wc_tui.decks.cards import check_card_count, read_cards
from wc_tui.decks.header import ROWS_SEARCHED, find_header
from wc_tui.decks.rows import DeckError, NoHeaderError, Row, most_helpful_error

_ENCODING_ADVICE = "Give the workbook itself (.xlsx, .ods or .xls), or save it as CSV UTF-8"
# These are what UTF-8's byte order mark becomes in the code pages of Windows consoles: American, Western European,
# Central European, Russian, Windows' own Western one, Simplified and Traditional Chinese, Japanese and Korean.
_GARBLED_BOMS = ("∩╗┐", "´╗┐", "ď╗┐", "я╗┐", "ï»¿", "锘", "嚜", "・ｿ", "癤")
_UNICODE_BOMS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# This finds question marks where no question would have them.
_LOST_CHARACTERS = re.compile(r"\?[?\w]|(^| )\?")
_GARBLED_MESSAGE = (
    "its text was garbled by being read in the wrong encoding, as happens when Windows PowerShell redirects with `>`. "
    "Make it again with `winners-circle deck --output FILE`"
)


def read_csv(data: bytes) -> tuple[Card, ...]:
    """Read a deck from CSV. Refuses a file that gives different horses in different encodings."""
    decks: list[tuple[Card, ...]] = []
    errors: list[DeckError] = []
    header_errors: list[NoHeaderError] = []
    for content in text_files.readings(data):
        try:
            decks.append(_read_text(content))
        except NoHeaderError as header_error:
            header_errors.append(header_error)
        except DeckError as error:
            errors.append(error)
    if not decks and errors:
        raise errors[0]
    if not decks:
        raise _explain_missing_header(data, header_errors)
    for other in decks[1:]:
        _check_same_horses(decks[0], other)
    _check_no_lost_characters(decks[0], has_bom=data.startswith(_UNICODE_BOMS))
    return decks[0]


def _explain_missing_header(data: bytes, header_errors: list[NoHeaderError]) -> DeckError:
    """Return the error for a file in which no encoding or separator gave a header."""
    header_error = most_helpful_error(header_errors)
    if b"\x00" in data and not header_error.headings_found:
        return DeckError(f"it has no header, or is not plain text, since it has NUL bytes. {_ENCODING_ADVICE}")
    return header_error


def _check_same_horses(cards: tuple[Card, ...], others: tuple[Card, ...]) -> None:
    """Raise DeckError if two encodings of one file gave different horses."""
    if cards == others:
        return
    differing = [number for number, (card, other) in enumerate(zip(cards, others, strict=False), 1) if card != other]
    what = f"the name of horse {differing[0]}" if differing else "it"
    raise DeckError(f"its encoding is not Unicode, and {what} can be read in more than one way. {_ENCODING_ADVICE}")


def _check_no_lost_characters(cards: tuple[Card, ...], *, has_bom: bool) -> None:
    """Refuse the marks that a spreadsheet saves in place of characters that its encoding lacks."""
    for card in cards:
        has_lost_characters = not has_bom and _LOST_CHARACTERS.search(card.name)
        if has_lost_characters or "\ufffd" in card.name:
            raise DeckError(
                f"the name {card.name!r} was saved in an encoding that lacks its characters. {_ENCODING_ADVICE}"
            )


def _read_text(content: str) -> tuple[Card, ...]:
    """Read the horses in decoded CSV. Refuses names that were garbled by an earlier, wrong decoding."""
    if not content.startswith(_GARBLED_BOMS):
        return _read_with_any_separator(content)
    try:
        cards = _read_with_any_separator(content)
    except NoHeaderError:
        raise DeckError(_GARBLED_MESSAGE) from None
    # ASCII is the same in every code page, so such names came through unchanged.
    if not all(card.name.isascii() for card in cards):
        raise DeckError(_GARBLED_MESSAGE)
    return cards


def _read_with_any_separator(content: str) -> tuple[Card, ...]:
    """Read the horses with whichever separator gives a header."""
    header_errors = []
    for separator in typos.SEPARATORS:
        rows = _parse_rows(content, separator)
        try:
            header = find_header(rows)
        except NoHeaderError as header_error:
            header_errors.append(header_error)
            continue
        cards = read_cards(header, rows)
        check_card_count(cards)
        return cards
    # A quotation mark in or above the header may have hidden it.
    for row in islice(_parse_rows(content, ","), ROWS_SEARCHED):
        typos.check_quotes(row)
    raise most_helpful_error(header_errors)


def _parse_rows(content: str, separator: str) -> Iterator[Row]:
    """Yield the rows that are not empty."""
    reader = csv.reader(io.StringIO(content, newline=None), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if any(cells):
                yield Row(number, cells)
    except csv.Error:
        raise DeckError(f"row {number + 1} cannot be read. Is a quotation mark left open?") from None
