"""Saving a command's result in a file, whole or not at all."""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path

from wc_net.storage import disk
from wc_tui.errors import BAD_INPUT, CommandError

_WORKBOOK_EXTENSIONS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")
_CAUSES: dict[int | None, str] = {
    errno.ENOENT: "its folder does not exist",
    errno.ENOSPC: "the disk is full",
    errno.EISDIR: "it is a folder",
    errno.EACCES: "it or its folder is read-only, or another program has it open",
}


def save_file(data: bytes, path: Path, *, overwrite: bool) -> None:
    """Save bytes in a file, or raise CommandError. If saving fails, a file that was there is unchanged."""
    if path.suffix.lower() in _WORKBOOK_EXTENSIONS:
        raise CommandError(f"cannot write {path}: --output writes no workbooks. A spreadsheet opens .csv.", BAD_INPUT)
    try:
        if not overwrite and _has_other_content(path, data):
            raise CommandError(f"{path} already exists. Delete it, or choose another name.", BAD_INPUT)
        _write_atomically(data, path)
    except OSError as error:
        raise CommandError(f"cannot write {path}: {_CAUSES.get(error.errno, error.strerror)}.") from None


def _has_other_content(path: Path, data: bytes) -> bool:
    """Return whether there is a file at `path` that is neither empty nor the same as `data`."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(data) + 1) not in (b"", data)


def _write_atomically(data: bytes, path: Path) -> None:
    """Write a temporary file beside `path`, and then rename it to take the place of `path`."""
    if path.exists() and not path.is_file():
        # A pipe or a device must be written to, and not replaced.
        path.write_bytes(data)
        return
    target = Path(os.path.realpath(path))
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    temporary = target.with_name(f".winners-circle.{os.getpid()}.new")
    try:
        with temporary.open("xb") as file:
            if target.exists():
                shutil.copymode(target, temporary)
            file.write(data)
            file.flush()
            disk.sync(file.fileno())
        temporary.replace(target)
    finally:
        with suppress(OSError):
            temporary.unlink()
