"""The SSH client, which connects to a host and opens the protocol's subsystem."""

import asyncio
import socket
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import asyncssh
from asyncssh.saslprep import saslprep

from wc_net.connection import Connection, ConnectionFailed
from wc_net.text import clean

SUBSYSTEM = "winners-circle"
SOFTWARE = "WinnersCircle"
ANONYMOUS = "guest"
"""The user name that is let in without being asked for a key."""
_KEEPALIVE_SECONDS = 5
# An agent may be waiting for its user's approval.
_LOGIN_SECONDS = 120
_CLOSE_SECONDS = 1
_MAX_USER_NAME = 100
_MAX_REFUSAL_LENGTH = 200


@dataclass(frozen=True)
class ConnectOptions:
    """Everything that is needed to connect to a host, and to reconnect later."""

    host: str
    port: int
    user: str = "player"
    keys: Sequence[asyncssh.SSHKey | asyncssh.SSHKeyPair] = ()
    password: str | None = None
    fingerprint: str | None = None
    """The host key to require. None accepts any, unless there is a password. "" accepts none, to learn it first."""
    timeout: float = 10
    """The seconds to wait for the host to answer."""
    config: Path | None = None
    """An OpenSSH configuration file, in which `host` may be an alias."""

    def accepts(self, fingerprint: str) -> bool:
        """Return whether to trust a host that shows this key. A password goes only to a host whose key was checked."""
        if self.fingerprint is None:
            return self.password is None
        return fingerprint == self.fingerprint


class _LoginClient(asyncssh.SSHClient):
    """asyncssh's callbacks for one login. It checks the host's key, supplies the password and records any failure."""

    def __init__(self, options: ConnectOptions) -> None:
        self._options = options
        self._unsent_password = options.password
        self.deadline = asyncio.timeout(options.timeout)
        self.failure: ConnectionFailed | None = None
        self.has_answered = False
        self.ssh: asyncssh.SSHClientConnection | None = None

    @property
    def is_game_host(self) -> bool:
        """Whether the server says that it is Winner's Circle, and not some other SSH server."""
        return self.ssh is not None and SOFTWARE in self.ssh.get_extra_info("server_version", "")

    def connection_made(self, conn: asyncssh.SSHClientConnection) -> None:
        self.ssh = conn

    def validate_host_public_key(self, host: str, addr: str, port: int, key: asyncssh.SSHKey) -> bool:
        """Return whether to trust the host. Now that it has answered, extend the deadline to allow for logging in."""
        # This is checked before login, so that no key or password is ever shown to someone's ordinary SSH server.
        if not self.is_game_host:
            self.failure = ConnectionFailed("not-ours")
        elif not self._options.accepts(key.get_fingerprint()):
            self.failure = ConnectionFailed("host-key", key.get_fingerprint())
        self.has_answered = True
        if not self.deadline.expired():
            self.deadline.reschedule(asyncio.get_running_loop().time() + _LOGIN_SECONDS)
        return self.failure is None

    def kbdint_auth_requested(self) -> str:
        """Agree to keyboard-interactive login, by which an open host admits a client that has no key."""
        return ""

    def password_auth_requested(self) -> str | None:
        """Return the password the first time that it is asked for, and None after that."""
        # If the login fails from here on, the password was missing or wrong.
        self.failure = ConnectionFailed("password")
        password = self._unsent_password
        self._unsent_password = None
        return password


class _ProtocolSession(asyncssh.SSHClientSession[bytes]):
    """The SSH channel that carries the protocol, as the transport of a `Connection`."""

    def __init__(self, ssh: asyncssh.SSHClientConnection) -> None:
        self._ssh = ssh

    def connection_made(self, chan: asyncssh.SSHClientChannel[bytes]) -> None:
        self._channel = chan
        self.connection = Connection(self._write, self._disconnect, remote=True)

    def _write(self, data: bytes) -> None:
        if not self._channel.is_closing():
            self._channel.write(data)

    def _disconnect(self) -> None:
        """Send end-of-file, so that the host handles what it was sent and then closes. Abort if it takes too long."""
        if not self._channel.is_closing():
            self._channel.write_eof()
        asyncio.get_running_loop().call_later(_CLOSE_SECONDS, self._ssh.abort)

    def data_received(self, data: bytes, datatype: Any) -> None:
        if datatype is None:
            self.connection.feed(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self.connection.lost()
        self._ssh.close()


def _user_name(name: str) -> str:
    """Return the SSH user name for a player's name, or the default one if SSH would refuse it.

    The host uses it only as a hint as to which key to prefer.
    """
    with suppress(ValueError):
        if saslprep(name) and name != ANONYMOUS:
            return name[:_MAX_USER_NAME]
    return ConnectOptions.user


async def connect_to_host(options: ConnectOptions, **socket_options: Any) -> Connection:
    """Connect to a host, log in, and return the open connection.

    Raises ConnectionFailed, with one of the codes that docs/protocol.md lists.
    """
    client = _LoginClient(options)
    try:
        async with client.deadline:
            ssh, _ = await asyncssh.create_connection(
                lambda: client,
                options.host,
                options.port,
                username=_user_name(options.user),
                # Each key is offered twice, since a host may pass over one to see whether a better one follows.
                client_keys=[*options.keys, *options.keys] or None,
                client_version=SOFTWARE,
                known_hosts=([], [], []),
                config=[options.config] if options.config else None,
                agent_path=None,
                agent_forwarding=False,
                pkcs11_provider=None,
                public_key_auth=True,
                password_auth=True,
                kbdint_auth=True,
                login_timeout=0,
                gss_host=None,
                x509_trusted_certs=None,
                preferred_auth=("publickey", "password", "keyboard-interactive"),
                keepalive_interval=_KEEPALIVE_SECONDS,
                **socket_options,
            )
            _, session = await ssh.create_session(
                lambda: _ProtocolSession(ssh),
                subsystem=SUBSYSTEM,
                command=None,
                request_pty=False,
                x11_forwarding=False,
                encoding=None,
            )
    except BaseException as error:
        if client.ssh:
            client.ssh.abort()
        if isinstance(error, OSError | UnicodeError | asyncssh.Error):
            raise _to_connection_failed(error, client) from None
        raise
    assert isinstance(session, _ProtocolSession)
    return session.connection


def _to_connection_failed(error: Exception, client: _LoginClient) -> ConnectionFailed:
    """Translate an error from asyncssh or the socket into a ConnectionFailed with the right code."""
    if isinstance(error, asyncssh.PermissionDenied | asyncssh.HostKeyNotVerifiable):
        return client.failure or ConnectionFailed("not-invited" if client.is_game_host else "not-ours")
    if isinstance(error, socket.gaierror | UnicodeError):
        return ConnectionFailed("unknown-name")
    if isinstance(error, TimeoutError):
        return ConnectionFailed("timeout", "login" if client.has_answered else "")
    if client.is_game_host:
        if isinstance(error, asyncssh.DisconnectError) and error.code == asyncssh.DISC_TOO_MANY_CONNECTIONS:
            return ConnectionFailed("turned-away", clean(str(error), _MAX_REFUSAL_LENGTH))
        return ConnectionFailed("lost")
    if client.ssh:
        return ConnectionFailed("not-ours")
    # With several addresses to try, asyncio joins their errors into one plain OSError.
    refused = isinstance(error, ConnectionRefusedError) or "Connect call failed" in str(error.args[:1])
    return ConnectionFailed("refused" if refused else "unreachable")
