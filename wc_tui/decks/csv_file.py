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
from wc_tui.decks.cards import check_enough, read_cards
from wc_tui.decks.header import ROWS_SEARCHED, find_header
from wc_tui.decks.rows import DeckError, NoHeaderError, Row, nearest_miss

_REMEDY = "Give the workbook itself (.xlsx, .ods or .xls), or save it as CSV UTF-8"
# What UTF-8's byte order mark becomes in the code pages of Windows consoles: American, Western European,
# Central European, Russian, Windows' own Western one, Simplified and Traditional Chinese, Japanese and Korean.
_GARBLED_MARKS = ("∩╗┐", "´╗┐", "ď╗┐", "я╗┐", "ï»¿", "锘", "嚜", "・ｿ", "癤")
_UNICODE_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Question marks where no question would have them.
_LOST_CHARACTERS = re.compile(r"\?[?\w]|(^| )\?")
_GARBLED = (
    "its text was garbled by being read in the wrong encoding, as happens when Windows PowerShell redirects with `>`. "
    "Make it again with `winners-circle deck --output FILE`"
)


def read_csv(data: bytes) -> tuple[Card, ...]:
    """Read a deck from CSV. Refuses a file that gives different horses in different encodings."""
    decks: list[tuple[Card, ...]] = []
    errors: list[DeckError] = []
    misses: list[NoHeaderError] = []
    for content in text_files.readings(data):
        try:
            decks.append(_read_text(content))
        except NoHeaderError as miss:
            misses.append(miss)
        except DeckError as error:
            errors.append(error)
    if not decks:
        raise errors[0] if errors else _no_header(data, misses)
    for other in decks[1:]:
        _check_same(decks[0], other)
    _check_nothing_lost(decks[0], is_marked_unicode=data.startswith(_UNICODE_MARKS))
    return decks[0]


def _no_header(data: bytes, misses: list[NoHeaderError]) -> DeckError:
    miss = nearest_miss(misses)
    if b"\x00" in data and not miss.headings_found:
        return DeckError(f"it has no header, or is not plain text, since it has NUL bytes. {_REMEDY}")
    return miss


def _check_same(cards: tuple[Card, ...], others: tuple[Card, ...]) -> None:
    if cards == others:
        return
    differing = [number for number, (card, other) in enumerate(zip(cards, others, strict=False), 1) if card != other]
    what = f"the name of horse {differing[0]}" if differing else "it"
    raise DeckError(f"its encoding is not Unicode, and {what} can be read in more than one way. {_REMEDY}")


def _check_nothing_lost(cards: tuple[Card, ...], *, is_marked_unicode: bool) -> None:
    """Refuse the marks that a spreadsheet saves in place of characters that its encoding lacks."""
    for card in cards:
        has_lost_characters = not is_marked_unicode and _LOST_CHARACTERS.search(card.name)
        if has_lost_characters or "\ufffd" in card.name:
            raise DeckError(f"the name {card.name!r} was saved in an encoding that lacks its characters. {_REMEDY}")


def _read_text(content: str) -> tuple[Card, ...]:
    if not content.startswith(_GARBLED_MARKS):
        return _read_with_any_separator(content)
    try:
        cards = _read_with_any_separator(content)
    except NoHeaderError:
        raise DeckError(_GARBLED) from None
    # ASCII is the same in every code page, so such names came through unchanged.
    if not all(card.name.isascii() for card in cards):
        raise DeckError(_GARBLED)
    return cards


def _read_with_any_separator(content: str) -> tuple[Card, ...]:
    """Read the horses with whichever separator gives a header."""
    misses = []
    for separator in typos.SEPARATORS:
        rows = _rows(content, separator)
        try:
            header = find_header(rows)
        except NoHeaderError as miss:
            misses.append(miss)
            continue
        cards = read_cards(header, rows)
        check_enough(cards)
        return cards
    # A quotation mark in or above the header may have hidden it.
    for row in islice(_rows(content, ","), ROWS_SEARCHED):
        typos.check_quotes(row)
    raise nearest_miss(misses)


def _rows(content: str, separator: str) -> Iterator[Row]:
    """Yield the rows that are not empty."""
    reader = csv.reader(io.StringIO(content, newline=None), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if any(cells):
                yield Row(number, cells)
    except csv.Error:
        raise DeckError(f"row {number + 1} cannot be read. Is a quotation mark left open?") from None
