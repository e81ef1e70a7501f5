"""What the SSH server and the web server share: the host, who gets in, the open sockets and the host's addresses."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from wc_net import addresses
from wc_net.admission import Access, Admission
from wc_net.host.guest import Peer
from wc_net.host.host import Host
from wc_net.socket_guard import OpenSockets

_STOP_SECONDS = 3


@dataclass(frozen=True)
class ServerOptions:
    bind: str | None = None
    port: int = 2222
    public: bool = False
    advertise: str | None = None
    access: Access = field(default_factory=Access)
    # A person may be reading a fingerprint, or be asked to press Return.
    login_seconds: float = 600
    session_seconds: float = 600
    keepalive_seconds: float = 10


class Entrance:
    def __init__(self, host: Host, options: ServerOptions) -> None:
        self.host = host
        self.options = options
        self.admission = Admission(host.services.limits, options.access, public=options.public)
        self.sockets = OpenSockets()
        self.tasks: set[asyncio.Task[None]] = set()
        """The guests' apps."""
        self.bound: list[addresses.Address] = []
        self._ssh_port = options.port
        self._web_url: Callable[[str], str | None] = lambda address: None

    def advertise_ssh(self, port: int, bound: list[addresses.Address]) -> None:
        self._ssh_port = port
        self.bound = bound

    def advertise_web(self, url_for: Callable[[str], str]) -> None:
        """Say where a browser finds this host, given one of its addresses."""
        self._web_url = url_for

    def peer(self, origin: str, key: str | None, local: addresses.Address) -> Peer:
        """Describe a guest. The address that they came by will serve their friends, unless it is a local one."""
        shareable = not (self.options.advertise or local.is_loopback or local.is_link_local)
        address = str(local) if shareable else self.reachable_at()[0]
        return Peer(origin, key, address, self._ssh_port, self._web_url(address), self.admission.access.admits_browsers)

    def reachable_at(self) -> list[str]:
        """List the addresses to give to friends, the likeliest first."""
        if self.options.advertise:
            return [self.options.advertise]
        everywhere = {address.version for address in self.bound if address.is_unspecified}
        if not everywhere:
            return [str(address) for address in self.bound]
        found = addresses.likeliest_first(i for i in addresses.interfaces() if i.address.version in everywhere)
        return [str(address) for address in found] or ["localhost"]

    async def stop(self) -> None:
        """Stop the host, let every app hand its terminal back, and then end what is left. Stop the servers first."""
        self.host.stop()
        for guard in list(self.sockets.all):
            if not guard.has_session:
                guard.abort()
        with suppress(TimeoutError):
            async with asyncio.timeout(_STOP_SECONDS):
                while self.sockets.all:
                    await asyncio.sleep(0.02)
        for guard in list(self.sockets.all):
            guard.abort()
        if self.tasks:
            await asyncio.wait(self.tasks, timeout=_STOP_SECONDS)
