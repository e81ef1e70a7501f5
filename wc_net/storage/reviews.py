"""Finished games' reviews, kept so that each is worked out once."""

from contextlib import suppress

import msgspec

from wc_core.review import EDITION, Assessment
from wc_net.storage.store import Store


def find(store: Store, game: str) -> list[Assessment] | None:
    """Return a game's review, unless there is none of this edition that can be read."""
    for (kept,) in store.query("SELECT assessments FROM reviews WHERE game = ? AND edition = ?", game, EDITION):
        with suppress(msgspec.DecodeError, TypeError):
            return msgspec.msgpack.decode(kept, type=list[Assessment])
    return None


def save(store: Store, game: str, assessments: list[Assessment]) -> None:
    """Store a game's review, in place of any earlier one."""
    store.write("INSERT OR REPLACE INTO reviews VALUES (?, ?, ?)", game, EDITION, msgspec.msgpack.encode(assessments))
