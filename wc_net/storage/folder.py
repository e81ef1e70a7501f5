"""The data folder: where it is, locking it, and writing private files in it."""

import errno
import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import platformdirs

from wc_net.storage import disk

# `host` and `play` each have a database and a lock, so that they can run side by side.
ROLES = ("host", "play")
HOST_KEY = "host_key"
CLIENT_KEY = "client_key"
KNOWN_HOSTS = "known_hosts.json"
_FULL_DISK_BYTES = 256 * 1024
_CAUSES: dict[int | None, str] = {errno.EEXIST: "it is a file", errno.ENOSPC: "the disk is full"}


class FolderError(Exception):
    """The data folder cannot be used. The message is one line, for whoever ran the command."""


def default_folder() -> Path:
    """Return the data folder to use when --data-dir is not given."""
    return platformdirs.user_data_path("winners-circle", appauthor=False)


def database(folder: Path, role: str) -> Path:
    """Return the path of the database for one of `ROLES`."""
    return folder / f"{role}.sqlite3"


def explain_error(folder: Path, error: Exception) -> str:
    """Return a short reason, for the user, why a file in this folder could not be used.

    For a full disk or a read-only folder SQLite says only that it failed, so those are checked here.
    """
    if isinstance(error, OSError) and error.strerror:
        return _CAUSES.get(error.errno, error.strerror)
    with suppress(OSError):
        if not os.access(folder, os.W_OK):
            return "its folder is read-only"
        if shutil.disk_usage(folder).free < _FULL_DISK_BYTES:
            return "the disk is full"
    return str(error)


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Make the folder if it is missing, and turn any OSError in the block into a FolderError."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield
    except OSError as error:
        reason = explain_error(folder, error)
        raise FolderError(f"cannot write to the data folder {folder}: {reason}. Choose one with --data-dir.") from None


def create_private(path: Path) -> None:
    """Make sure that a file exists and can be written. A new one is readable by its owner only."""
    with writing_to(path.parent):
        os.close(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600))


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """Yield an empty private file to fill. It replaces `path` if the block succeeds, and is deleted otherwise."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.new")
    try:
        create_private(draft)
        os.truncate(draft, 0)
        yield draft
        with draft.open("r+b") as file:
            disk.sync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_private(path: Path, data: bytes) -> None:
    """Write a file atomically, readable by its owner only."""
    with writing_to(path.parent), atomic_write(path) as draft:
        draft.write_bytes(data)


@contextmanager
def locked(folder: Path, role: str) -> Iterator[None]:
    """Lock the folder for one `host` or one `play`. Raises FolderError if another has it.

    The lock is SQLite's own, which works on every system and ends with the process, however that ends.
    """
    path = folder / f"{role}.lock"
    if not os.path.exists(path):
        create_private(path)
    with writing_to(folder):
        try:
            lock = sqlite3.connect(path, timeout=0, isolation_level=None)
        except sqlite3.Error as error:
            raise OSError(0, explain_error(folder, error)) from None
    with closing(lock), _lock_directory(folder, role):
        try:
            lock.execute("PRAGMA journal_mode = MEMORY")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise FolderError(f"cannot lock {path}: {explain_error(folder, error)}.") from None
            raise _in_use_error(folder, role) from None
        yield


@contextmanager
def _lock_directory(folder: Path, role: str) -> Iterator[None]:
    """For a host, lock the directory itself, in case someone deletes the lock file.

    Windows does not need this, since it does not let an open file be deleted.
    """
    if sys.platform == "win32" or role != "host":
        yield
        return
    import fcntl

    with writing_to(folder):
        handle = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise _in_use_error(folder, role) from None
        except OSError:
            pass  # Some network file systems cannot lock a folder.
        yield
    finally:
        os.close(handle)


def _in_use_error(folder: Path, role: str) -> FolderError:
    """Return the error that says that another process has locked the folder."""
    return FolderError(f"another `winners-circle {role}` is using {folder}. Stop it, or choose another --data-dir.")
