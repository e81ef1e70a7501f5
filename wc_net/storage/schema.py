"""Opening the database: its version, its migration, and the checks that come before anything is written."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path, PurePath

from wc_net.storage.folder import FolderError, atomic_write, create_private, explain_error, writing_to
from wc_net.storage.migrations import MIGRATIONS

APPLICATION_ID = int.from_bytes(b"WCir", "big")

# Above this size only what open tables need is checked, so that finished games never slow a start.
_FULL_CHECK_BYTES = 8 * 1024 * 1024
_MAX_WAL_PAGES = 256
_WRITE_TIMEOUT_SECONDS = 0.05
_LIVE_TABLES = ("tables", "seats", "players", "actions")


def open_to_read(path: Path) -> sqlite3.Connection | None:
    """Check the database and return a read-only connection, or None if there is no such file.

    Raises FolderError if it is damaged, unreadable or from a newer release.
    """
    if not os.path.exists(path):
        return None
    try:
        # SQLite would delete the write-ahead log of an empty file.
        if not path.stat().st_size:
            raise _damaged_error(path, "it is empty")
        db = _connect_read_only(path)
        try:
            _check(db, path)
        except BaseException:
            db.close()
            raise
    except (sqlite3.OperationalError, OSError) as error:
        reason = explain_error(path.parent, error) if os.access(path, os.R_OK) else "you may not read it"
        raise FolderError(f"cannot open {path}: {reason}.") from None
    except (sqlite3.Error, UnicodeError) as error:
        raise _damaged_error(path, error) from None
    return db


def is_current(path: Path) -> bool:
    """Return whether the database exists and needs no migration."""
    db = open_to_read(path)
    if db is None:
        return False
    with closing(db):
        return _read_pragma(db, "user_version") == len(MIGRATIONS)


def as_current(db: sqlite3.Connection) -> sqlite3.Connection:
    """Return a reader's connection as it is, or if the database is an older release's, a migrated copy in memory."""
    if _read_pragma(db, "user_version") == len(MIGRATIONS):
        return db
    with closing(db):
        copy = sqlite3.connect(":memory:")
        db.backup(copy)
    _apply_migrations(copy)
    return copy


def uri(path: PurePath) -> str:
    """Return a path as a file URI for SQLite.

    SQLite allows no server name in one, so a Windows share goes in the path.
    """
    address = path.as_uri()
    return address if address.startswith("file:///") else address.replace("file://", "file:////", 1)


def _connect_read_only(path: Path) -> sqlite3.Connection:
    """Open a database without changing its files, even in a folder that is read-only."""
    address = uri(path.resolve())
    log = Path(f"{path}-wal")
    if os.access(path.parent, os.W_OK) or os.path.exists(f"{path}-shm"):
        return sqlite3.connect(f"{address}?mode=ro", uri=True)
    # Even a reader has to make a -shm file. In a read-only backup it cannot, but there nothing is writing.
    if not log.exists():
        return sqlite3.connect(f"{address}?immutable=1", uri=True)
    with tempfile.TemporaryDirectory() as scratch:
        for part in (path, log):
            shutil.copyfile(part, Path(scratch, part.name))
        with closing(sqlite3.connect(Path(scratch, path.name))) as copy:
            in_memory = sqlite3.connect(":memory:")
            copy.backup(in_memory)
    return in_memory


def connect(path: Path, *, timeout: float) -> sqlite3.Connection:
    """Open a connection that may write. `timeout` is how many seconds it waits for another writer."""
    db = sqlite3.connect(path, isolation_level=None, timeout=timeout)
    # Overwrite deleted rows, so that an erased name is gone from the file. Few builds of SQLite do so by default.
    db.execute("PRAGMA secure_delete = ON")
    # On macOS, an ordinary sync does not reach the disk.
    db.execute("PRAGMA fullfsync = ON")
    db.execute("PRAGMA foreign_keys = ON")
    return db


def open_to_write(path: Path) -> sqlite3.Connection:
    """Open the database for writing, after checking, creating or migrating it as needed. Raises FolderError."""
    try:
        # It is checked read-only first, since even closing a writable connection can change the file.
        if reader := open_to_read(path):
            reader.close()
            create_private(path)
        else:
            _create(path)
        db = connect(path, timeout=_WRITE_TIMEOUT_SECONDS)
        try:
            db.execute("PRAGMA journal_mode = WAL")
            # A commit then survives the death of the process, without waiting for the disk.
            db.execute("PRAGMA synchronous = NORMAL")
            # This matters only when writes come faster than the `Syncer` empties the log.
            db.execute(f"PRAGMA wal_autocheckpoint = {_MAX_WAL_PAGES}")
            _migrate(db, path)
            # A host that was killed just after an erase leaves the deleted rows in the log.
            with suppress(sqlite3.OperationalError):
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        except BaseException:
            db.close()
            raise
    except sqlite3.Error as error:
        raise FolderError(f"cannot write to {path}: {explain_error(path.parent, error)}.") from None
    return db


def _create(path: Path) -> None:
    """Create a new database atomically, so that an empty file always means that something was lost."""
    with (
        writing_to(path.parent),
        atomic_write(path) as draft,
        closing(sqlite3.connect(draft, isolation_level=None)) as db,
    ):
        # The log of a database that was moved aside would be replayed into this one.
        with suppress(FileNotFoundError):
            os.replace(f"{path}-wal", f"{path}-wal.old")
        db.execute("PRAGMA journal_mode = MEMORY")
        _migrate(db, draft)


def _read_pragma(db: sqlite3.Connection, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])


def _damaged_error(path: Path, reason: object) -> FolderError:
    """Return the error that says that a database is damaged, and what to do about it."""
    return FolderError(
        f"{path} is damaged ({reason}), and was left as it is. Restore a backup, or move it aside to start afresh."
    )


def _check(db: sqlite3.Connection, path: Path) -> None:
    """Raise FolderError if the database is empty, another program's, from a newer release, or corrupt."""
    version = _read_pragma(db, "user_version")
    if version == 0 and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise _damaged_error(path, "it is empty")
    if _read_pragma(db, "application_id") != APPLICATION_ID:
        raise _damaged_error(path, "it is not a Winner's Circle database")
    if version > len(MIGRATIONS):
        raise FolderError(
            f"{path} is from a newer release (format {version}; this one reads up to {len(MIGRATIONS)}), "
            "and was left as it is. Upgrade winners-circle."
        )
    is_small = path.stat().st_size <= _FULL_CHECK_BYTES
    # Given a table's name, `quick_check` checks that table. Given 1, it checks everything up to the first fault.
    scopes = ["1"] if is_small else _LIVE_TABLES
    for scope in scopes:
        verdict = db.execute(f"PRAGMA quick_check({scope})").fetchone()[0]
        if verdict != "ok":
            raise _damaged_error(path, verdict.splitlines()[-1])


def _migrate(db: sqlite3.Connection, path: Path) -> None:
    """Bring a database up to date. An older release's is first copied to a file that is named for its version."""
    version = _read_pragma(db, "user_version")
    if 0 < version < len(MIGRATIONS):
        # Releases before 0.3.0 left deleted rows in the file's free space.
        db.execute("VACUUM")
        backup = path.with_name(f"{path.name}.v{version}")
        create_private(backup)
        with closing(sqlite3.connect(backup)) as copy:
            db.backup(copy)
    _apply_migrations(db)


def _apply_migrations(db: sqlite3.Connection) -> None:
    """Run each migration step that the database has not had, in a transaction of its own."""
    # A step may replace a table that others refer to.
    db.execute("PRAGMA foreign_keys = OFF")
    version = _read_pragma(db, "user_version")
    for number, step in enumerate(MIGRATIONS[version:], version + 1):
        if isinstance(step, str):
            db.executescript(f"BEGIN; {step}")
        else:
            db.execute("BEGIN")
            step(db)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {number}")
        db.execute("COMMIT")
    db.execute("PRAGMA foreign_keys = ON")
