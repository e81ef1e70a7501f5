"""The data folder, as the commands use it."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from wc_net.clock import AwakeClock, Clock
from wc_net.storage import folder, schema
from wc_net.storage.folder import FolderError
from wc_net.storage.store import Store, Unreadable
from wc_net.storage.syncer import Syncer
from wc_tui.cli import CommandError


def data_folder(arguments: Namespace) -> Path:
    chosen: Path | None = arguments.data_dir
    return chosen or folder.default_folder()


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except FolderError as error:
        raise CommandError(str(error)) from None
    except Unreadable as error:
        raise CommandError(f"part of the database is damaged ({error}). Restore a backup.") from None


@contextmanager
def own_store(path: Path, role: str) -> Iterator[Store]:
    """The store of `host` or of `play`, for this process alone."""
    database = folder.database(path, role)
    with (
        explained(),
        folder.locked(path, role),
        closing(schema.open_to_write(database)) as db,
        closing(Syncer(database)) as syncer,
    ):
        yield Store(db, AwakeClock(), syncer.writing)


def stores_to_read(path: Path) -> Iterator[Store]:
    """Each store in the folder, whether or not a process is using it."""
    for role in folder.ROLES:
        if db := schema.open_to_read(folder.database(path, role)):
            with closing(Store(schema.as_current(db), Clock())) as store:
                yield store
