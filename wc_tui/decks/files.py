"""Reading a deck's file, whether it is CSV or a workbook."""

from pathlib import Path

from wc_net import text, text_files
from wc_net.storage.rows import Deck
from wc_tui.decks.csv_file import read_csv
from wc_tui.decks.workbook import is_workbook, read_workbook


def read_deck(path: Path) -> Deck:
    """Read a workbook or a CSV file, told apart by content. Raises OSError, or ValueError with the cause."""
    data = text_files.read_small_file(path)
    cards = read_workbook(data) if is_workbook(data) else read_csv(data)
    return Deck(text.clean(path.stem, text.MAX_TITLE) or "deck", cards)
