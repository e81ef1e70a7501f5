"""What is stored about a person besides their games: devices, what an operator has made of them, and whom they ignore.

As in `Store`, whatever writes is called inside a transaction.
"""

from enum import StrEnum
from typing import NamedTuple

from wc_core.record import Record
from wc_net.storage.rows import Player
from wc_net.storage.store import Store, Unreadable, dump
from wc_net.text import folded, unique


class Flag(StrEnum):
    OPERATOR = "operator"
    MUTED = "muted"
    BANNED = "banned"


BANNED_IDS = f"SELECT player FROM flags WHERE flag = '{Flag.BANNED}'"


class Device(NamedTuple):
    key: str
    added: float | None
    seen: float | None


def has_flag(store: Store, player: str, flag: Flag) -> bool:
    return bool(store.query("SELECT 1 FROM flags WHERE player = ? AND flag = ?", player, flag))


def set_flag(store: Store, player: str, flag: Flag, on: bool) -> None:
    sql = "INSERT OR IGNORE INTO flags VALUES (?, ?)" if on else "DELETE FROM flags WHERE player = ? AND flag = ?"
    store.write(sql, player, flag)


def flagged(store: Store, flag: Flag) -> list[Player]:
    ids = store.query("SELECT id FROM flags JOIN players ON id = player WHERE flag = ? ORDER BY folded", flag)
    return [player for (id,) in ids if (player := store.player(id))]


def banned(store: Store) -> set[str]:
    return {player for (player,) in store.query(BANNED_IDS)}


def names_of(store: Store, players: list[str]) -> dict[str, str]:
    return dict(store.query(f"SELECT id, name FROM players WHERE id IN ({', '.join('?' * len(players))})", *players))


def named(store: Store, name: str) -> list[Player]:
    """Only one with a device holds a name for good, so others may have had it too. That one is then meant."""
    ids = store.query("SELECT id FROM players WHERE folded = ?", folded(name))
    found = [player for (id,) in ids if (player := store.player(id))]
    return [player for player in found if player.key] or found


def note_presence(store: Store, player: Player, *, here: bool) -> None:
    """So that the command line can name someone who is here, and is not stored yet."""
    store.write("DELETE FROM present WHERE id = ?", player.id)
    if here:
        store.write("INSERT INTO present VALUES (?, ?, ?, ?)", player.id, player.name, player.key, player.code)


def clear_presence(store: Store) -> None:
    store.write("DELETE FROM present")


def present_named(store: Store, name: str) -> list[Player]:
    return [Player(*row) for row in store.query("SELECT * FROM present") if folded(row[1]) == folded(name)]


def devices(store: Store, player: str) -> list[Device]:
    rows = store.query("SELECT key, added, seen FROM devices WHERE player = ? ORDER BY added, key", player)
    return [Device(*row) for row in rows]


def add_device(store: Store, player: str, key: str) -> None:
    store.write(
        "INSERT OR REPLACE INTO devices VALUES (?, ?, ?, ?)", key, player, store.clock.date(), store.clock.date()
    )


def note_device_seen(store: Store, key: str) -> None:
    store.write("UPDATE devices SET seen = ? WHERE key = ?", store.clock.date(), key)


def drop_device(store: Store, key: str) -> None:
    store.write("DELETE FROM devices WHERE key = ?", key)


def ignored_by(store: Store, player: str) -> dict[str, str]:
    """Their names, by their ids."""
    return dict(store.query("SELECT other, name FROM ignores WHERE player = ?", player))


def set_ignored(store: Store, player: str, ignored: dict[str, str]) -> None:
    store.write("DELETE FROM ignores WHERE player = ?", player)
    for other, name in ignored.items():
        store.write("INSERT INTO ignores VALUES (?, ?, ?)", player, other, name)


def merge(store: Store, old: str, new: str) -> None:
    """All that was one player's becomes another's. Of two ratings, the one from more games is kept."""
    rated = store.query("SELECT mu, sigma, games, wins FROM ratings WHERE player IN (?, ?) ORDER BY games", old, new)
    if rated:
        totals = sum(row[2] for row in rated), sum(row[3] for row in rated)
        store.write("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?)", new, *rated[-1][:2], *totals)
    store.write(
        "DELETE FROM results WHERE player = ? AND game IN (SELECT game FROM results WHERE player = ?)", old, new
    )
    for table in ("results", "devices", "flags", "ignores", "chat", "titles"):
        store.write(f"UPDATE OR IGNORE {table} SET player = ? WHERE player = ?", new, old)
    store.write("UPDATE OR IGNORE ignores SET other = ? WHERE other = ?", new, old)
    _forget(store, old)


def erase(store: Store, player: str) -> None:
    """Their rivals keep their own games, in which this player's seat no longer has a name."""
    for game, seat in store.query("SELECT game, seat FROM results WHERE player = ?", player):
        try:
            record = store.record(game)
        except Unreadable:
            continue
        # If they left early, the name in that seat is someone else's.
        if record and not store.query("SELECT 1 FROM results WHERE player = ? AND game = ? AND early", player, game):
            names = list(record.players)
            names[seat] = unique(f"Player {seat + 1}", names.__contains__)
            store.write("UPDATE games SET players = ? WHERE id = ?", dump(names), game)
            store.save_record(game, Record(tuple(names), record.game))
    _forget(store, player)


def _forget(store: Store, player: str) -> None:
    for table in ("results", "ratings", "devices", "flags", "ignores", "chat", "titles"):
        store.write(f"DELETE FROM {table} WHERE player = ?", player)
    store.write("DELETE FROM ignores WHERE other = ?", player)
    store.write("DELETE FROM present WHERE id = ?", player)
    store.drop_player(player)
