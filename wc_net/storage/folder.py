"""The data folder: where it is, who is using it, and the secrets in it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import platformdirs

# `host` and `play` each have a database and a lock, so that they can run side by side.
ROLES = ("host", "play")


class FolderError(Exception):
    """The data folder cannot be used. The message is one line, for whoever ran the command."""


def default_folder() -> Path:
    return platformdirs.user_data_path("winners-circle", appauthor=False)


def database(folder: Path, role: str) -> Path:
    return folder / f"{role}.sqlite3"


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield
    except OSError as error:
        reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise FolderError(f"cannot write to the data folder {folder}: {reason}. Choose one with --data-dir.") from None


def create_private(path: Path) -> None:
    """Make sure that a file exists and can be written. A new one is readable by its owner only."""
    with writing_to(path.parent):
        os.close(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600))


def write_private(path: Path, data: bytes) -> None:
    """Write a whole file or nothing, readable by its owner only."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.new")
    create_private(draft)
    with writing_to(path.parent):
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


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
            raise OSError(0, str(error)) from None
    with closing(lock):
        try:
            lock.execute("PRAGMA journal_mode = MEMORY")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise FolderError(f"cannot lock {path}: {error}.") from None
            raise FolderError(
                f"another `winners-circle {role}` is using {folder}. Stop it, or choose another --data-dir."
            ) from None
        yield
