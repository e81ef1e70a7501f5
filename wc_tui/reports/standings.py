"""The standings of a season or a tournament, as text, JSON or CSV."""

import json
from collections.abc import Sequence

from rich.cells import set_cell_size

from wc_net import text
from wc_net.protocol.tournaments import Placing
from wc_tui.files.spreadsheet import csv_bytes
from wc_tui.text.i18n import dollars
from wc_tui.text.tournament import CORRECTED_MARK

_COLUMNS = ("name", "place", "points", "money", "games")
# Each character of a Chinese name takes two cells.
_NAME_WIDTH = 2 * text.MAX_NAME


def standings_text(title: str, standings: Sequence[Placing], notes: Sequence[str] = ()) -> str:
    """Return the title, under it a table with one line for each player, and then any notes."""
    header = f"Place  {'Name':{_NAME_WIDTH}} Points     Money  Games" if standings else "No games yet."
    lines = [text.strip_controls(title), header]
    for row in standings:
        name = set_cell_size(text.strip_controls(row.name), _NAME_WIDTH)
        mark = f" {CORRECTED_MARK}" if row.corrected else ""
        lines.append(f"{row.place:5}  {name}{row.points:7.1f}{dollars(row.money):>10}{row.games:7}{mark}")
    return "\n".join([*lines, *map(text.strip_controls, notes)])


def standings_json(standings: Sequence[Placing]) -> str:
    """Return a JSON list with one object for each player."""
    return json.dumps([{column: getattr(row, column) for column in _COLUMNS} for row in standings])


def standings_csv(standings: Sequence[Placing]) -> bytes:
    """Return a CSV file with one row for each player. Fractions are rounded to two decimal places."""
    rows: list[Sequence[object]] = [_COLUMNS]
    for row in standings:
        cells = [getattr(row, column) for column in _COLUMNS]
        rows.append([round(cell, 2) if isinstance(cell, float) else cell for cell in cells])
    return csv_bytes(rows)
