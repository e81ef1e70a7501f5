"""`winners-circle games`."""

import json
from argparse import Namespace
from datetime import datetime
from typing import Any

from wc_net.storage.games import GameRow, every_game
from wc_net.text import inert
from wc_tui.cli import DONE
from wc_tui.cli.folder import data_folder, explained, stores_to_read
from wc_tui.cli.output import write_bytes, write_text
from wc_tui.cli.spreadsheet import csv_bytes
from wc_tui.text.i18n import dollars

_CSV = ("id", "table", "started", "ended", "seat", "name", "money", "winner")


def run(arguments: Namespace) -> int:
    folder = data_folder(arguments)
    with explained():
        games = sorted(
            (game for store in stores_to_read(folder) for game in every_game(store)), key=lambda g: g.started
        )
    if arguments.json:
        write_text(json.dumps([_as_json(game) for game in games]), arguments.output)
    elif arguments.csv:
        write_bytes(csv_bytes([_CSV, *(row for game in games for row in _as_rows(game))]), arguments.output)
    else:
        write_text("\n".join(map(_as_line, games)) or f"No games yet in {folder}.", arguments.output)
    return DONE


def _local(date: float | None) -> str:
    return "" if date is None else f"{datetime.fromtimestamp(date):%Y-%m-%d %H:%M}"


def _exact(date: float | None) -> str | None:
    return None if date is None else datetime.fromtimestamp(date).astimezone().isoformat(timespec="seconds")


def _winners(game: GameRow) -> list[str]:
    return [name for name, money in zip(game.players, game.money, strict=False) if money == max(game.money)]


def _as_json(game: GameRow) -> dict[str, Any]:
    known = {"id": game.id, "players": game.players, "finished": game.finished, "table": game.table}
    dates = {"started": _exact(game.started), "ended": _exact(game.ended)}
    return known | dates | {"money": game.money, "winners": _winners(game)}


def _as_rows(game: GameRow) -> list[tuple[object, ...]]:
    # A spreadsheet would read an id such as 12e4567890 as a number.
    id = "'" + game.id if game.id.replace("e", "", 1).isdecimal() else game.id
    head, winners = (id, game.table, _local(game.started), _local(game.ended)), _winners(game)
    return [
        (*head, seat + 1, name, *((game.money[seat], int(name in winners)) if game.money else ("", "")))
        for seat, name in enumerate(game.players)
    ]


def _as_line(game: GameRow) -> str:
    state = "finished" if game.finished else "unfinished"
    players = [f"{name} {dollars(money)}" for name, money in zip(game.players, game.money, strict=False)]
    won = f"; won by {' and '.join(_winners(game))}" if game.money else ""
    return inert(
        f"{game.id}  {_local(game.started)}  {state:10}  {game.table}: {', '.join(players or game.players)}{won}"
    )
