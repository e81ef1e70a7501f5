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
from wc_net.storage.store import Store, Unreadable
from wc_net.storage.tournaments import HeadingRow
from wc_tui.cli import BAD_INPUT, DONE, CommandError
from wc_tui.cli.folder import data_folder, explained, stores_to_read
from wc_tui.cli.output import write_bytes, write_text
from wc_tui.cli.spreadsheet import csv_bytes
from wc_tui.text.i18n import dollars
from wc_tui.text.profile import day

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
            stored = tournaments.headings(store)
            if meant := _meant(stored, arguments.tournament):
                return _tournament(store, meant)
            known += (f"{each.name} ({day(each.changed)})" for each in stored)
    if not arguments.tournament:
        return "Season 1", ()
    others = f" The latest are: {', '.join(known[:10])}." if known else ""
    raise CommandError(f"there is no tournament {arguments.tournament!r} in {data_folder(arguments)}.{others}")


def _season(store: Store, number: int) -> Table:
    if number > seasons.count(store):
        raise CommandError(f"there is no season {number}. The present one is season {seasons.count(store)}.")
    season = boards.season(store, number, listed=None)
    return f"Season {season.number}" + (f": {season.title}" if season.title else ""), season.standings


def _meant(stored: list[HeadingRow], typed: str) -> HeadingRow | None:
    """Find the tournament with exactly this name, or else the latest with this title."""
    wanted = text.slug(typed)
    matches = [
        *(each for each in stored if each.name == typed),
        *(each for each in stored if text.slug(each.title) == wanted),
        *(each for each in stored if each.name == wanted),
    ]
    return matches[0] if matches else None


def _tournament(store: Store, heading: HeadingRow) -> Table:
    state = tournaments.find(store, heading.name)
    if state is None:
        raise Unreadable(f"tournament {heading.name} has gone")
    progress = "final standings" if state.stage is Stage.FINISHED else f"round {len(state.drawn)} of {state.rounds}"
    if state.stage is Stage.FINISHED and not state.drawn:
        progress = "ended before any round was played"
    rows = placings(store, state, names(store, state))
    return f"{state.title} ({state.name}, {day(heading.changed)}): {progress}", list(rows.values())
