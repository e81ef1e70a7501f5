"""The `--output` flag: sending a command's result to that file, or else to standard output."""

import sys
from pathlib import Path

from wc_tui.files.saving import save_file


def write_text(text: str, path: Path | None) -> None:
    """Print text in the terminal's encoding, or save it as UTF-8. Either way, a newline is added."""
    if path is None:
        print(text)
    else:
        write_bytes(f"{text}\n".encode(errors="backslashreplace"), path)


def write_bytes(data: bytes, path: Path | None, *, overwrite: bool = True) -> None:
    """Print bytes as they are, or save them."""
    if path is None:
        sys.stdout.buffer.write(data)
    else:
        save_file(data, path, overwrite=overwrite)
