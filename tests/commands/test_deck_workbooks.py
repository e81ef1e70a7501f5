"""A deck in an .xlsx, .ods or .xls workbook."""

import datetime
import struct
import sys

import openpyxl
import pytest
import xlwt
from msgspec.structs import astuple
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

from wc_core.components import CARDS
from wc_tui.decks import workbook
from wc_tui.decks.files import read_deck
from wc_tui.decks.rows import DeckError

HEADER = ["name", "head", "helmet", "saddle", "horseshoe"]
USUAL = [HEADER, *(list(astuple(card)) for card in CARDS)]
NOTES = [["Bring snacks"]]

needs_memory_limit = pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits the reader's memory")


def xlsx_of(sheets):
    """Return an .xlsx workbook. `sheets` maps each sheet's name to its rows."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def xls_of(sheets):
    """Return an .xls workbook. `sheets` maps each sheet's name to its rows."""
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for number, row in enumerate(rows):
            for column, value in enumerate(row):
                sheet.write(number, column, value)
    return book


def ods_cell(value, **attributes):
    """Return an .ods cell that holds a number or some text."""
    if isinstance(value, int):
        return TableCell(valuetype="float", value=value, **attributes)
    cell = TableCell(valuetype="string", **attributes)
    cell.addElement(P(text=value))
    return cell


def ods_of(sheets):
    """Return an .ods workbook. `sheets` maps each sheet's name to its rows."""
    book = OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        sheet = Table(name=name)
        for values in rows:
            row = TableRow()
            for value in values:
                row.addElement(ods_cell(value))
            sheet.addElement(row)
        book.spreadsheet.addElement(sheet)
    return book


every_format = pytest.mark.parametrize("book_of", [xlsx_of, xls_of, ods_of], ids=["xlsx", "xls", "ods"])


@pytest.fixture
def path(tmp_path):
    """Provide a path whose extension names no format, since a workbook is recognised by its content."""
    return tmp_path / "ours.deck"


def read_cards(path, book):
    """Save a workbook, and return the cards that are read from it."""
    book.save(str(path))
    return read_deck(path).cards


def with_horse(*row):
    """Return an .xlsx workbook of the usual deck, with this row after it."""
    return xlsx_of({"Horses": [*USUAL, row]})


@every_format
def test_the_horses_are_read_from_whichever_sheet_has_them(path, book_of):
    horses = [["Our horses"], *USUAL, ["赤兔", 5, 5, 5, 5], ["Average", 4, 6, 6, 6]]
    cards = read_cards(path, book_of({"Notes": NOTES, "Template": [HEADER], "Horses": horses}))
    assert [list(astuple(card)) for card in cards] == horses[2:-1]


@every_format
def test_a_fault_is_placed_as_the_spreadsheet_shows_it(path, book_of):
    rows = [[""], [""], *(["", *row] for row in [*USUAL, ["Zed", 5, 31, 5, 5]])]
    with pytest.raises(DeckError, match=r"sheet 'Horses': row 32, column D \(helmet\): '31' is not"):
        read_cards(path, book_of({"Horses": rows}))


def test_sheets_with_different_horses_are_refused_by_name(path):
    with pytest.raises(DeckError, match="the sheets 'Old', 'New' have different horses"):
        read_cards(path, xlsx_of({"Old": USUAL, "New": USUAL[:-1]}))


def test_sheets_with_the_same_horses_are_one_deck(path):
    assert read_cards(path, xlsx_of({"Horses": USUAL, "Copy": USUAL})) == CARDS


def test_a_hidden_sheet_is_ignored(path):
    book = xlsx_of({"Horses": USUAL, "Old": USUAL[:-1]})
    book["Old"].sheet_state = "hidden"
    assert read_cards(path, book) == CARDS


def test_the_sheet_nearest_to_a_deck_is_the_one_reported(path):
    with pytest.raises(DeckError, match="sheet 'Horses': its header has no horseshoe"):
        read_cards(path, xlsx_of({"Notes": NOTES, "Horses": [row[:-1] for row in USUAL]}))


def test_a_number_as_a_name_has_no_decimal_point(path):
    assert read_cards(path, xls_of({"Horses": [*USUAL, [5.0, 5, 5, 5, 5]]}))[-1].name == "5"


def test_a_value_is_read_as_the_spreadsheet_shows_it(path):
    assert read_cards(path, xls_of({"Horses": [*USUAL, ["Zed", 0.1 * 3 * 10, 5, 5, 5]]}))[-1].head == 3


def test_a_date_as_a_name_is_refused(path):
    with pytest.raises(DeckError, match=r"row 30, column A \(name\): it is a date"):
        read_cards(path, with_horse(datetime.date(2024, 5, 1), 5, 5, 5, 5))


def test_a_formula_with_no_saved_value_is_explained(path):
    with pytest.raises(DeckError, match=r"row 30, column E .* formula, that has no saved value"):
        read_cards(path, with_horse("Zed", 5, 5, 5, "=30-3*B30-C30-D30"))


def test_a_row_shifted_by_a_stray_comma_is_refused(path):
    with pytest.raises(DeckError, match="row 30 has an extra cell"):
        read_cards(path, with_horse("Zed", 2, 5, 5, 5, 5))


@every_format
def test_a_damaged_workbook_is_refused(path, book_of):
    book_of({"Horses": USUAL}).save(str(path))
    path.write_bytes(path.read_bytes()[:1000])
    with pytest.raises(DeckError, match="it is damaged"):
        read_deck(path)


def test_a_workbook_with_a_password_is_refused(path):
    xls_of({"Horses": USUAL}).save(str(path))
    # An .xls is marked as encrypted by a FILEPASS record, which takes the place of the INTERFACEHDR record here.
    interface_header = struct.pack("<HHH", 0x00E1, 2, 1200)
    file_pass = struct.pack("<HHH", 0x002F, 2, 1)
    path.write_bytes(path.read_bytes().replace(interface_header, file_pass))
    with pytest.raises(DeckError, match="protected by a password"):
        read_deck(path)


@needs_memory_limit
@pytest.mark.parametrize("cell", ["E1048576", "CV500000", "XFD1048576"])
def test_one_distant_cell_is_refused(path, cell):
    book = xlsx_of({"Horses": USUAL})
    book["Horses"][cell] = 1
    with pytest.raises(DeckError, match="too large to read"):
        read_cards(path, book)


def test_a_cell_repeated_billions_of_times_is_refused(path):
    book = ods_of({"Horses": USUAL})
    row = TableRow(numberrowsrepeated=1_000_000)
    row.addElement(ods_cell(1, numbercolumnsrepeated=16_000))
    book.spreadsheet.firstChild.addElement(row)
    with pytest.raises(DeckError, match="too large to read"):
        read_cards(path, book)


def test_a_workbook_that_takes_too_long_is_refused(path, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_SECONDS", 0)
    with pytest.raises(DeckError, match="too large to read"):
        read_cards(path, xlsx_of({"Horses": USUAL}))


def test_the_library_is_loaded_only_in_the_child_process(path):
    read_cards(path, xlsx_of({"Horses": USUAL}))
    assert "python_calamine" not in sys.modules
