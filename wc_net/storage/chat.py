"""The latest chat messages in each room. A room is a table's name, or "" for the lobby."""

from typing import NamedTuple

from wc_net.storage import people
from wc_net.storage.store import Store

_KEPT_PER_ROOM = 30


class ChatRow(NamedTuple):
    """One stored chat message, with its sender's id and the name that they had then."""

    player: str
    name: str
    text: str
    reaction: str | None
    phrase: str | None


def save(store: Store, room: str, row: ChatRow) -> None:
    """Store a message, and delete the oldest in its room if there are now too many."""
    people.reserve_id(store, row.player)
    store.write("INSERT INTO chat (room, player, name, text, reaction, phrase) VALUES (?, ?, ?, ?, ?, ?)", room, *row)
    latest = "SELECT id FROM chat WHERE room = ? ORDER BY id DESC LIMIT ?"
    store.write(f"DELETE FROM chat WHERE room = ? AND id NOT IN ({latest})", room, room, _KEPT_PER_ROOM)


def recent(store: Store, room: str) -> list[ChatRow]:
    """Return a room's stored messages, the oldest first."""
    rows = store.query("SELECT player, name, text, reaction, phrase FROM chat WHERE room = ? ORDER BY id", room)
    return [ChatRow(*row) for row in rows]


def names_used_by(store: Store, player: str) -> set[str]:
    """Return every name under which a player's stored messages were sent."""
    return set(store.column("SELECT name FROM chat WHERE player = ?", player))


def wipe(store: Store, player: str) -> None:
    """Delete all of a player's messages, in every room."""
    store.write("DELETE FROM chat WHERE player = ?", player)
