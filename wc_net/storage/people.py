"""What is stored about a player besides their games: devices, flags and mutes. Merging and erasing are here too.

Every function that writes must be called inside a transaction.
"""

from enum import StrEnum
from typing import NamedTuple

from wc_net.storage.rows import Player
from wc_net.storage.store import Store
from wc_net.text import folded


class Flag(StrEnum):
    """A status that can be set on a player."""

    OPERATOR = "operator"
    MUTED = "muted"
    BANNED = "banned"


BANNED_IDS = f"SELECT player FROM flags WHERE flag = '{Flag.BANNED}'"


class DeviceRow(NamedTuple):
    """A key or a browser that belongs to a player, with when it was added and last seen, and what kind it is."""

    key: str
    added: float | None
    seen: float | None
    description: str | None


def has_flag(store: Store, player: str, flag: Flag) -> bool:
    return bool(store.query("SELECT 1 FROM flags WHERE player = ? AND flag = ?", player, flag))


def set_flag(store: Store, player: str, flag: Flag, on: bool) -> None:
    sql = "INSERT OR IGNORE INTO flags VALUES (?, ?)" if on else "DELETE FROM flags WHERE player = ? AND flag = ?"
    store.write(sql, player, flag)


def flagged(store: Store, flag: Flag) -> list[Player]:
    """List the players who have a flag, in order of name."""
    ids = store.query("SELECT id FROM flags JOIN players ON id = player WHERE flag = ? ORDER BY folded", flag)
    return [player for (id,) in ids if (player := store.player(id))]


def banned(store: Store) -> set[str]:
    """Return the ids of all banned players."""
    return {player for (player,) in store.query(BANNED_IDS)}


def names_of(store: Store, players: list[str]) -> dict[str, str]:
    """Map each of these player ids to its name. An id that has no stored name is left out."""
    marks = ", ".join("?" * len(players))
    return dict(store.query(f"SELECT id, name FROM players WHERE name IS NOT NULL AND id IN ({marks})", *players))


def named(store: Store, name: str) -> list[Player]:
    """List the stored players who have this name. If any of them has a device, only those are listed.

    Only a player with a device holds a name for good, so several without one may have had the same name.
    """
    ids = store.query("SELECT id FROM players WHERE folded = ?", folded(name))
    found = [player for (id,) in ids if (player := store.player(id))]
    return [player for player in found if player.key] or found


def note_presence(store: Store, player: Player, *, here: bool) -> None:
    """Record whether a player is connected, so that the command line can find one who is not stored yet."""
    store.write("DELETE FROM present WHERE id = ?", player.id)
    if here:
        store.write("INSERT INTO present VALUES (?, ?, ?, ?)", player.id, player.name, player.key, player.code)


def clear_presence(store: Store) -> None:
    """Record that nobody is connected."""
    store.write("DELETE FROM present")


def present_named(store: Store, name: str) -> list[Player]:
    """List the connected players who have this name."""
    present = [Player(*row) for row in store.query("SELECT * FROM present")]
    return [player for player in present if folded(player.name) == folded(name)]


def devices(store: Store, player: str) -> list[DeviceRow]:
    """List a player's devices, the oldest first."""
    rows = store.query("SELECT key, added, seen, description FROM devices WHERE player = ? ORDER BY added, key", player)
    return [DeviceRow(*row) for row in rows]


def add_device(store: Store, player: str, key: str) -> None:
    """Make a key one of a player's devices, even if it was someone else's."""
    now = store.clock.date()
    store.write("INSERT OR REPLACE INTO devices VALUES (?, ?, ?, ?, NULL)", key, player, now, now)


def note_device_seen(store: Store, key: str, description: str | None) -> None:
    """Record that a device was used just now, and what kind of browser it is."""
    store.write("UPDATE devices SET seen = ?, description = ? WHERE key = ?", store.clock.date(), description, key)


def drop_device(store: Store, key: str) -> None:
    store.write("DELETE FROM devices WHERE key = ?", key)


def ignored_by(store: Store, player: str) -> dict[str, str]:
    """Return the people whom a player has muted, as a map from id to name."""
    return dict(store.query("SELECT other, name FROM ignores WHERE player = ?", player))


def set_ignored(store: Store, player: str, ignored: dict[str, str]) -> None:
    """Replace the people whom a player has muted, given as a map from id to name."""
    store.write("DELETE FROM ignores WHERE player = ?", player)
    for other, name in ignored.items():
        reserve_id(store, other)
        store.write("INSERT INTO ignores VALUES (?, ?, ?)", player, other, name)


def reserve_id(store: Store, player: str) -> None:
    """Add a nameless row for an id that has none, so that foreign keys can refer to a guest who is not stored."""
    store.write("INSERT OR IGNORE INTO players (id) VALUES (?)", player)


def _references(store: Store) -> list[tuple[str, str]]:
    """List the table and the column of every foreign key to a player."""
    sql = """SELECT tables.name, keys."from" FROM sqlite_master AS tables, pragma_foreign_key_list(tables.name) AS keys
             WHERE tables.type = 'table' AND keys."table" = 'players'"""
    return store.query(sql)


def drop_unused_ids(store: Store) -> None:
    """Delete the nameless rows that nothing refers to."""
    unused = (f"NOT EXISTS (SELECT 1 FROM {table} WHERE {column} = players.id)" for table, column in _references(store))
    store.write(f"DELETE FROM players WHERE folded IS NULL AND {' AND '.join(unused)}")


def merge(store: Store, old: str, new: str) -> None:
    """Move everything of the `old` player's, except their flags, to the `new` one, and delete the old player.

    Of two ratings, the one from more games is kept. Of two results in one game, the worse is. Of two first tries
    at one daily race, the earlier is.
    """
    rated = store.query("SELECT mu, sigma, games, wins FROM ratings WHERE player IN (?, ?) ORDER BY games", old, new)
    if rated:
        mu, sigma, _games, _wins = rated[-1]
        games = sum(games for _mu, _sigma, games, _wins in rated)
        wins = sum(wins for _mu, _sigma, _games, wins in rated)
        store.write("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?)", new, mu, sigma, games, wins)
    store.write(
        """DELETE FROM results WHERE player = ?2
           AND place < (SELECT place FROM results AS other WHERE player = ?1 AND game = results.game)""",
        *(old, new),
    )
    store.write(
        """DELETE FROM daily_tries WHERE player = ?2
           AND began > (SELECT began FROM daily_tries AS other WHERE player = ?1 AND day = daily_tries.day)""",
        *(old, new),
    )
    store.write("DELETE FROM flags WHERE player = ?", old)
    # What would be a duplicate stays with the old player, and is deleted with them.
    for table, column in _references(store):
        store.write(f"UPDATE OR IGNORE {table} SET {column} = ? WHERE {column} = ?", new, old)
    store.write("DELETE FROM ignores WHERE player = ?1 AND other = ?1", new)
    store.write("DELETE FROM present WHERE id = ?", old)
    store.drop_player(old)


def erase(store: Store, player: str) -> None:
    """Delete a player, and all that is theirs alone. What they shared with others refers to a nameless row."""
    store.write("UPDATE seats SET name = NULL WHERE player = ?", player)
    store.write("UPDATE game_seats SET name = NULL WHERE player = ?", player)
    store.write("UPDATE games SET table_name = 'table', named_after = NULL WHERE named_after = ?", player)
    store.write("DELETE FROM present WHERE id = ?", player)
    # The schema says which rows go with a player. Other references are checked only at the commit.
    store.drop_player(player)
    reserve_id(store, player)
