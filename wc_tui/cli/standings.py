"""`winners-circle standings`."""

import json
from argparse import Namespace
from collections.abc import Sequence

from rich.cells import set_cell_size

from wc_net import text
from wc_net.host import boards
from wc_net.host.tournament.standings import names, placings
from wc_net.protocol.tournaments import Placing
from wc_net.protocol.values import Stage
from wc_net.storage import seasons, tournaments
from wc_net.storage.store import Store
from wc_tui.cli import BAD_INPUT, DONE, CommandError
from wc_tui.cli.folder import data_folder, explained, stores_to_read
from wc_tui.cli.output import write_bytes, write_text
from wc_tui.cli.spreadsheet import csv_bytes
from wc_tui.text.i18n import dollars

_COLUMNS = ("name", "place", "points", "money", "games")
_NAME_WIDTH = 2 * text.MAX_NAME

Table = tuple[str, Sequence[Placing]]


def run(arguments: Namespace) -> int:
    if arguments.tournament and arguments.season:
        raise CommandError("give a tournament or --season, and not both.", BAD_INPUT)
    heading, standings = _read(arguments)
    rows = [[getattr(each, column) for column in _COLUMNS] for each in standings]
    if arguments.json:
        write_text(json.dumps([dict(zip(_COLUMNS, row, strict=True)) for row in rows]), arguments.output)
    elif arguments.csv:
        rounded = [[round(cell, 2) if isinstance(cell, float) else cell for cell in row] for row in rows]
        write_bytes(csv_bytes([_COLUMNS, *rounded]), arguments.output)
    else:
        write_text(_as_text(heading, standings), arguments.output)
    return DONE


def _as_text(heading: str, standings: Sequence[Placing]) -> str:
    lines = [text.inert(heading)]
    lines.append(f"Place  {'Name':{_NAME_WIDTH}} Points     Money  Games" if standings else "No games yet.")
    for each in standings:
        name = set_cell_size(text.inert(each.name), _NAME_WIDTH)
        lines.append(f"{each.place:5}  {name}{each.points:7.1f}{dollars(each.money):>10}{each.games:7}")
    return "\n".join(lines)


def _read(arguments: Namespace) -> Table:
    """A host's, and failing that `play`'s."""
    known: list[str] = []
    with explained():
        for store in stores_to_read(data_folder(arguments)):
            if not arguments.tournament:
                return _season(store, arguments.season or 0)
            if table := _tournament(store, text.slug(arguments.tournament)):
                return table
            known += tournaments.last_changed(store)
    if not arguments.tournament:
        return "Season 1", ()
    others = f" The latest are: {', '.join(known[:10])}." if known else ""
    raise CommandError(f"there is no tournament {arguments.tournament!r} in {data_folder(arguments)}.{others}")


def _season(store: Store, number: int) -> Table:
    if number > seasons.count(store):
        raise CommandError(f"there is no season {number}. The present one is season {seasons.count(store)}.")
    season = boards.season(store, number, listed=None)
    return f"Season {season.number}" + (f": {season.title}" if season.title else ""), season.standings


def _tournament(store: Store, name: str) -> Table | None:
    if (state := tournaments.find(store, name)) is None:
        return None
    progress = "final standings" if state.stage is Stage.FINISHED else f"round {len(state.drawn)} of {state.rounds}"
    if state.stage is Stage.FINISHED and not state.drawn:
        progress = "ended before any round was played"
    return f"{state.title}: {progress}", list(placings(store, state, names(store, state)).values())
