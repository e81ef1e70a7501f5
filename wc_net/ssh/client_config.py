"""What `~/.ssh/config` says about a host, so that `join` goes where `ssh` would, as whom it would."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import asyncssh


@dataclass(frozen=True)
class HostConfig:
    path: Path | None = None
    """The file, for asyncssh to follow its HostName, ProxyJump and ProxyCommand."""
    port: int | None = None
    user: str = ""
    identity_files: tuple[Path, ...] = ()
    identities_only: bool = False
    agent: str | None = None


def config_path() -> Path:
    return Path(os.path.expanduser("~"), ".ssh", "config")


def read_config(host: str) -> HostConfig:
    """Raises OSError or ValueError if the file is there and cannot be read."""
    path = config_path()
    if not os.path.exists(path):
        return HostConfig()
    options = asyncssh.SSHClientConnectionOptions(
        host=host, config=[path], client_keys=None, known_hosts=None, x509_trusted_certs=None, gss_host=None
    )
    said: Any = options.config
    agent = said.get("IdentityAgent")
    return HostConfig(
        path,
        said.get("Port"),
        said.get("User") or "",
        tuple(Path(os.path.expanduser(name)) for name in said.get("IdentityFile") or ()),
        bool(said.get("IdentitiesOnly")),
        os.path.expanduser(agent) if agent and agent != "SSH_AUTH_SOCK" else None,
    )
