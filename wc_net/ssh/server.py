"""The SSH server: its sockets, its algorithms, and the one session that each connection may have."""

import asyncio
import errno
import os
import socket
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import asyncssh

from wc_net import addresses
from wc_net.admission import Access, Admission
from wc_net.host.guest import Peer
from wc_net.host.host import Host
from wc_net.listener import accept_for_ever
from wc_net.ssh import internals
from wc_net.ssh.connect import SOFTWARE
from wc_net.ssh.login import Login
from wc_net.ssh.session import Program, SshSession
from wc_net.ssh.socket_guard import OpenSockets, SocketGuard

# Curve25519 comes first because Dropbear 2022.83 fails when ML-KEM does. The client's order decides anyway.
_KEY_EXCHANGES = ("curve25519-sha256", "curve25519-sha256@libssh.org", "mlkem768x25519-sha256*")
# ChaCha20 is left out: clients would prefer it, and it costs asyncssh more for each packet than AES does.
_CIPHERS = ("aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr")
_MACS = ("hmac-sha2-256-etm@openssh.com", "hmac-sha2-512-etm@openssh.com", "hmac-sha2-256")
_STOP_SECONDS = 3


class ListenError(Exception):
    """The server cannot listen. The message is one line, for whoever ran the command."""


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


class Server:
    def __init__(self, host: Host, key: asyncssh.SSHKey, program: Program, options: ServerOptions) -> None:
        self.host, self.options, self.program = host, options, program
        self.admission = Admission(host.services.limits, options.access, public=options.public)
        self.sockets = OpenSockets()
        self.tasks: set[asyncio.Task[None]] = set()
        self.port = options.port
        self.bound: list[addresses.Address] = []
        self._key, self.fingerprint = key, key.get_fingerprint()
        self._listeners: list[asyncio.Task[None]] = []
        self._arriving: SocketGuard

    async def start(self) -> None:
        make_protocol = await internals.protocol_factory(self._ssh_options())

        def make_ssh(guard: SocketGuard) -> asyncio.Protocol:
            # asyncssh calls the server factory, with no arguments, from `connection_made`, which comes next.
            self._arriving = guard
            return make_protocol()

        guard = partial(SocketGuard, self.admission, self.sockets, make_ssh)
        self._listeners = [asyncio.create_task(accept_for_ever(sock, guard)) for sock in self._listening_sockets()]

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

    def _listening_sockets(self) -> list[socket.socket]:
        bind, where = self.options.bind, f"{self.options.bind or 'every interface'}, port {self.port}"
        sockets: list[socket.socket] = []
        try:
            for family, address in self._wanted():
                try:
                    sockets.append(socket.create_server((address[0], self.port, *address[2:]), family=family))
                except OSError as error:
                    # A machine without IPv6 is no reason not to play.
                    if family != socket.AF_INET6 or error.errno == errno.EADDRINUSE or not sockets:
                        raise
                    continue
                self.port = sockets[-1].getsockname()[1]
                self.bound.append(addresses.parse(address[0]))
        except (OSError, UnicodeError) as error:
            for sock in sockets:
                sock.close()
            number = getattr(error, "errno", None)
            if number == errno.EADDRINUSE:
                raise ListenError(f"port {self.port} is already in use. Choose another with --port.") from None
            if number == errno.EADDRNOTAVAIL or isinstance(error, socket.gaierror | UnicodeError):
                raise ListenError(f"cannot listen on {bind}: it is not an address of this machine.") from None
            raise ListenError(f"cannot listen on {where}: {os.strerror(number or 0)}.") from None
        return sockets

    def _wanted(self) -> list[tuple[socket.AddressFamily, tuple[str, ...]]]:
        if self.options.bind is None:
            return [(socket.AF_INET, ("0.0.0.0",)), (socket.AF_INET6, ("::",))]
        found = socket.getaddrinfo(self.options.bind.strip("[]"), None, type=socket.SOCK_STREAM)
        return sorted({(family, address) for family, _, _, _, address in found})  # type: ignore[misc]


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
        # The address by which this guest got here will serve their friends, unless it is this machine's own.
        local = addresses.parse(self.connection.get_extra_info("sockname")[0])
        shareable = not (server.options.advertise or local.is_loopback or local.is_link_local)
        peer = Peer(self._guard.origin, self.key, str(local) if shareable else server.reachable_at()[0], server.port)
        return SshSession(server.host, peer, self.user, self._guard, server.program, server.tasks)
