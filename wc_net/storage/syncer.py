"""Getting commits onto the disk, in a thread, so that tables seldom wait for it."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from wc_net.log import log
from wc_net.storage import disk, schema

_BATCH_SECONDS = 0.5
_COMMITS_FOR_A_CHECKPOINT = 16


class Syncer:
    """Syncs the write-ahead log half a second after a commit. It also keeps that log short, for a nearly full disk."""

    def __init__(self, database: Path) -> None:
        self._database = database
        self._commits = 0
        self._exclusive = threading.RLock()
        self._written = threading.Event()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="syncer", daemon=True)
        self._thread.start()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Keep checkpoints out while the caller writes, and sync what it wrote soon afterwards."""
        with self._exclusive:
            yield
        self._commits += 1
        self._written.set()

    def close(self) -> None:
        """Stop the thread, and wait for it to end."""
        self._closing.set()
        self._written.set()
        self._thread.join()

    def _run(self) -> None:
        """Sync the log after each batch of commits, and checkpoint it now and then, until closed."""
        checkpointed = 0
        failing = False
        # Closing the database syncs whatever is left.
        while self._written.wait() and not self._closing.wait(_BATCH_SECONDS):
            self._written.clear()
            try:
                self._sync_log()
                if self._commits - checkpointed >= _COMMITS_FOR_A_CHECKPOINT:
                    checkpointed = self._commits
                    self._checkpoint()
                failing = False
            except (OSError, sqlite3.Error) as error:
                if not failing:
                    log.warning("cannot sync the database to the disk: %s", error)
                failing = True
            # `close` may have come just before the event was cleared.
            if self._closing.is_set():
                return

    def _sync_log(self) -> None:
        """Flush the write-ahead log to the disk."""
        # SQLite holds no lock on this file, so closing it here releases none.
        with open(f"{self._database}-wal", "r+b") as file:
            disk.sync(file.fileno())

    def _checkpoint(self) -> None:
        """Copy the log into the database, while nobody can commit.

        In SQLite 3.7.0 to 3.51.2, a checkpoint beside another connection's commit can lose commits.
        """
        with (
            self._exclusive,
            closing(schema.connect(self._database, timeout=0)) as lock_holder,
            closing(schema.connect(self._database, timeout=0)) as db,
        ):
            try:
                # This keeps out other processes, such as `winners-circle operator add`.
                lock_holder.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    return
                raise
            db.execute("PRAGMA wal_checkpoint(PASSIVE)")
