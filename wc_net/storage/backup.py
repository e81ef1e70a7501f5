"""Backing up the data folder, which is safe while a host is running."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from wc_net.storage import folder, schema
from wc_net.storage.folder import FolderError

_SMALL_FILES = (folder.HOST_KEY, folder.CLIENT_KEY, folder.KNOWN_HOSTS)


def back_up(source: Path, target: Path) -> list[str]:
    """Copy the databases and keys to a new or empty folder, and return the names of the files copied.

    On failure it raises FolderError, and leaves none of the copies behind.
    """
    databases = [folder.database(source, role) for role in folder.ROLES]
    small_files = [source / name for name in _SMALL_FILES]
    files = [path for path in (*databases, *small_files) if os.path.exists(path)]
    if not files:
        raise FolderError(f"there is nothing to back up in {source}.")
    _prepare_target(target)
    written: list[Path] = []
    try:
        for path in files:
            if path in databases:
                _copy_database(path, target / path.name)
            else:
                folder.write_private(target / path.name, path.read_bytes())
            written.append(target / path.name)
    except BaseException as error:
        for copy in written:
            copy.unlink()
        if isinstance(error, OSError | sqlite3.Error):
            raise FolderError(f"cannot copy {path} to {target}: {folder.explain_error(target, error)}.") from None
        raise
    return [path.name for path in files]


def _prepare_target(target: Path) -> None:
    """Make the backup's folder, readable by its owner only. Raises FolderError unless it is empty and writable."""
    try:
        target.mkdir(mode=0o700, parents=True, exist_ok=True)
        if any(target.iterdir()):
            raise FolderError(f"{target} is not empty, and a backup overwrites nothing. Name a new folder.")
        if not os.access(target, os.W_OK):
            raise FolderError(f"cannot write to {target}: it is read-only.")
        # Some disks, such as a camera's card, have no modes.
        with suppress(OSError):
            target.chmod(0o700)
    except OSError as error:
        raise FolderError(f"cannot write to {target}: {folder.explain_error(target, error)}.") from None


def _copy_database(path: Path, copy: Path) -> None:
    """Write a consistent copy of a database that may be in use."""
    db = schema.open_to_read(path)
    if db is None:
        raise FileNotFoundError(0, "it has gone")
    with closing(db), folder.atomic_write(copy) as draft:
        # This copies one snapshot. SQLite's other way, `backup`, starts again whenever the host writes.
        db.execute("VACUUM INTO ?", (str(draft.absolute()),))
