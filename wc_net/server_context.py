"""What the SSH server and the web server share: the host, admission, the open sockets and the host's addresses."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from wc_net import addresses
from wc_net.admission import Access, Admission
from wc_net.host.guest import Peer
from wc_net.host.host import Host
from wc_net.socket_guard import OpenSockets

_STOP_SECONDS = 3
_STOP_POLL_SECONDS = 0.02


@dataclass(frozen=True)
class ServerOptions:
    """Where the servers listen, whom they admit, and their timeouts."""

    bind: str | None = None
    port: int = 2222
    public: bool = False
    """Whether to admit addresses from outside the local network."""
    advertise: str | None = None
    """The address to put in invitations, in place of one of this machine's own."""
    access: Access = field(default_factory=Access)
    # These are long, since a person may be reading a fingerprint, or be asked to press Return.
    login_seconds: float = 600
    session_seconds: float = 600
    """How long a client that has logged in may take to open its session."""
    keepalive_seconds: float = 10


class ServerContext:
    """The state that the SSH server and the web server share."""

    def __init__(self, host: Host, options: ServerOptions) -> None:
        self.host = host
        self.options = options
        self.admission = Admission(host.services.limits, options.access, public=options.public)
        self.sockets = OpenSockets()
        self.tasks: set[asyncio.Task[None]] = set()
        """The tasks that run the guests' apps."""
        self.bound: list[addresses.Address] = []
        """The addresses on which the SSH server listens."""
        self._ssh_port = options.port
        self._web_url: Callable[[str], str | None] = lambda address: None

    def advertise_ssh(self, port: int, bound: list[addresses.Address]) -> None:
        """Record the port and the addresses on which the SSH server listens, for invitations."""
        self._ssh_port = port
        self.bound = bound

    def advertise_web(self, url_for: Callable[[str], str]) -> None:
        """Record the function that turns one of this host's addresses into its URL, for invitations."""
        self._web_url = url_for

    def peer(self, origin: str, key: str | None, local: addresses.Address) -> Peer:
        """Describe a new guest to the host, with the address to put in that guest's invitations.

        That is `local`, the address that they connected to, unless other machines cannot use it or `advertise` is set.
        """
        shareable = not (self.options.advertise or local.is_loopback or local.is_link_local)
        return self._peer(origin, key, str(local) if shareable else self.reachable_at()[0])

    def local_peer(self, key: str) -> Peer:
        """Describe the guest who is at the host's own terminal."""
        return replace(self._peer("this terminal", key, self.reachable_at()[0]), is_local=True)

    def _peer(self, origin: str, key: str | None, address: str) -> Peer:
        return Peer(origin, key, address, self._ssh_port, self._web_url(address), self.admission.access.admits_browsers)

    def web_address(self) -> str | None:
        """Return the likeliest URL at which a browser reaches this host, or None if it has no web server."""
        return self._web_url(self.reachable_at()[0])

    def reachable_at(self) -> list[str]:
        """List the addresses to give to friends, the likeliest first."""
        if self.options.advertise:
            return [self.options.advertise]
        wildcard_versions = {address.version for address in self.bound if address.is_unspecified}
        if not wildcard_versions:
            return [str(address) for address in self.bound]
        listening = [each for each in addresses.interfaces() if each.address.version in wildcard_versions]
        found = addresses.likeliest_first(listening)
        return [str(address) for address in found] or ["localhost"]

    async def stop(self) -> None:
        """Stop the host, give each app time to restore its guest's terminal, and then close the remaining sockets.

        Stop the servers first, so that no new connection arrives.
        """
        self.host.stop()
        for guard in list(self.sockets.all):
            if not guard.has_session:
                guard.abort()
        with suppress(TimeoutError):
            async with asyncio.timeout(_STOP_SECONDS):
                while self.sockets.all:
                    await asyncio.sleep(_STOP_POLL_SECONDS)
        for guard in list(self.sockets.all):
            guard.abort()
        if self.tasks:
            await asyncio.wait(self.tasks, timeout=_STOP_SECONDS)
