"""Reading the authorized keys and the password that say who may join a host."""

import os
import re
from pathlib import Path

from wc_net import text_files
from wc_net.ssh import keys
from wc_tui.errors import BAD_INPUT, CommandError
from wc_tui.system.environment import PASSWORD_VARIABLE
from wc_tui.system.streams import warn

_MAX_WARNINGS = 50


def read_invited_keys(path: Path | None) -> frozenset[str] | None:
    """Return the fingerprints in an authorized-keys file, or None without a file. Warns of each faulty line."""
    if path is None:
        return None
    # A key is ASCII, so text in the wrong encoding has either the same keys or none.
    candidates = [keys.read_authorized_keys(text) for text in read_possible_texts(path)]
    invited = max(candidates, key=lambda candidate: len(candidate.fingerprints))
    for number, reason in invited.problems[:_MAX_WARNINGS]:
        warn(f"{path}, line {number} admits nobody: {reason}.")
    for number in invited.lines_with_extra_keys[:_MAX_WARNINGS]:
        warn(f"{path}, line {number} has more than one key, and admits only the first. Give each its own line.")
    if not invited.fingerprints:
        raise CommandError(f"{path} has no usable key, so it would admit nobody.", BAD_INPUT)
    return invited.fingerprints


def read_passwords(path: Path | None) -> tuple[str, ...]:
    """Return the host's password, from the file or else from the environment. The result is empty if there is none.

    A file that is not Unicode gives one password for each encoding that it may be in.
    """
    # The variable is removed so that no worker process inherits it.
    from_environment = os.environ.pop(PASSWORD_VARIABLE, None)
    passwords = []
    if path:
        passwords = [_first_line(text) for text in read_possible_texts(path)]
    elif from_environment is not None:
        passwords = [from_environment]
    if len(set(passwords)) > 1:
        warn(f"{path} is not UTF-8, so its encoding is a guess. If the password is refused, save it as UTF-8.")
    if not all(password.strip() for password in passwords):
        raise CommandError(f"the password in {path or PASSWORD_VARIABLE} is empty.", BAD_INPUT)
    return tuple(passwords)


def read_possible_texts(path: Path) -> list[str]:
    """Return a file's text in each encoding that it may be in, or raise CommandError."""
    try:
        return text_files.readings(text_files.read_small_file(path))
    except (OSError, ValueError) as error:
        raise CommandError(f"cannot read {path}: {getattr(error, 'strerror', error)}.", BAD_INPUT) from None


def _first_line(text: str) -> str:
    """Return the first line that is not blank, without the spaces round it."""
    return re.split(r"[\r\n]", text.strip(), maxsplit=1)[0].strip()
