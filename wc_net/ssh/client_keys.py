"""What `join` knows of itself and of hosts: the player's keys, and the host keys that they have accepted."""

import base64
import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import asyncssh
import msgspec

from wc_net.ssh.client_config import HostConfig
from wc_net.ssh.keys import own_key
from wc_net.ssh.target import Target
from wc_net.storage.folder import CLIENT_KEY, KNOWN_HOSTS, FolderError, write_private

Key = asyncssh.SSHKey | asyncssh.SSHKeyPair
AskPassphrase = Callable[[Path], str]

# In OpenSSH's order, so that the same key comes first either way.
_USUAL_FILES = ("id_rsa", "id_ecdsa", "id_ecdsa_sk", "id_ed25519", "id_ed25519_sk")
_PASSPHRASE_TRIES = 3


def read_key(path: Path, ask: AskPassphrase) -> asyncssh.SSHKey | None:
    """None if it has a passphrase that was not given. Raises OSError or ValueError if it is no key."""
    passphrase = None
    for tries_left in reversed(range(_PASSPHRASE_TRIES + 1)):
        try:
            return asyncssh.read_private_key(path, passphrase)
        except ValueError as error:
            if passphrase is None and "passphrase" not in str(error).lower():
                raise
        if not (tries_left and (passphrase := ask(path))):
            break
    return None


async def player_keys(folder: Path, ask: AskPassphrase, config: HostConfig) -> list[Key]:
    """The keys that ssh would offer, in its order. Failing those, a key of our own.

    First come the agent's keys that are also in the files to use, then its others, and then the other files.
    """
    files = config.identity_files or [Path.home() / ".ssh" / name for name in _USUAL_FILES]
    public = {path: _public_data(path) for path in files}
    held: list[Key] = []
    with suppress(OSError, ValueError, asyncssh.Error):
        held += await (await asyncssh.connect_agent(config.agent or "")).get_keys()
    keys = [key for key in held if key.public_data in public.values()]
    if not config.identities_only:
        keys += [key for key in held if key.public_data not in public.values()]
    for path in files:
        if all(key.public_data != public[path] for key in keys):
            with suppress(OSError, ValueError, RuntimeError):
                if key_in_file := read_key(path, (lambda path: "") if keys else ask):
                    keys.append(key_in_file)
    return keys or [own_key(folder / CLIENT_KEY)]


def _public_data(path: Path) -> bytes | None:
    for candidate in (f"{path}.pub", path):
        with suppress(OSError, ValueError):
            return asyncssh.read_public_key(candidate).public_data
    return None


def public_line(key: Key) -> str:
    """The key as a line of an authorized_keys file."""
    return f"{key.algorithm.decode()} {base64.b64encode(key.public_data).decode()}"


class KnownHosts:
    def __init__(self, folder: Path) -> None:
        self._path = folder / KNOWN_HOSTS

    def _read(self) -> dict[str, str]:
        try:
            return msgspec.convert(json.loads(self._path.read_bytes()), dict[str, str])
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (OSError, ValueError, msgspec.ValidationError) as error:
            raise FolderError(f"cannot read {self._path}: {error}. Mend it, or move it aside.") from None

    def fingerprint(self, target: Target) -> str | None:
        return self._read().get(str(target))

    def accept(self, target: Target, fingerprint: str) -> None:
        write_private(self._path, json.dumps(self._read() | {str(target): fingerprint}, indent=1).encode())
