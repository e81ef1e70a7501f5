"""Reaching a host's protocol over SSH."""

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


@dataclass(frozen=True)
class Call:
    """Everything that it takes to reach a host, and to reach it again."""

    host: str
    port: int
    user: str = "player"
    keys: Sequence[asyncssh.SSHKey | asyncssh.SSHKeyPair] = ()
    password: str | None = None
    fingerprint: str | None = None
    """The host key to insist on. None takes any unless there is a password. "" takes none, to learn it first."""
    timeout: float = 10
    """For the host to answer."""
    config: Path | None = None
    """An OpenSSH configuration file, in which `host` may be an alias."""

    def accepts(self, fingerprint: str) -> bool:
        """Whether to go on with a host that shows this key. A password goes only to a host whose key was checked."""
        if self.fingerprint is None:
            return self.password is None
        return fingerprint == self.fingerprint


class _Caller(asyncssh.SSHClient):
    def __init__(self, call: Call) -> None:
        self._call, self._passwords = call, [call.password]
        self.deadline = asyncio.timeout(call.timeout)
        self.failure: ConnectionFailed | None = None
        self.answered = False
        self.ssh: asyncssh.SSHClientConnection | None = None

    @property
    def is_ours(self) -> bool:
        return self.ssh is not None and SOFTWARE in self.ssh.get_extra_info("server_version", "")

    def connection_made(self, conn: asyncssh.SSHClientConnection) -> None:
        self.ssh = conn

    def validate_host_public_key(self, host: str, addr: str, port: int, key: asyncssh.SSHKey) -> bool:
        # Checked here, so that no key or password is ever shown to someone's ordinary SSH server.
        if not self.is_ours:
            self.failure = ConnectionFailed("not-ours")
        elif not self._call.accepts(key.get_fingerprint()):
            self.failure = ConnectionFailed("host-key", key.get_fingerprint())
        self.answered = True
        if not self.deadline.expired():
            self.deadline.reschedule(asyncio.get_running_loop().time() + _LOGIN_SECONDS)
        return self.failure is None

    def kbdint_auth_requested(self) -> str:
        return ""

    def password_auth_requested(self) -> str | None:
        self.failure = ConnectionFailed("password")
        return self._passwords.pop() if self._passwords else None


class _Pipe(asyncssh.SSHClientSession[bytes]):
    def __init__(self, ssh: asyncssh.SSHClientConnection) -> None:
        self._ssh = ssh

    def connection_made(self, chan: asyncssh.SSHClientChannel[bytes]) -> None:
        self._channel = chan
        self.connection = Connection(self._write, self._hang_up, remote=True)

    def _write(self, data: bytes) -> None:
        if not self._channel.is_closing():
            self._channel.write(data)

    def _hang_up(self) -> None:
        # The host obeys what it was sent and then closes. A dead line is given a moment, and no more.
        if not self._channel.is_closing():
            self._channel.write_eof()
        asyncio.get_running_loop().call_later(1, self._ssh.abort)

    def data_received(self, data: bytes, datatype: Any) -> None:
        if datatype is None:
            self.connection.feed(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self.connection.lost()
        self._ssh.close()


def _user_name(name: str) -> str:
    """Only a hint as to which key to prefer, so a name that SSH would refuse is simply left out."""
    with suppress(ValueError):
        if saslprep(name) and name != ANONYMOUS:
            return name[:100]
    return Call.user


async def dial(call: Call, **socket_options: Any) -> Connection:
    """Raises ConnectionFailed, with one of the codes that docs/protocol.md lists."""
    caller = _Caller(call)
    try:
        async with caller.deadline:
            ssh, _ = await asyncssh.create_connection(
                lambda: caller,
                call.host,
                call.port,
                username=_user_name(call.user),
                # Twice, since a host may pass over a key to see whether one that it knows comes later.
                client_keys=[*call.keys, *call.keys] or None,
                client_version=SOFTWARE,
                known_hosts=([], [], []),
                config=[call.config] if call.config else None,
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
            _, pipe = await ssh.create_session(
                lambda: _Pipe(ssh),
                subsystem=SUBSYSTEM,
                command=None,
                request_pty=False,
                x11_forwarding=False,
                encoding=None,
            )
    except BaseException as error:
        if caller.ssh:
            caller.ssh.abort()
        if isinstance(error, OSError | UnicodeError | asyncssh.Error):
            raise _explained(error, caller) from None
        raise
    assert isinstance(pipe, _Pipe)
    return pipe.connection


def _explained(error: Exception, caller: _Caller) -> ConnectionFailed:
    if isinstance(error, asyncssh.PermissionDenied | asyncssh.HostKeyNotVerifiable):
        return caller.failure or ConnectionFailed("not-invited" if caller.is_ours else "not-ours")
    if isinstance(error, socket.gaierror | UnicodeError):
        return ConnectionFailed("unknown-name")
    if isinstance(error, TimeoutError):
        return ConnectionFailed("timeout", "login" if caller.answered else "")
    if caller.is_ours:
        refused = isinstance(error, asyncssh.DisconnectError) and error.code == asyncssh.DISC_TOO_MANY_CONNECTIONS
        return ConnectionFailed("turned-away", clean(str(error), 200)) if refused else ConnectionFailed("lost")
    if caller.ssh:
        return ConnectionFailed("not-ours")
    # With several addresses to try, asyncio joins their errors into one plain OSError.
    refused = isinstance(error, ConnectionRefusedError) or "Connect call failed" in str(error.args[:1])
    return ConnectionFailed("refused" if refused else "unreachable")
