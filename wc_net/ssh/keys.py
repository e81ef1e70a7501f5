"""Key files: the private key that this program makes for itself, and the host's authorized_keys file."""

import os
import re
import stat
from dataclasses import dataclass
from pathlib import Path

import asyncssh

from wc_net.storage.folder import FolderError, write_private

# Each of these forbids something that no guest can do anyway.
_HARMLESS_OPTIONS = {"no-agent-forwarding", "no-port-forwarding", "no-user-rc", "no-x11-forwarding"}
_KEY_TYPES = ("ssh-", "ecdsa-", "sk-")
_KEY_DATA = re.compile(r"AAAA[A-Za-z0-9+/]{40,}")


def load_or_create_key(path: Path) -> asyncssh.SSHKey:
    """Return the private key in this file, which is generated on first use and never replaced."""
    if not os.path.exists(path):
        write_private(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    try:
        if os.name == "posix" and path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
            path.chmod(0o600)
        return asyncssh.read_private_key(path)
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else "it is not a private key"
        raise FolderError(f"cannot use {path}: {reason}. Restore it, or move it aside to get a new key.") from None


@dataclass(frozen=True)
class AuthorizedKeys:
    """What was read from an authorized_keys file."""

    fingerprints: frozenset[str]
    problems: tuple[tuple[int, str], ...]
    """The lines that admit nobody, by number, each with the reason."""
    lines_with_extra_keys: tuple[int, ...]
    """The numbers of the lines that have a second key. OpenSSH takes that for a comment, and so does this."""


def read_authorized_keys(text: str) -> AuthorizedKeys:
    """Parse the text of an authorized_keys file. A bad line is reported in the result, and raises nothing."""
    fingerprints = set()
    problems = []
    lines_with_extra_keys = []
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        words = line.split()
        if not words or words[0].startswith("#"):
            continue
        try:
            fingerprints.add(_fingerprint(words))
            if len(_KEY_DATA.findall(line)) > 1:
                lines_with_extra_keys.append(number)
        except ValueError as error:
            problems.append((number, str(error)))
    return AuthorizedKeys(frozenset(fingerprints), tuple(problems), tuple(lines_with_extra_keys))


def _fingerprint(words: list[str]) -> str:
    """Return the fingerprint of the key on a line, given the line's words. Raises ValueError with the reason."""
    if not words[0].startswith(_KEY_TYPES):
        if "PRIVATE" in words:
            raise ValueError("this is a private key; use the .pub file")
        if not any(word.startswith(_KEY_TYPES) for word in words):
            raise ValueError("it is not an OpenSSH public key")
        if not set(words[0].lower().split(",")) <= _HARMLESS_OPTIONS:
            raise ValueError("it has options that this host cannot enforce")
        words = words[1:]
    try:
        return asyncssh.import_public_key(" ".join(words[:2])).get_fingerprint()
    except ValueError:
        raise ValueError("the key is cut short, damaged or of an unknown type") from None
