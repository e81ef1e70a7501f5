"""Opening a data folder's stores. `host` and `play` each have their own, which is called their role's."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from wc_net.clock import AwakeClock, Clock
from wc_net.storage import folder, schema
from wc_net.storage.folder import FolderError
from wc_net.storage.store import Store, Unreadable
from wc_net.storage.syncer import Syncer
from wc_tui.errors import CommandError

_BUSY_TIMEOUT_SECONDS = 5


@contextmanager
def storage_errors_explained() -> Iterator[None]:
    """Turn an unusable folder or a damaged database, inside the block, into a CommandError."""
    try:
        yield
    except FolderError as error:
        raise CommandError(str(error)) from None
    except Unreadable as error:
        raise CommandError(f"part of the database is damaged ({error}). Restore a backup.") from None


@contextmanager
def exclusive_store(path: Path, role: str) -> Iterator[Store]:
    """Open the store of "host" or of "play" for writing, and lock the folder against another such process."""
    database = folder.database(path, role)
    with (
        storage_errors_explained(),
        folder.locked(path, role),
        closing(schema.open_to_write(database)) as db,
        closing(Syncer(database)) as syncer,
    ):
        yield Store(db, AwakeClock(), syncer.writing)


@contextmanager
def shared_host_store(path: Path) -> Iterator[Store]:
    """Open a host's existing store for writing, whether or not that host is running."""
    database = folder.database(path, "host")
    with storage_errors_explained():
        if not os.path.exists(database):
            raise CommandError(f"no host has used {path}. Start one, or name its folder with --data-dir.")
        if not schema.is_current(database):
            # Opening it exclusively migrates it, which is safe only while no host is running.
            with exclusive_store(path, "host"):
                pass
        with closing(schema.connect(database, timeout=_BUSY_TIMEOUT_SECONDS)) as db:
            yield Store(db, Clock())


def read_only_stores(path: Path) -> Iterator[Store]:
    """Yield each store in the folder, the host's first, whether or not another process is using it."""
    for role in folder.ROLES:
        if db := schema.open_to_read(folder.database(path, role)):
            with closing(Store(schema.as_current(db), Clock())) as store:
                yield store
