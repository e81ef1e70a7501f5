"""Getting commits onto the disk, in a thread, so that no table waits for it."""

import os
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

from wc_net.log import log

_GATHER_SECONDS = 0.5
_COMMITS_FOR_A_CHECKPOINT = 16


class Syncer:
    """Syncs the write-ahead log half a second after a commit. It also keeps that log short, for a nearly full disk."""

    def __init__(self, database: Path) -> None:
        self._database = database
        self._commits = 0
        self._written, self._closing = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="syncer", daemon=True)
        self._thread.start()

    def note_commit(self) -> None:
        self._commits += 1
        self._written.set()

    def close(self) -> None:
        self._closing.set()
        self._written.set()
        self._thread.join()

    def _run(self) -> None:
        checkpointed, failing = 0, False
        # Closing the database syncs whatever is left.
        while self._written.wait() and not self._closing.wait(_GATHER_SECONDS):
            self._written.clear()
            try:
                self._sync_log()
                if self._commits - checkpointed >= _COMMITS_FOR_A_CHECKPOINT:
                    checkpointed = self._commits
                    with closing(sqlite3.connect(self._database, timeout=0)) as db:
                        db.execute("PRAGMA wal_checkpoint(PASSIVE)")
                failing = False
            except (OSError, sqlite3.Error) as error:
                if not failing:
                    log.warning("cannot sync the database to the disk: %s", error)
                failing = True
            # `close` may have come just before the event was cleared.
            if self._closing.is_set():
                return

    def _sync_log(self) -> None:
        # SQLite holds no lock on this file, so closing it here releases none.
        with open(f"{self._database}-wal", "r+b") as file:
            os.fsync(file.fileno())
