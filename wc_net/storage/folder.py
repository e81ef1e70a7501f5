"""The data folder: where it is, who is using it, and the secrets in it."""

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
_NEARLY_NOTHING = 256 * 1024
_CAUSES: dict[int | None, str] = {errno.EEXIST: "it is a file", errno.ENOSPC: "the disk is full"}


class FolderError(Exception):
    """The data folder cannot be used. The message is one line, for whoever ran the command."""


def default_folder() -> Path:
    return platformdirs.user_data_path("winners-circle", appauthor=False)


def database(folder: Path, role: str) -> Path:
    return folder / f"{role}.sqlite3"


def trouble(folder: Path, error: Exception) -> str:
    """Why a file here cannot be used. For a full disk or a read-only folder, SQLite says only that it failed."""
    if isinstance(error, OSError) and error.strerror:
        return _CAUSES.get(error.errno, error.strerror)
    with suppress(OSError):
        if not os.access(folder, os.W_OK):
            return "its folder is read-only"
        if shutil.disk_usage(folder).free < _NEARLY_NOTHING:
            return "the disk is full"
    return str(error)


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield
    except OSError as error:
        reason = trouble(folder, error)
        raise FolderError(f"cannot write to the data folder {folder}: {reason}. Choose one with --data-dir.") from None


def create_private(path: Path) -> None:
    """Make sure that a file exists and can be written. A new one is readable by its owner only."""
    with writing_to(path.parent):
        os.close(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600))


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """An empty private file to fill. It then becomes `path` whole, or not at all."""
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
    """Write a whole file or nothing, readable by its owner only."""
    with writing_to(path.parent), drafted(path) as draft:
        draft.write_bytes(data)


@contextmanager
def locked(folder: Path, role: str) -> Iterator[None]:
    """Hold the folder for one `host` or one `play`.

    The lock is SQLite's own, which works on every system and ends with the process, however that ends.
    """
    path = folder / f"{role}.lock"
    if not os.path.exists(path):
        create_private(path)
    with writing_to(folder):
        try:
            lock = sqlite3.connect(path, timeout=0, isolation_level=None)
        except sqlite3.Error as error:
            raise OSError(0, trouble(folder, error)) from None
    with closing(lock), _folder_held(folder, role):
        try:
            lock.execute("PRAGMA journal_mode = MEMORY")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise FolderError(f"cannot lock {path}: {trouble(folder, error)}.") from None
            raise _in_use(folder, role) from None
        yield


@contextmanager
def _folder_held(folder: Path, role: str) -> Iterator[None]:
    """A host also locks the folder itself, in case someone deletes its lock file. Windows would not let them."""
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
            raise _in_use(folder, role) from None
        except OSError:
            pass  # Some network file systems cannot lock a folder.
        yield
    finally:
        os.close(handle)


def _in_use(folder: Path, role: str) -> FolderError:
    return FolderError(f"another `winners-circle {role}` is using {folder}. Stop it, or choose another --data-dir.")
