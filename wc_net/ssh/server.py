"""The SSH server: its sockets, its algorithms, and the one session that each connection may have."""

import asyncio
from functools import partial

import asyncssh

from wc_net import addresses
from wc_net.listener import accept_for_ever, listening_sockets
from wc_net.server_context import ServerContext
from wc_net.socket_guard import SocketGuard
from wc_net.ssh import internals
from wc_net.ssh.connect import SOFTWARE
from wc_net.ssh.login import SshLogin
from wc_net.ssh.session import SshSession, TerminalProgram

# Curve25519 comes first because Dropbear 2022.83 fails when ML-KEM does. The client's order decides anyway.
_KEY_EXCHANGES = ("curve25519-sha256", "curve25519-sha256@libssh.org", "mlkem768x25519-sha256*")
# ChaCha20 is left out: clients would prefer it, and it costs asyncssh more for each packet than AES does.
_CIPHERS = ("aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr")
_MACS = ("hmac-sha2-256-etm@openssh.com", "hmac-sha2-512-etm@openssh.com", "hmac-sha2-256")


def _disconnect_packet(reason: str) -> bytes:
    """Build SSH_MSG_DISCONNECT (RFC 4253, section 11.1), unencrypted, as it is sent before the key exchange."""
    message_type = b"\x01"
    code = asyncssh.DISC_TOO_MANY_CONNECTIONS.to_bytes(4, "big")
    description = reason.encode()
    empty_language_tag = bytes(4)
    payload = message_type + code + len(description).to_bytes(4, "big") + description + empty_language_tag
    # A packet has five bytes of lengths, its payload and at least four of padding, and is a multiple of eight long.
    padding = 4 + -(5 + len(payload) + 4) % 8
    return (len(payload) + padding + 1).to_bytes(4, "big") + bytes([padding]) + payload + bytes(padding)


class Server:
    """The SSH server. It runs `program` for each guest who opens a terminal."""

    def __init__(self, server_context: ServerContext, key: asyncssh.SSHKey, program: TerminalProgram) -> None:
        self.server_context = server_context
        self.options = server_context.options
        self.admission = server_context.admission
        self.sockets = server_context.sockets
        self.program = program
        self.port = server_context.options.port
        self._key = key
        self.fingerprint = key.get_fingerprint()
        self._listeners: list[asyncio.Task[None]] = []
        self._arriving: SocketGuard

    async def start(self) -> None:
        """Start listening, and set `port` to the port in use. Raises ListenError if that cannot be done."""
        self._make_protocol = await internals.protocol_factory(self._ssh_options())
        listening = listening_sockets(self.options.bind, self.port, "--port")
        self.port = listening[0].getsockname()[1]
        self.server_context.advertise_ssh(self.port, [addresses.parse(sock.getsockname()[0]) for sock in listening])
        self._listeners = [asyncio.create_task(accept_for_ever(sock, partial(SocketGuard, self))) for sock in listening]

    def protocol_for(self, guard: SocketGuard) -> asyncio.Protocol:
        """Make asyncssh's protocol object for an admitted connection."""
        # asyncssh calls the server factory, with no arguments, from `connection_made`, which comes next.
        self._arriving = guard
        return self._make_protocol()

    def refusal(self, reason: str) -> bytes:
        """Return an SSH greeting, followed by a packet that disconnects with this reason."""
        return f"SSH-2.0-{SOFTWARE}\r\n".encode() + _disconnect_packet(reason)

    def is_proxy(self, address: addresses.Address) -> bool:
        """Return False, since SSH has no way for a proxy to name its client."""
        return False

    async def stop(self) -> None:
        """Stop listening. `ServerContext.stop` closes the connections that are open."""
        for listener in self._listeners:
            listener.cancel()
        await asyncio.gather(*self._listeners, return_exceptions=True)

    def _ssh_options(self) -> asyncssh.SSHServerConnectionOptions:
        """Return asyncssh's settings: the host key, the algorithms, and every unneeded feature turned off."""
        return asyncssh.SSHServerConnectionOptions(
            config=None,
            server_factory=lambda: _ConnectionHandler(self, self._arriving),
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


class _ConnectionHandler(SshLogin):
    """Handles one SSH connection, from login to its one session. asyncssh refuses all forwarding by default."""

    def __init__(self, server: Server, guard: SocketGuard) -> None:
        super().__init__(server.admission, guard.origin, server.server_context.host.services.store)
        self._server = server
        self._guard = guard
        self._has_session = False

    def auth_completed(self) -> None:
        """Mark the connection as logged in, and give it a deadline for opening its session."""
        self._guard.logged_in = True
        self._guard.abort_after(self._server.options.session_seconds)

    def session_requested(self) -> SshSession:
        """Create the connection's session. A second one is refused."""
        if self._has_session:
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, "One session for each connection")
        self._has_session = True
        server = self._server
        server_context = server.server_context
        # Keepalives start only now, since a client that is asking its user a question answers nothing.
        self.connection.set_keepalive(server.options.keepalive_seconds, count_max=3)
        local_address = addresses.parse(self.connection.get_extra_info("sockname")[0])
        peer = server_context.peer(self._guard.origin, self.key, local_address)
        return SshSession(server_context.host, peer, self.user, self._guard, server.program, server_context.tasks)
