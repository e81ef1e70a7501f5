"""Stored tables. Whatever in a table's state refers to a player is a row, and the rest is JSON.

A "note" is one such row of `table_notes`: a struct that has a `player`, with the path of the list that it belongs in.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from wc_net.protocol.values import Stage
from wc_net.storage import games
from wc_net.storage.store import EVENING_SECONDS, Store, Unreadable, dump, reading
from wc_net.storage.table_state import TableState

_Document = dict[str, Any]
# The fields of the state that have a column of their own.
_COLUMNS = ("name", "title", "owner", "named_after", "group", "code")
_QUOTED_COLUMNS = ", ".join(f'"{column}"' for column in _COLUMNS)


def find(store: Store, name: str) -> TableState | None:
    """Load a table by its name, or return None if there is none. Raises Unreadable if it is damaged."""
    for *columns, rest in store.query(f"SELECT {_QUOTED_COLUMNS}, state FROM tables WHERE name = ?", name):
        with reading():
            document = msgspec.json.decode(rest, type=_Document)
            document.update(zip(_COLUMNS, columns, strict=True))
            document["seats"] = _read_seats(store, name)
            for path, player, details in _stored_notes(store, name):
                _list_at(document, path).append({"player": player} | msgspec.json.decode(details))
            return msgspec.convert(document, TableState)
    return None


def save(store: Store, state: TableState) -> None:
    """Insert or update a table. Its seats and notes are rewritten only if they have changed."""
    document = msgspec.to_builtins(state)
    columns = [document.pop(column, None) for column in _COLUMNS]
    seats = document.pop("seats", ())
    notes = list(_take_notes(document))
    row = dict(zip(_COLUMNS, columns, strict=True))
    row.update(stage=state.stage, is_over=state.is_over, state=dump(document), updated=store.clock.date())
    store.upsert("tables", row, key="name")
    _save_seats(store, state.name, seats)
    if notes != _stored_notes(store, state.name):
        store.write("DELETE FROM table_notes WHERE table_name = ?", state.name)
        for note in notes:
            store.write(
                "INSERT INTO table_notes (table_name, path, player, details) VALUES (?, ?, ?, ?)", state.name, *note
            )


def _read_seats(store: Store, name: str) -> list[_Document]:
    """Load a table's seats as dicts, with a placeholder name for anyone who has been erased."""
    rows = store.query("SELECT player, name, details FROM seats WHERE table_name = ? ORDER BY seat", name)
    shown = games.with_stand_in_names([seat_name for _player, seat_name, _details in rows])
    return [
        {"player": player, "name": seat_name} | msgspec.json.decode(details)
        for (player, _stored_name, details), seat_name in zip(rows, shown, strict=True)
    ]


def _save_seats(store: Store, table: str, seats: tuple[_Document, ...]) -> None:
    """Store a table's seats if they have changed, keeping the time of each player's last visit."""
    stored = store.query(
        "SELECT seat, player, name, details, visited FROM seats WHERE table_name = ? ORDER BY seat", table
    )
    visits = {player: visited for _seat, player, _name, _details, visited in stored}
    rows = []
    for index, seat in enumerate(seats):
        player = seat.pop("player", None)
        name = seat.pop("name")
        rows.append((index, player, name, dump(seat), visits.get(player, store.clock.date())))
    if rows != stored:
        store.write("DELETE FROM seats WHERE table_name = ?", table)
        for row in rows:
            store.write("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?)", table, *row)


def _take_notes(document: _Document, prefix: str = "") -> Iterator[tuple[str, str | None, str]]:
    """Remove from the document each list of structs that have a `player`.

    For each struct, yield the path of its list, its player, and its other fields as JSON.
    """
    for key, value in list(document.items()):
        if isinstance(value, dict):
            yield from _take_notes(value, f"{prefix}{key}.")
        elif isinstance(value, tuple) and value and isinstance(value[0], dict) and "player" in value[0]:
            for note in document.pop(key):
                player = note.pop("player")
                yield prefix + key, player, dump(note)


def _stored_notes(store: Store, name: str) -> list[tuple[str, str | None, str]]:
    """Load a table's notes, in the form that `_take_notes` yields."""
    return store.query("SELECT path, player, details FROM table_notes WHERE table_name = ? ORDER BY id", name)


def _list_at(document: _Document, path: str) -> list[_Document]:
    """Return the list at a path such as "game.departures", which is made if it is missing."""
    *parents, key = path.split(".")
    for parent in parents:
        document = document.setdefault(parent, {})
    notes: list[_Document] = document.setdefault(key, [])
    return notes


def drop(store: Store, name: str) -> None:
    """Delete a table and its chat."""
    store.write("DELETE FROM tables WHERE name = ?", name)
    store.write("DELETE FROM chat WHERE room = ?", name)


def rename(store: Store, old: str, new: str, title: str, named_after: str | None) -> None:
    """Rename a table everywhere. An abandoned table that has the new name is dropped."""
    if new != old:
        drop(store, new)
    store.write("UPDATE tables SET name = ?, title = ?, named_after = ? WHERE name = ?", new, title, named_after, old)
    store.write("UPDATE games SET table_name = ?, named_after = ? WHERE table_name = ?", new, named_after, old)
    store.write("UPDATE chat SET room = ? WHERE room = ?", new, old)


def note_visit(store: Store, player: str, table: str) -> None:
    """Record that a player has come to their seat at a table just now."""
    store.write("UPDATE seats SET visited = ? WHERE player = ? AND table_name = ?", store.clock.date(), player, table)


def exists(store: Store, name: str) -> bool:
    return bool(store.query("SELECT 1 FROM tables WHERE name = ?", name))


def is_abandoned(store: Store, name: str) -> bool:
    """Return whether a table is in no group, has no game under way, and has not been used this evening."""
    sql = 'SELECT 1 FROM tables WHERE name = ? AND "group" IS NULL AND stage != ? AND updated < ?'
    return bool(store.query(sql, name, Stage.PLAYING, store.clock.date() - EVENING_SECONDS))


def latest(store: Store, limit: int) -> list[str]:
    """List the names of the tables that changed last, the latest first."""
    return store.column("SELECT name FROM tables ORDER BY updated DESC LIMIT ?", limit)


def unfinished_this_evening(store: Store, limit: int) -> list[str]:
    """List the recently used tables that are waiting or playing, the latest first."""
    sql = "SELECT name FROM tables WHERE updated > ? AND stage != ? ORDER BY updated DESC LIMIT ?"
    return store.column(sql, store.clock.date() - EVENING_SECONDS, Stage.FINISHED, limit)


def of_player(store: Store, player: str) -> list[str]:
    """List the tables at which a player has a seat that can still be played, the one visited last first."""
    sql = """SELECT table_name FROM seats JOIN tables ON tables.name = table_name
             WHERE player = ? AND NOT is_over GROUP BY table_name ORDER BY max(visited) DESC"""
    return store.column(sql, player)


def referring_to(store: Store, player: str) -> list[str]:
    """List the tables whose stored state mentions a player in any way."""
    sql = """SELECT table_name FROM seats WHERE player = ?1 UNION SELECT table_name FROM table_notes WHERE player = ?1
             UNION SELECT name FROM tables WHERE ?1 IN (owner, named_after)"""
    return store.column(sql, player)


def named_after(store: Store, player: str) -> list[str]:
    """List the tables that have a player's name in their titles."""
    return store.column("SELECT name FROM tables WHERE named_after = ?", player)


def in_group(store: Store, group: str) -> dict[str, Stage]:
    """Return the stage of each of a tournament's tables, by name, in the order in which they were made."""
    rows = store.query('SELECT name, stage FROM tables WHERE "group" = ? ORDER BY rowid', group)
    return {name: Stage(stage) for name, stage in rows}


def name_for_code(store: Store, code: str) -> str | None:
    """Return the name of the table that this code leads to."""
    names: list[str] = store.column("SELECT name FROM tables WHERE code = ?1 OR instr(state, ?1)", code)
    for name in names:
        with suppress(Unreadable):
            state = find(store, name)
            if state and code in state.valid_codes:
                return name
    return None


def recent_codes(store: Store, limit: int) -> list[str]:
    """Return the codes of the private tables that were used last."""
    return store.column("SELECT code FROM tables WHERE code IS NOT NULL ORDER BY updated DESC LIMIT ?", limit)


def group_of(store: Store, name: str) -> str | None:
    """Return the name of the tournament that a table is part of, if there is one."""
    groups: list[str | None] = store.column('SELECT "group" FROM tables WHERE name = ?', name)
    return groups[0] if groups else None


def with_a_seat_called(store: Store, name: str) -> list[str]:
    """List the tables at which a seat has exactly this name."""
    return store.column("SELECT table_name FROM seats WHERE name = ?", name)


def players_at(store: Store, name: str) -> set[str]:
    """Return the ids of the people who have seats at a table."""
    return set(store.column("SELECT player FROM seats WHERE table_name = ? AND player IS NOT NULL", name))
