"""Parsing the address that is given to `join`, in any of the ways that people write it."""

from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address
from urllib.parse import unquote, urlsplit


@dataclass(frozen=True)
class Target:
    """A host to connect to, with any user name and table that its address included."""

    host: str
    port: int
    user: str = ""
    table: str = ""
    """The table's name, which may be followed by its code."""

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_target(typed: str, default_port: int) -> Target:
    """Parse HOST, HOST:PORT, an IPv6 address or an ssh:// URL, each of which may include NAME@.

    Raises ValueError with the reason.
    """
    typed = typed.strip()
    user, _, bare = typed.rpartition("@")
    with suppress(ValueError):
        if "://" not in typed:
            return Target(str(IPv6Address(bare)), default_port, user)
    url = urlsplit(typed if "://" in typed else f"ssh://{typed}")
    if url.scheme != "ssh":
        raise ValueError("only ssh:// addresses can be joined")
    if not url.hostname or any(char.isspace() for char in url.hostname):
        raise ValueError("it names no host")
    try:
        port = url.port
    except ValueError:
        port = 0
    if port == 0:
        raise ValueError("its port is not a number from 1 to 65535")
    return Target(
        url.hostname.replace("%25", "%"),
        port or default_port,
        unquote(url.username or ""),
        unquote(f"{url.path.strip('/')} {url.fragment}").strip(),
    )
