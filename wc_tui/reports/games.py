"""The list of saved games, as text, JSON or CSV."""

import json
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from wc_net.storage.games import GameRow
from wc_net.text import strip_controls
from wc_tui.files.spreadsheet import csv_bytes
from wc_tui.text.i18n import dollars

_CSV_HEADER = ("id", "table", "started", "ended", "seat", "name", "money", "winner")


def games_text(games: Sequence[GameRow]) -> str:
    """Return one line for each game."""
    return "\n".join(_text_line(game) for game in games)


def games_json(games: Sequence[GameRow]) -> str:
    """Return a JSON list with one object for each game."""
    return json.dumps([_json_object(game) for game in games])


def games_csv(games: Sequence[GameRow]) -> bytes:
    """Return a CSV file with one row for each seat of each game."""
    rows: list[Sequence[object]] = [_CSV_HEADER]
    for game in games:
        rows.extend(_csv_rows(game))
    return csv_bytes(rows)


def _text_line(game: GameRow) -> str:
    """Describe a game in one line: its id, date, table and players, and the result if it has one."""
    state = "finished" if game.finished else "unfinished"
    if game.money:
        players = [f"{name} {dollars(money)}" for name, money in zip(game.players, game.money, strict=False)]
        summary = f"{', '.join(players)}; won by {' and '.join(_winners(game))}"
    else:
        summary = ", ".join(game.players)
    return strip_controls(f"{game.id}  {_local_time(game.started)}  {state:10}  {game.table}: {summary}")


def _json_object(game: GameRow) -> dict[str, Any]:
    return {
        "id": game.id,
        "players": game.players,
        "finished": game.finished,
        "table": game.table,
        "started": _iso_time(game.started),
        "ended": _iso_time(game.ended),
        "money": game.money,
        "winners": _winners(game),
    }


def _csv_rows(game: GameRow) -> list[tuple[object, ...]]:
    """Return a row for each seat. An unfinished game's rows have empty cells for the money and the winner."""
    # A spreadsheet would read an id such as 12e4567890 as a number.
    looks_like_a_number = game.id.replace("e", "", 1).isdecimal()
    game_id = "'" + game.id if looks_like_a_number else game.id
    game_cells = (game_id, game.table, _local_time(game.started), _local_time(game.ended))
    winners = _winners(game)
    rows: list[tuple[object, ...]] = []
    for seat, name in enumerate(game.players):
        result_cells = (game.money[seat], int(name in winners)) if game.money else ("", "")
        rows.append((*game_cells, seat + 1, name, *result_cells))
    return rows


def _winners(game: GameRow) -> list[str]:
    """Return the names of the players with the most money. An unfinished game has none."""
    return [name for name, money in zip(game.players, game.money, strict=False) if money == max(game.money)]


def _local_time(timestamp: float | None) -> str:
    """Format a time to the minute, in this machine's time zone."""
    if timestamp is None:
        return ""
    return f"{datetime.fromtimestamp(timestamp):%Y-%m-%d %H:%M}"


def _iso_time(timestamp: float | None) -> str | None:
    """Format a time as ISO 8601, to the second and with this machine's offset from UTC."""
    if timestamp is None:
        return None
    return datetime.fromtimestamp(timestamp).astimezone().isoformat(timespec="seconds")
