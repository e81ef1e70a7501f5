"""Reading `~/.ssh/config`, so that `join` uses the same address, user and keys as `ssh` would."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import asyncssh


@dataclass(frozen=True)
class HostConfig:
    """The settings that `~/.ssh/config` has for one host."""

    path: Path | None = None
    """The file, for asyncssh to follow its HostName, ProxyJump and ProxyCommand."""
    port: int | None = None
    user: str = ""
    identity_files: tuple[Path, ...] = ()
    identities_only: bool = False
    agent: str | None = None


def config_path() -> Path:
    """Return the path of the user's OpenSSH configuration file."""
    return Path(os.path.expanduser("~"), ".ssh", "config")


def read_config(host: str) -> HostConfig:
    """Return the settings for a host. Raises OSError or ValueError if the file exists and cannot be read."""
    path = config_path()
    if not os.path.exists(path):
        return HostConfig()
    options = asyncssh.SSHClientConnectionOptions(
        host=host, config=[path], client_keys=None, known_hosts=None, x509_trusted_certs=None, gss_host=None
    )
    settings: Any = options.config
    agent = settings.get("IdentityAgent")
    return HostConfig(
        path,
        settings.get("Port"),
        settings.get("User") or "",
        tuple(Path(os.path.expanduser(name)) for name in settings.get("IdentityFile") or ()),
        bool(settings.get("IdentitiesOnly")),
        os.path.expanduser(agent) if agent and agent != "SSH_AUTH_SOCK" else None,
    )
