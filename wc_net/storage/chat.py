"""The latest lines said in each room. A room is a table's name, or "" for the lobby."""

from contextlib import suppress

import msgspec

from wc_net.protocol.messages import Chat
from wc_net.storage.store import Store, dump

KEPT = 30


def save(store: Store, room: str, player: str, line: Chat) -> None:
    store.write("INSERT INTO chat (room, player, line) VALUES (?, ?, ?)", room, player, dump(line))
    latest = "SELECT id FROM chat WHERE room = ? ORDER BY id DESC LIMIT ?"
    store.write(f"DELETE FROM chat WHERE room = ? AND id NOT IN ({latest})", room, room, KEPT)


def _lines(store: Store, condition: str, value: str) -> list[tuple[str, Chat]]:
    lines = []
    for player, line in store.query(f"SELECT player, line FROM chat WHERE {condition} = ? ORDER BY id", value):
        with suppress(msgspec.DecodeError):
            lines.append((player, msgspec.json.decode(line, type=Chat)))
    return lines


def recent(store: Store, room: str) -> list[tuple[str, Chat]]:
    """Each with who said it."""
    return _lines(store, "room", room)


def names_used_by(store: Store, player: str) -> set[str]:
    return {line.name for _player, line in _lines(store, "player", player)}


def wipe(store: Store, player: str) -> None:
    store.write("DELETE FROM chat WHERE player = ?", player)


def clear(store: Store, room: str) -> None:
    store.write("DELETE FROM chat WHERE room = ?", room)
