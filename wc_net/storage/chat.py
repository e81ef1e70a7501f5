"""The latest chat messages in each room. A room is a table's name, or "" for the lobby."""

from collections.abc import Collection
from typing import NamedTuple

from wc_net.storage import people
from wc_net.storage.store import Store, dump

_KEPT_PER_ROOM = 30


class ChatRow(NamedTuple):
    """One stored chat message, with its sender's id and the name that they had then."""

    player: str
    name: str
    text: str
    reaction: str | None
    phrase: str | None
    said: float | None
    """When it was said. A message from before 0.3.0 has no time."""


def save(store: Store, room: str, row: ChatRow) -> None:
    """Store a message, and delete the oldest in its room if there are now too many."""
    people.reserve_id(store, row.player)
    store.write(
        "INSERT INTO chat (room, player, name, text, reaction, phrase, said) VALUES (?, ?, ?, ?, ?, ?, ?)", room, *row
    )
    latest = "SELECT id FROM chat WHERE room = ? ORDER BY id DESC LIMIT ?"
    store.write(f"DELETE FROM chat WHERE room = ? AND id NOT IN ({latest})", room, room, _KEPT_PER_ROOM)


def recent(store: Store, room: str, reader: str) -> list[tuple[ChatRow, bool]]:
    """Return a room's stored messages, the oldest first, each with whether this player has been sent it."""
    sql = """SELECT id IN (SELECT line FROM chat_seen WHERE player = ?), player, name, text, reaction, phrase, said
             FROM chat WHERE room = ? ORDER BY id"""
    return [(ChatRow(*row), bool(is_seen)) for is_seen, *row in store.query(sql, reader, room)]


def mark_seen(store: Store, room: str, readers: Collection[str], *, latest: int = _KEPT_PER_ROOM) -> None:
    """Note that a room's latest messages have been sent to these players. Any who are not stored are left out."""
    store.write(
        """INSERT OR IGNORE INTO chat_seen SELECT lines.id, players.id
           FROM (SELECT id FROM chat WHERE room = ? ORDER BY id DESC LIMIT ?) AS lines, players
           WHERE players.id IN (SELECT value FROM json_each(?)) AND name NOT NULL""",
        *(room, latest, dump(list(readers))),
    )


def names_used_by(store: Store, player: str) -> set[str]:
    """Return every name under which a player's stored messages were sent."""
    return set(store.column("SELECT name FROM chat WHERE player = ?", player))


def wipe(store: Store, player: str) -> None:
    """Delete all of a player's messages, in every room."""
    store.write("DELETE FROM chat WHERE player = ?", player)
