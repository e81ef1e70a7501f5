"""Sending a command's result to standard output, or to the file that `--output` names."""

import errno
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from wc_net.storage import disk
from wc_tui.cli import BAD_INPUT, CommandError

_WORKBOOK_EXTENSIONS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")
_CAUSES: dict[int | None, str] = {
    errno.ENOENT: "its folder does not exist",
    errno.ENOSPC: "the disk is full",
    errno.EISDIR: "it is a folder",
    errno.EACCES: "it or its folder is read-only, or another program has it open",
}


def write_text(lines: str, path: Path | None) -> None:
    """Print lines in the terminal's encoding, or save them as UTF-8."""
    if path is None:
        print(lines)
    else:
        write_bytes(f"{lines}\n".encode(errors="backslashreplace"), path)


def write_bytes(data: bytes, path: Path | None, *, overwrite: bool = True) -> None:
    """Print bytes as they are, or save them. If saving fails, a file that was there is unchanged."""
    if path is None:
        sys.stdout.buffer.write(data)
        return
    if path.suffix.lower() in _WORKBOOK_EXTENSIONS:
        raise CommandError(f"cannot write {path}: --output writes no workbooks. A spreadsheet opens .csv.", BAD_INPUT)
    try:
        if not overwrite and _has_other_content(path, data):
            raise CommandError(f"{path} already exists. Delete it, or choose another name.", BAD_INPUT)
        _save(data, path)
    except OSError as error:
        raise CommandError(f"cannot write {path}: {_CAUSES.get(error.errno, error.strerror)}.") from None


def _has_other_content(path: Path, data: bytes) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(data) + 1) not in (b"", data)


def _save(data: bytes, path: Path) -> None:
    """Write a draft beside the file, and then put it in the file's place."""
    if path.exists() and not path.is_file():
        # A pipe or a device must be written to, and not replaced.
        path.write_bytes(data)
        return
    target = Path(os.path.realpath(path))
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    draft = target.with_name(f".winners-circle.{os.getpid()}.new")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            disk.sync(file.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
