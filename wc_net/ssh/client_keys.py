"""The keys that `join` uses: the player's own, and the host keys that the player has accepted."""

import base64
import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import asyncssh
import msgspec

from wc_net.ssh.client_config import HostConfig
from wc_net.ssh.keys import load_or_create_key
from wc_net.ssh.target import Target
from wc_net.storage.folder import CLIENT_KEY, KNOWN_HOSTS, FolderError, write_private

Key = asyncssh.SSHKey | asyncssh.SSHKeyPair
AskPassphrase = Callable[[Path], str]

# These are in OpenSSH's order, so that `join` and `ssh` offer the same key first.
_USUAL_FILES = ("id_rsa", "id_ecdsa", "id_ecdsa_sk", "id_ed25519", "id_ed25519_sk")
_PASSPHRASE_TRIES = 3


def read_key(path: Path, ask: AskPassphrase) -> asyncssh.SSHKey | None:
    """Read a private key, calling `ask` for its passphrase if it has one.

    Returns None if the right passphrase is not given. Raises OSError or ValueError if the file is not a key.
    """
    try:
        return asyncssh.read_private_key(path, None)
    except ValueError as error:
        if "passphrase" not in str(error).lower():
            raise
    for _ in range(_PASSPHRASE_TRIES):
        passphrase = ask(path)
        if not passphrase:
            break
        with suppress(ValueError):
            return asyncssh.read_private_key(path, passphrase)
    return None


async def player_keys(folder: Path, ask: AskPassphrase, config: HostConfig) -> list[Key]:
    """List the keys that ssh would offer, in its order. If there are none, use this program's own key.

    First come the agent's keys that are also in the files to use, then its others, and then the other files.
    """
    files = config.identity_files or [Path.home() / ".ssh" / name for name in _USUAL_FILES]
    public = {path: _public_data(path) for path in files}
    agent_keys: list[Key] = []
    with suppress(OSError, ValueError, asyncssh.Error):
        agent = await asyncssh.connect_agent(config.agent or "")
        agent_keys += await agent.get_keys()
    keys = [key for key in agent_keys if key.public_data in public.values()]
    if not config.identities_only:
        keys += [key for key in agent_keys if key.public_data not in public.values()]
    for path in files:
        if all(key.public_data != public[path] for key in keys):
            # The player is asked for a passphrase only if there is no other key to offer.
            ask_passphrase = _give_no_passphrase if keys else ask
            with suppress(OSError, ValueError, RuntimeError):
                if key_in_file := read_key(path, ask_passphrase):
                    keys.append(key_in_file)
    return keys or [load_or_create_key(folder / CLIENT_KEY)]


def _give_no_passphrase(path: Path) -> str:
    return ""


def _public_data(path: Path) -> bytes | None:
    """Return the public half of a private key file, from its .pub file or else itself, or None if neither reads."""
    for candidate in (f"{path}.pub", path):
        with suppress(OSError, ValueError):
            return asyncssh.read_public_key(candidate).public_data
    return None


def public_line(key: Key) -> str:
    """Format a key as a line of an authorized_keys file."""
    return f"{key.algorithm.decode()} {base64.b64encode(key.public_data).decode()}"


class KnownHosts:
    """The host keys that the player has accepted, which are stored in the data folder."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / KNOWN_HOSTS

    def _read(self) -> dict[str, str]:
        """Return the stored fingerprints, by "host:port". Raises FolderError if the file is damaged."""
        try:
            return msgspec.convert(json.loads(self._path.read_bytes()), dict[str, str])
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (OSError, ValueError, msgspec.ValidationError) as error:
            raise FolderError(f"cannot read {self._path}: {error}. Mend it, or move it aside.") from None

    def fingerprint(self, target: Target) -> str | None:
        """Return the fingerprint that was accepted for a host, or None if there is none yet."""
        return self._read().get(str(target))

    def accept(self, target: Target, fingerprint: str) -> None:
        """Store a host's fingerprint, in place of any earlier one."""
        write_private(self._path, json.dumps(self._read() | {str(target): fingerprint}, indent=1).encode())
