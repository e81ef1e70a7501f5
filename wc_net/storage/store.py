"""The database connection: its transactions, its players and the host's own options."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from typing import Any

import msgspec

from wc_net.clock import Clock
from wc_net.lookalikes import skeletons
from wc_net.storage.rows import Player
from wc_net.text import folded

EVENING_SECONDS = 12 * 3600
"""The seconds for which something counts as recently used. It is long enough for one evening's play."""
_RETRY_SECONDS = 2
_HAS_SAT_SINCE = "EXISTS (SELECT 1 FROM seats WHERE player = id AND visited > ?)"
_HAS_A_DEVICE = "EXISTS (SELECT 1 FROM devices WHERE player = id)"


class WriteFailed(Exception):
    """A transaction could not be committed, as when the disk is full. None of it was written."""


class Unreadable(Exception):
    """One stored thing cannot be read. The rest may be sound."""


def dump(value: object) -> str:
    """Encode a value as compact JSON."""
    return msgspec.json.encode(value).decode()


@contextmanager
def reading() -> Iterator[None]:
    """Turn any error from querying or decoding stored data in the block into Unreadable."""
    try:
        yield
    # Broken rules, bad records and bad JSON are all ValueErrors.
    except (sqlite3.Error, msgspec.DecodeError, ValueError, TypeError) as error:
        raise Unreadable(str(error)) from error


class Store:
    """An open database. It runs queries and transactions, and stores players and the host's own options."""

    def __init__(
        self, db: sqlite3.Connection, clock: Clock, writing: Callable[[], AbstractContextManager[None]] = nullcontext
    ) -> None:
        """`writing` is entered around everything that writes to the database."""
        self._db = db
        self.clock = clock
        self._writing = writing
        self._is_open = True
        self._after_commit: list[Callable[[], object]] | None = None
        """The callbacks to run once the open transaction is committed. It is None outside a transaction."""
        self._spellings: dict[str, dict[str, int]] = {}
        """For each look-alike skeleton, the folded names that have it, and how many players have each."""

    def close(self) -> None:
        self._is_open = False
        self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commit all of the writes inside it, or none. Every function that writes is called inside one.

        One that is opened inside another is a part of it.
        """
        if self._after_commit is not None:
            yield
            return
        callbacks: list[Callable[[], object]] = []
        self._after_commit = callbacks
        try:
            with self._writing(), self._commit_or_roll_back():
                yield
        finally:
            self._after_commit = None
        for callback in callbacks:
            callback()

    @contextmanager
    def _commit_or_roll_back(self) -> Iterator[None]:
        """Run the block in an SQL transaction. A failure of the database itself is raised as WriteFailed."""
        try:
            self._db.execute("BEGIN IMMEDIATE")
            yield
            self._db.execute("COMMIT")
        except BaseException as error:
            with suppress(sqlite3.Error):
                self._db.rollback()
            if isinstance(error, sqlite3.IntegrityError) or not isinstance(error, sqlite3.Error | Unreadable):
                raise
            # On a full disk, emptying the write-ahead log may free enough room for the next try.
            self._truncate_log()
            raise WriteFailed(str(error)) from error

    def after_commit(self, callback: Callable[[], object]) -> None:
        """Call this once the open transaction has been committed, and never if it fails. With none open, call it now.

        It is how memory is changed, so that memory never has what the database refused.
        """
        if self._after_commit is None:
            callback()
        else:
            self._after_commit.append(callback)

    def empty_log(self) -> None:
        """Empty the write-ahead log, which holds deleted rows. While a reader or a full disk prevents it, try again."""
        with self._writing():
            is_empty = self._truncate_log()
        if not is_empty and self._is_open:
            self.clock.after(_RETRY_SECONDS, self.empty_log)

    def _truncate_log(self) -> bool:
        """Try once to empty the write-ahead log, and return whether that worked."""
        try:
            is_busy, _logged, _copied = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        except sqlite3.Error:
            return False
        return not is_busy

    def query(self, sql: str, *values: object) -> list[Any]:
        """Run a SELECT and return all of its rows. Raises Unreadable if it fails."""
        with reading():
            return self._db.execute(sql, values).fetchall()

    def column(self, sql: str, *values: object) -> list[Any]:
        """Run a SELECT of one column, and return its values."""
        return [value for (value,) in self.query(sql, *values)]

    def write(self, sql: str, *values: object) -> None:
        """Run a statement that changes the database. Call it inside a transaction."""
        self._db.execute(sql, values)

    def upsert(self, table: str, row: Mapping[str, object], *, key: str) -> None:
        """Insert a row, or update the one with its key. SQL's own REPLACE would delete the rows that refer to it."""
        columns = ", ".join(f'"{column}"' for column in row)
        marks = ", ".join("?" * len(row))
        updates = ", ".join(f'"{column}" = excluded."{column}"' for column in row if column != key)
        sql = f"INSERT INTO {table} ({columns}) VALUES ({marks}) ON CONFLICT ({key}) DO UPDATE SET {updates}"
        self.write(sql, *row.values())

    def player(self, id: str) -> Player | None:
        """Return the player with this id, or None if they are not stored or were erased."""
        return self._player_where("id = ?", id)

    def player_with_key(self, key: str) -> Player | None:
        """Return the player who has a device with this key, if there is one."""
        return self._player_where("id = (SELECT player FROM devices WHERE key = ?)", key)

    def player_with_code(self, code: str) -> Player | None:
        """Return the player who has this rejoin code, if there is one."""
        return self._player_where("code = ?", code)

    def keyed_player_named(self, name: str) -> Player | None:
        """Return the player who has this name and at least one device, if there is one."""
        return self._player_where(f"folded = ? AND {_HAS_A_DEVICE}", folded(name))

    def _player_where(self, condition: str, value: str) -> Player | None:
        """Return the first player who matches an SQL condition. Settings that cannot be read are left out."""
        a_key = "(SELECT min(key) FROM devices WHERE player = id)"
        for id, name, key, code, settings in self.query(
            f"SELECT id, name, {a_key}, code, settings FROM players WHERE name IS NOT NULL AND {condition}", value
        ):
            with suppress(msgspec.DecodeError, TypeError):
                return Player(id, name, key, code, msgspec.json.decode(settings, type=dict[str, str]))
            return Player(id, name, key, code)
        return None

    def name_is_held(self, name: str, besides: str) -> bool:
        """Return whether a player other than `besides` holds this name, or one that looks like it.

        A player with a device holds their name for good. One without holds it while they have a recently used seat.
        """
        spellings = {folded(name)}
        # Someone who already has the name keeps it, even beside a look-alike from before these were refused.
        if not self.query("SELECT 1 FROM players WHERE id = ? AND folded = ?", besides, folded(name)):
            for skeleton in skeletons(name):
                spellings.update(self._spellings.get(skeleton, ()))
        marks = ", ".join("?" * len(spellings))
        sql = f"""SELECT 1 FROM players WHERE folded IN ({marks}) AND id != ?
                    AND ({_HAS_A_DEVICE} OR {_HAS_SAT_SINCE}) LIMIT 1"""
        return bool(self.query(sql, *spellings, besides, self.clock.date() - EVENING_SECONDS))

    def index_names(self) -> None:
        """Build the in-memory index of look-alike names. It is not stored, since Unicode's look-alikes change."""
        for name, players in self.query("SELECT name, count(*) FROM players WHERE name IS NOT NULL GROUP BY name"):
            self._adjust_name_count(str(name), players)

    def _adjust_name_count(self, name: str, players: int) -> None:
        """Add `players`, which may be negative, to the number who have this name in the index of look-alikes."""
        for skeleton in set(skeletons(name)):
            spellings = self._spellings.setdefault(skeleton, {})
            spellings[folded(name)] = spellings.get(folded(name), 0) + players
            if spellings[folded(name)] <= 0:
                del spellings[folded(name)]
            if not spellings:
                del self._spellings[skeleton]

    def save_player(self, player: Player) -> None:
        """Insert or update a player. A new player's key is stored as their first device."""
        is_new = not self._release_name(player.id)
        row = {"id": player.id, "name": player.name, "folded": folded(player.name)}
        self.upsert("players", row | {"code": player.code, "settings": dump(player.settings)}, key="id")
        if player.key and is_new:
            now = self.clock.date()
            self.write("INSERT OR IGNORE INTO devices VALUES (?, ?, ?, ?, NULL)", player.key, player.id, now, now)
        self.after_commit(partial(self._adjust_name_count, player.name, 1))

    def drop_player(self, player: str) -> None:
        """Delete a player, and the rows that are theirs alone."""
        self._release_name(player)
        self.write("DELETE FROM players WHERE id = ?", player)

    def _release_name(self, player: str) -> bool:
        """Take a player's stored name out of the index of look-alikes. Returns whether they had one."""
        names = self.column("SELECT name FROM players WHERE id = ? AND name IS NOT NULL", player)
        for name in names:
            self.after_commit(partial(self._adjust_name_count, str(name), -1))
        return bool(names)

    def option(self, name: str) -> bool:
        """Return whether one of the host's own on-or-off options is on."""
        return bool(self.query("SELECT 1 FROM options WHERE name = ?", name))

    def set_option(self, name: str, on: bool) -> None:
        """Turn one of the host's own options on or off."""
        self.write("INSERT OR IGNORE INTO options VALUES (?)" if on else "DELETE FROM options WHERE name = ?", name)
