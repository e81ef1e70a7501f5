"""Reading and writing people, tables and games."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import Any

import msgspec

from wc_core.actions import Action
from wc_core.record import Record, read_record, write_record
from wc_core.rules import apply
from wc_core.state import Game
from wc_net.clock import Clock
from wc_net.lookalikes import looks
from wc_net.protocol.values import Stage
from wc_net.storage.rows import Player, TableState
from wc_net.text import folded

EVENING = 12 * 3600
_RETRY_SECONDS = 2
_HAS_A_DEVICE = "EXISTS (SELECT 1 FROM devices WHERE player = id)"


class WriteFailed(Exception):
    """Nothing was written: the disk is full, say."""


class Unreadable(Exception):
    """One stored thing cannot be read. The rest may be sound."""


def dump(value: object) -> str:
    return msgspec.json.encode(value).decode()


@contextmanager
def reading() -> Iterator[None]:
    try:
        yield
    # Broken rules, bad records and bad JSON are all ValueErrors.
    except (sqlite3.Error, msgspec.DecodeError, ValueError, TypeError) as error:
        raise Unreadable(str(error)) from error


class Store:
    def __init__(
        self, db: sqlite3.Connection, clock: Clock, writing: Callable[[], AbstractContextManager[None]] = nullcontext
    ) -> None:
        """`writing` is entered around everything that writes to the database."""
        self._db = db
        self.clock = clock
        self._writing = writing
        self._is_open = True
        self._spellings: dict[str, dict[str, int]] = {}
        """For each look, the folded names that have it, and how many players have each."""

    def close(self) -> None:
        self._is_open = False
        self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commit all of the writes inside it, or none. Every method that writes is called inside one."""
        with self._writing():
            try:
                self._db.execute("BEGIN IMMEDIATE")
                yield
                self._db.execute("COMMIT")
            except BaseException as error:
                with suppress(sqlite3.Error):
                    self._db.rollback()
                # On a full disk, the room may be in the write-ahead log.
                self._truncate_log()
                if isinstance(error, sqlite3.Error | Unreadable):
                    raise WriteFailed(str(error)) from error
                raise

    def empty_log(self) -> None:
        """Empty the write-ahead log, which holds deleted rows. While a reader or a full disk prevents it, try again."""
        with self._writing():
            is_empty = self._truncate_log()
        if not is_empty and self._is_open:
            self.clock.after(_RETRY_SECONDS, self.empty_log)

    def _truncate_log(self) -> bool:
        """Returns whether the log is now empty."""
        try:
            is_busy, _logged, _copied = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        except sqlite3.Error:
            return False
        return not is_busy

    def query(self, sql: str, *values: object) -> list[Any]:
        with reading():
            return self._db.execute(sql, values).fetchall()

    def write(self, sql: str, *values: object) -> None:
        self._db.execute(sql, values)

    def player(self, id: str) -> Player | None:
        return self._player("id = ?", id)

    def player_with_key(self, key: str) -> Player | None:
        return self._player("id = (SELECT player FROM devices WHERE key = ?)", key)

    def player_with_code(self, code: str) -> Player | None:
        return self._player("code = ?", code)

    def keyed_player_named(self, name: str) -> Player | None:
        return self._player(f"folded = ? AND {_HAS_A_DEVICE}", folded(name))

    def _player(self, condition: str, value: str) -> Player | None:
        a_key = "(SELECT min(devices.key) FROM devices WHERE player = id)"
        for id, name, key, code, settings in self.query(
            f"SELECT id, name, {a_key}, code, settings FROM players WHERE {condition}", value
        ):
            with suppress(msgspec.DecodeError, TypeError):
                return Player(id, name, key, code, msgspec.json.decode(settings, type=dict[str, str]))
            return Player(id, name, key, code)
        return None

    def name_is_held(self, name: str, besides: str) -> bool:
        """Whether someone else holds it, or one that looks like it.

        A key holds its name for good. Without one, a name is held while its seat is in use.
        """
        spellings = {folded(name)}
        # Someone who already has the name keeps it, even beside a look-alike from before these were refused.
        if not self.query("SELECT 1 FROM players WHERE id = ? AND folded = ?", besides, folded(name)):
            spellings.update(spelling for look in looks(name) for spelling in self._spellings.get(look, ()))
        return bool(
            self.query(
                f"""SELECT 1 FROM players WHERE folded IN ({", ".join("?" * len(spellings))}) AND id != ?
                    AND ({_HAS_A_DEVICE} OR EXISTS (SELECT 1 FROM seats WHERE player = id AND visited > ?)) LIMIT 1""",
                *(*spellings, besides, self.clock.date() - EVENING),
            )
        )

    def index_names(self) -> None:
        """Learn how the stored names look. That is not stored with them, since Unicode's look-alikes change."""
        for name, players in self.query("SELECT name, count(*) FROM players GROUP BY name"):
            self._count(str(name), players)

    def _count(self, name: str, players: int) -> None:
        for look in set(looks(name)):
            spellings = self._spellings.setdefault(look, {})
            spellings[folded(name)] = spellings.get(folded(name), 0) + players
            if spellings[folded(name)] <= 0:
                del spellings[folded(name)]
            if not spellings:
                del self._spellings[look]

    def save_player(self, player: Player) -> None:
        before = self.query("SELECT name FROM players WHERE id = ?", player.id)
        self.write(
            """INSERT INTO players VALUES (?, ?, ?, NULL, ?, ?) ON CONFLICT (id) DO UPDATE
               SET name = excluded.name, folded = excluded.folded, code = excluded.code,
                   settings = excluded.settings""",
            *(player.id, player.name, folded(player.name), player.code, dump(player.settings)),
        )
        if player.key and not before:
            self.write(
                "INSERT OR IGNORE INTO devices VALUES (?, ?, ?, ?)", player.key, player.id, *[self.clock.date()] * 2
            )
        self._count(player.name, 1)
        for (name,) in before:
            self._count(str(name), -1)

    def drop_player(self, player: str) -> None:
        for (name,) in self.query("SELECT name FROM players WHERE id = ?", player):
            self._count(str(name), -1)
        self.write("DELETE FROM players WHERE id = ?", player)

    def option(self, name: str) -> bool:
        return bool(self.query("SELECT 1 FROM options WHERE name = ?", name))

    def set_option(self, name: str, on: bool) -> None:
        self.write("INSERT OR IGNORE INTO options VALUES (?)" if on else "DELETE FROM options WHERE name = ?", name)

    def all_tables(self, limit: int) -> list[str]:
        return [name for (name,) in self.query("SELECT name FROM tables ORDER BY updated DESC LIMIT ?", limit)]

    def tables_of(self, player: str) -> list[str]:
        """The tables at which a player has a seat, the one visited last first."""
        rows = self.query("SELECT table_name FROM seats WHERE player = ? ORDER BY visited DESC", player)
        return [name for (name,) in rows]

    def recent_tables(self, limit: int) -> list[str]:
        rows = self.query(
            "SELECT name FROM tables WHERE updated > ? AND stage != ? ORDER BY updated DESC LIMIT ?",
            *(self.clock.date() - EVENING, Stage.FINISHED, limit),
        )
        return [name for (name,) in rows]

    def is_forsaken(self, name: str) -> bool:
        """Whether a table has no game under way, and nobody has used it this evening."""
        sql = "SELECT 1 FROM tables WHERE name = ? AND stage != ? AND updated < ?"
        return bool(self.query(sql, name, Stage.PLAYING, self.clock.date() - EVENING))

    def table(self, name: str) -> TableState | None:
        for (state,) in self.query("SELECT state FROM tables WHERE name = ?", name):
            with reading():
                return msgspec.json.decode(state, type=TableState)
        return None

    def tables_mentioning(self, words: str) -> list[TableState]:
        """Return the readable tables whose stored state has these words anywhere in it."""
        found = []
        for (state,) in self.query("SELECT state FROM tables WHERE instr(state, ?)", words):
            with suppress(msgspec.DecodeError):
                found.append(msgspec.json.decode(state, type=TableState))
        return found

    def recent_codes(self, limit: int) -> list[str]:
        """Return the codes of the private tables that were used last."""
        sql = """SELECT json_extract(state, '$.code') AS code FROM tables
                 WHERE CASE WHEN json_valid(state) THEN code IS NOT NULL END ORDER BY updated DESC LIMIT ?"""
        return [code for (code,) in self.query(sql, limit)]

    def save_table(self, state: TableState) -> None:
        self.write(
            """INSERT INTO tables VALUES (?, ?, ?, ?) ON CONFLICT (name) DO UPDATE
               SET stage = excluded.stage, state = excluded.state, updated = excluded.updated""",
            *(state.name, state.stage, dump(state), self.clock.date()),
        )

    def save_seating(self, state: TableState) -> None:
        """Bring the indexes of who sits where, and the running game's names, in line with the table."""
        for (player,) in self.query("SELECT player FROM seats WHERE table_name = ?", state.name):
            if player not in state.players:
                self.write("DELETE FROM seats WHERE player = ? AND table_name = ?", player, state.name)
        for player in state.players:
            self.write("INSERT OR IGNORE INTO seats VALUES (?, ?, ?)", player, state.name, self.clock.date())
        if state.stage is Stage.PLAYING:
            self.write(
                """INSERT INTO games (id, table_name, players, started) VALUES (?, ?, ?, ?)
                   ON CONFLICT (id) DO UPDATE SET players = excluded.players""",
                *(state.game, state.name, dump([seat.name for seat in state.seats]), self.clock.date()),
            )

    def note_visit(self, player: str, table: str) -> None:
        self.write(
            "UPDATE seats SET visited = ? WHERE player = ? AND table_name = ?",
            self.clock.date(),
            player,
            table,
        )

    def drop_table(self, name: str) -> None:
        self.write("DELETE FROM tables WHERE name = ?", name)
        self.write("DELETE FROM seats WHERE table_name = ?", name)
        self.write("DELETE FROM chat WHERE room = ?", name)

    def drop_game(self, game: str) -> None:
        """Delete a game that has no results."""
        self.write("DELETE FROM actions WHERE game = ?", game)
        self.write("DELETE FROM games WHERE id = ?", game)

    def rename_table(self, old: str, state: TableState) -> None:
        if old != state.name:
            self.drop_table(state.name)
            for table, column in (
                ("tables", "name"),
                ("seats", "table_name"),
                ("games", "table_name"),
                ("chat", "room"),
            ):
                self.write(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", state.name, old)
        self.save_table(state)

    def undo_actions(self, state: TableState, kept: int) -> None:
        """The last action that is kept takes the table's `seq`, which never goes back."""
        rows = self.query("SELECT seq FROM actions WHERE game = ? ORDER BY seq LIMIT 1 OFFSET ?", state.game, kept - 1)
        self.write("DELETE FROM actions WHERE game = ? AND seq > ?", state.game, rows[0][0])
        self.write("UPDATE actions SET seq = ? WHERE game = ? AND seq = ?", state.seq, state.game, rows[0][0])

    def save_action(self, state: TableState, action: Action) -> None:
        self.write("INSERT INTO actions VALUES (?, ?, ?)", state.game, state.seq, dump(action))

    def finish_game(self, state: TableState, game: Game) -> None:
        """Fold a game's actions into its record."""
        self.save_record(state.game or "", Record(tuple(seat.name for seat in state.seats), game))
        by_a_bot = dump([step for _seat, step in state.stood_in])
        self.write(
            "UPDATE games SET ended = ?, stood_in = ?, money = ? WHERE id = ?",
            *(self.clock.date(), by_a_bot, dump(game.money), state.game),
        )
        self.write("DELETE FROM actions WHERE game = ?", state.game)

    def save_record(self, game: str, record: Record) -> None:
        self.write("UPDATE games SET record = ? WHERE id = ?", dump(json.loads(write_record(record))), game)

    def stood_in(self, game: str) -> tuple[int, ...]:
        """Which of a finished game's actions a bot took for a person."""
        for (steps,) in self.query("SELECT stood_in FROM games WHERE id = ? AND stood_in IS NOT NULL", game):
            with reading():
                return msgspec.json.decode(steps, type=tuple[int, ...])
        return ()

    def game_at(self, state: TableState) -> Game | None:
        """The game at a stored table, replayed through the rules."""
        if state.stage is Stage.WAITING:
            return None
        if record := self.record(state.game or ""):
            return record.game
        game = Game(len(state.seats), state.variants, sprint=state.sprint)
        rows = self.query("SELECT seq, action FROM actions WHERE game = ? ORDER BY seq", state.game)
        if not rows or rows[-1][0] != state.seq:
            raise Unreadable("its last action is missing")
        with reading():
            for _, action in rows:
                game, _ = apply(game, msgspec.json.decode(action, type=Action))
        return game

    def record(self, game: str) -> Record | None:
        """A finished game's record. An unfinished game has none, since it would show hidden chips."""
        for (text,) in self.query("SELECT record FROM games WHERE id = ? AND record IS NOT NULL", game):
            with reading():
                return read_record(str(text).encode())
        return None
