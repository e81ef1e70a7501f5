"""The SSH server: its sockets, its algorithms, and the one session that each connection may have."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import asyncssh

from wc_net import addresses
from wc_net.admission import Access, Admission
from wc_net.host.guest import Peer
from wc_net.host.host import Host
from wc_net.listener import accept_for_ever, listening_sockets
from wc_net.socket_guard import OpenSockets, SocketGuard
from wc_net.ssh import internals
from wc_net.ssh.connect import SOFTWARE
from wc_net.ssh.login import Login
from wc_net.ssh.session import Program, SshSession

# Curve25519 comes first because Dropbear 2022.83 fails when ML-KEM does. The client's order decides anyway.
_KEY_EXCHANGES = ("curve25519-sha256", "curve25519-sha256@libssh.org", "mlkem768x25519-sha256*")
# ChaCha20 is left out: clients would prefer it, and it costs asyncssh more for each packet than AES does.
_CIPHERS = ("aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr")
_MACS = ("hmac-sha2-256-etm@openssh.com", "hmac-sha2-512-etm@openssh.com", "hmac-sha2-256")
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


def _disconnect_packet(reason: str) -> bytes:
    """SSH_MSG_DISCONNECT (RFC 4253, section 11.1). Before keys are agreed it is sent in the clear."""
    too_many_connections = 12
    words = reason.encode()
    payload = b"\x01" + too_many_connections.to_bytes(4, "big") + len(words).to_bytes(4, "big") + words + bytes(4)
    padding = 4 + -(len(payload) + 9) % 8
    return (len(payload) + padding + 1).to_bytes(4, "big") + bytes([padding]) + payload + bytes(padding)


class Server:
    def __init__(self, host: Host, key: asyncssh.SSHKey, program: Program, options: ServerOptions) -> None:
        self.host, self.options, self.program = host, options, program
        self.admission = Admission(host.services.limits, options.access, public=options.public)
        self.sockets = OpenSockets()
        self.tasks: set[asyncio.Task[None]] = set()
        self.port = options.port
        self.bound: list[addresses.Address] = []
        self.web_url: Callable[[str], str | None] = lambda address: None
        """Where a browser finds this host, given one of its addresses."""
        self._key, self.fingerprint = key, key.get_fingerprint()
        self._listeners: list[asyncio.Task[None]] = []
        self._arriving: SocketGuard

    async def start(self) -> None:
        self.host.start()
        self._make_protocol = await internals.protocol_factory(self._ssh_options())
        listening = listening_sockets(self.options.bind, self.port, "--port")
        self.port = listening[0].getsockname()[1]
        self.bound = [addresses.parse(sock.getsockname()[0]) for sock in listening]
        self._listeners = [asyncio.create_task(accept_for_ever(sock, partial(SocketGuard, self))) for sock in listening]

    def protocol_for(self, guard: SocketGuard) -> asyncio.Protocol:
        # asyncssh calls the server factory, with no arguments, from `connection_made`, which comes next.
        self._arriving = guard
        return self._make_protocol()

    def refusal(self, reason: str) -> bytes:
        return f"SSH-2.0-{SOFTWARE}\r\n".encode() + _disconnect_packet(reason)

    def is_proxy(self, address: addresses.Address) -> bool:
        return False

    def peer(self, origin: str, key: str | None, local: addresses.Address) -> Peer:
        """The address by which a guest got here will serve their friends, unless it is this machine's own."""
        shareable = not (self.options.advertise or local.is_loopback or local.is_link_local)
        address = str(local) if shareable else self.reachable_at()[0]
        return Peer(origin, key, address, self.port, self.web_url(address), self.admission.access.admits_browsers)

    async def stop(self) -> None:
        """Let every app hand its terminal back, then end what is left."""
        for listener in self._listeners:
            listener.cancel()
        self.host.stop()
        await asyncio.gather(*self._listeners, return_exceptions=True)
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

    def reachable_at(self) -> list[str]:
        """The addresses to give to friends, the likeliest first."""
        if self.options.advertise:
            return [self.options.advertise]
        everywhere = {address.version for address in self.bound if address.is_unspecified}
        if not everywhere:
            return [str(address) for address in self.bound]
        found = addresses.likeliest_first(i for i in addresses.interfaces() if i.address.version in everywhere)
        return [str(address) for address in found] or ["localhost"]

    def _ssh_options(self) -> asyncssh.SSHServerConnectionOptions:
        return asyncssh.SSHServerConnectionOptions(
            config=None,
            server_factory=lambda: _Visit(self, self._arriving),
            server_host_keys=[self._key],
            server_version=SOFTWARE,
            kex_algs=",".join(_KEY_EXCHANGES),
            encryption_algs=_CIPHERS,
            mac_algs=_MACS,
            compression_algs=["none"],
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            x509_trusted_certs=None,
            login_timeout=self.options.login_seconds,
            window=64 * 1024,
        )


class _Visit(Login):
    """One connection, from login to its session. Forwarding of every kind is refused by default."""

    def __init__(self, server: Server, guard: SocketGuard) -> None:
        super().__init__(server.admission, guard.origin, server.host.services.store)
        self._server, self._guard = server, guard
        self._opened = False

    def auth_completed(self) -> None:
        self._guard.logged_in = True
        self._guard.abort_after(self._server.options.session_seconds)

    def session_requested(self) -> SshSession:
        if self._opened:
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, "One session for each connection")
        self._opened = True
        server = self._server
        # Not before now: a client that is asking its user a question answers nothing.
        self.connection.set_keepalive(server.options.keepalive_seconds, count_max=3)
        peer = server.peer(self._guard.origin, self.key, addresses.parse(self.connection.get_extra_info("sockname")[0]))
        return SshSession(server.host, peer, self.user, self._guard, server.program, server.tasks)
