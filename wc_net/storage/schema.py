"""The database's layout, its version, and the checks that come before anything is written."""

import sqlite3
from contextlib import closing
from pathlib import Path

from wc_net.storage.folder import FolderError, create_private

APPLICATION_ID = int.from_bytes(b"WCir", "big")

# Step n takes a database from version n to n + 1. A released step is never edited: add another.
MIGRATIONS = [
    """
    CREATE TABLE players (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, folded TEXT NOT NULL,
        key TEXT UNIQUE, code TEXT UNIQUE, settings TEXT NOT NULL
    );
    CREATE INDEX players_by_name ON players (folded);
    CREATE TABLE tables (name TEXT PRIMARY KEY, stage TEXT NOT NULL, state TEXT NOT NULL, updated REAL NOT NULL);
    CREATE INDEX tables_by_age ON tables (updated);
    CREATE TABLE seats (
        player TEXT NOT NULL, table_name TEXT NOT NULL, visited REAL NOT NULL, PRIMARY KEY (player, table_name)
    ) WITHOUT ROWID;
    CREATE INDEX seats_by_table ON seats (table_name);
    CREATE TABLE games (
        id TEXT PRIMARY KEY, table_name TEXT NOT NULL, players TEXT NOT NULL,
        started REAL NOT NULL, ended REAL, record TEXT
    );
    CREATE TABLE actions (
        game TEXT NOT NULL, seq INTEGER NOT NULL, action TEXT NOT NULL, PRIMARY KEY (game, seq)
    ) WITHOUT ROWID;
    CREATE TABLE results (
        player TEXT NOT NULL, game TEXT NOT NULL, ended REAL NOT NULL,
        seat INTEGER NOT NULL, place INTEGER NOT NULL, money INTEGER NOT NULL, PRIMARY KEY (player, ended, game)
    ) WITHOUT ROWID;
    CREATE TABLE ratings (
        player TEXT PRIMARY KEY, mu REAL NOT NULL, sigma REAL NOT NULL, games INTEGER NOT NULL, wins INTEGER NOT NULL
    );
    """,
]

# Above this size only what open tables need is checked, so that finished games never slow a start.
_FULL_CHECK_BYTES = 8 * 1024 * 1024
_LIVE_TABLES = ("tables", "seats", "players", "actions")


def open_to_read(path: Path) -> sqlite3.Connection | None:
    """A read-only connection, or None if nothing was ever stored."""
    if not path.exists():
        return None
    try:
        db = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
        try:
            if _check(db, path):
                return db
        except BaseException:
            db.close()
            raise
    except sqlite3.OperationalError as error:
        raise FolderError(f"cannot open {path}: {error}.") from None
    except (sqlite3.Error, UnicodeError) as error:
        raise _damaged(path, error) from None
    db.close()
    return None


def open_to_write(path: Path) -> sqlite3.Connection:
    # Read-only first: even closing a writable connection can change the file.
    if reader := open_to_read(path):
        reader.close()
    create_private(path)
    db = sqlite3.connect(path, isolation_level=None, timeout=0.05)
    try:
        db.execute("PRAGMA journal_mode = WAL")
        # A commit then survives the death of the process, without waiting for the disk.
        db.execute("PRAGMA synchronous = NORMAL")
        _migrate(db, path)
    except sqlite3.Error as error:
        db.close()
        raise FolderError(f"cannot write to {path}: {error}.") from None
    return db


def _pragma(db: sqlite3.Connection, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])


def _damaged(path: Path, reason: object) -> FolderError:
    return FolderError(
        f"{path} is damaged ({reason}), and was left as it is. Restore a backup, or move it aside to start afresh."
    )


def _check(db: sqlite3.Connection, path: Path) -> int:
    version = _pragma(db, "user_version")
    if version == 0 and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
        return 0
    if _pragma(db, "application_id") != APPLICATION_ID:
        raise _damaged(path, "it is not a Winner's Circle database")
    if version > len(MIGRATIONS):
        raise FolderError(
            f"{path} is from a newer release (format {version}; this one reads up to {len(MIGRATIONS)}), "
            "and was left as it is. Upgrade winners-circle."
        )
    whole = path.stat().st_size <= _FULL_CHECK_BYTES
    for scope in ["1"] if whole else _LIVE_TABLES:
        verdict = db.execute(f"PRAGMA quick_check({scope})").fetchone()[0]
        if verdict != "ok":
            raise _damaged(path, verdict.splitlines()[-1])
    return version


def _migrate(db: sqlite3.Connection, path: Path) -> None:
    version = _pragma(db, "user_version")
    if 0 < version < len(MIGRATIONS):
        backup = path.with_name(f"{path.name}.v{version}")
        create_private(backup)
        with closing(sqlite3.connect(backup)) as copy:
            db.backup(copy)
    for number, step in enumerate(MIGRATIONS[version:], version + 1):
        db.executescript(
            f"BEGIN; {step}; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number}; COMMIT;"
        )
