"""A wrapper around each accepted socket, which applies admission and limits the connection's time and memory."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Protocol, cast

from wc_net import addresses
from wc_net.admission import Admission
from wc_net.clock import Clock
from wc_net.limits import Bucket

MAX_UNSENT = 1024 * 1024
_MAX_BYTES_BEFORE_LOGIN = 128 * 1024
# Reads are small and each connection has a share of the processor. So a flood of any kind of packet
# waits in its sender's socket, and not in front of other guests' keys.
_READ_SIZE = 4096
_CPU_BURST = 0.1
_CPU_SHARE = 0.05
_MIN_CPU_PER_READ = 20e-6
_REFUSED_LINGER_SECONDS = 2
_MAX_REFUSED_LINGERING = 32


@dataclass
class OpenSockets:
    """The open connections of both servers."""

    all: set["SocketGuard"] = field(default_factory=set)
    refused: set["SocketGuard"] = field(default_factory=set)
    """Those that were refused, and stay open for a moment so that the client can read why."""
    pending_logins: dict["SocketGuard", float] = field(default_factory=dict)
    """Those that are admitted and have no session yet, the oldest first, with when they came."""
    login_grace_seconds: float = 15
    """How long a pending login is safe from being closed to make room for a newcomer."""

    def oldest_evictable(self, origin: str | None) -> "SocketGuard | None":
        """Return the oldest pending login that is past its grace period, from `origin` or with None from anywhere."""
        for guard, since in self.pending_logins.items():
            if time.monotonic() - since < self.login_grace_seconds:
                break
            if origin in (None, guard.origin):
                return guard
        return None


class GuardedServer(Protocol):
    """What a `SocketGuard` needs from the SSH server or the web server."""

    admission: Admission
    sockets: OpenSockets

    def protocol_for(self, guard: "SocketGuard") -> asyncio.Protocol:
        """Make the protocol object that serves an admitted connection."""

    def refusal(self, reason: str) -> bytes:
        """Return the bytes that tell a client, which has sent nothing yet, why it is refused."""

    def is_proxy(self, address: addresses.Address) -> bool:
        """Return whether an address is a trusted proxy's, whose clients are admitted by the addresses it reports."""


class SocketGuard(asyncio.BufferedProtocol):
    """Guards one TCP connection, and passes its data on to the server's own protocol object.

    That object is made only if the connection is admitted.
    """

    # Each read is handed on before the next begins, so one buffer serves every connection.
    _buffer = memoryview(bytearray(_READ_SIZE))

    def __init__(self, server: GuardedServer) -> None:
        self._server = server
        self._admission = server.admission
        self._sockets = server.sockets
        self._inner: asyncio.Protocol | None = None
        self._cpu = Bucket(Clock(), _CPU_BURST, _CPU_SHARE)
        self._resume_timer: asyncio.TimerHandle | None = None
        self._bytes_received = 0
        self.origin = ""
        self.logged_in = False
        self.has_session = False
        self.is_proxy = False
        self._is_counted = False
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        """Admit the new connection and hand it to the server's protocol, or refuse it."""
        self._transport = cast(asyncio.Transport, transport)
        self._sockets.all.add(self)
        peer = transport.get_extra_info("peername")
        if not peer:
            self.abort()
            return
        address = addresses.parse(peer[0])
        self.is_proxy = self._server.is_proxy(address)
        # A proxy's connection is admitted later, once a request has named its client.
        refusal = None if self.is_proxy else self.admit(address)
        if refusal:
            self._refuse(refusal)
            return
        self._transport.set_write_buffer_limits(MAX_UNSENT)
        self._inner = self._server.protocol_for(self)
        self._inner.connection_made(transport)

    def admit(self, address: addresses.Address) -> str | None:
        """Count this connection against an address and return None, or return the message that refuses it."""
        self._release_slot()
        origin = addresses.origin(address)
        self._make_room(address, origin)
        if refusal := self._admission.admit(address, origin):
            return refusal
        self.origin = origin
        self._is_counted = True
        self._sockets.pending_logins[self] = time.monotonic()
        # Key exchange is the costliest thing that a stranger can ask for, so a burst of connections has to wait.
        self._pause_reading(self._admission.throttle_arrival(origin))
        return None

    def _make_room(self, address: addresses.Address, origin: str) -> None:
        """If a limit would refuse this newcomer, close a connection that has been slow to log in.

        People get minutes to log in, but only while nobody else needs their slot.
        """
        origin_is_full = self._admission.is_full_for(origin)
        if (origin_is_full or self._admission.is_full) and self._admission.allows_address(address):
            evicted = self._sockets.oldest_evictable(origin if origin_is_full else None)
            if evicted:
                evicted._release_slot()
                evicted.abort()

    def _release_slot(self) -> None:
        """Stop counting this connection against the limits."""
        self._sockets.pending_logins.pop(self, None)
        if self._is_counted:
            self._is_counted = False
            self._admission.release(self.origin)

    def session_started(self) -> None:
        """Mark the connection as in use, so that it has no deadline and is never closed to make room."""
        self.has_session = True
        self._sockets.pending_logins.pop(self, None)
        self.abort_after(None)

    def _refuse(self, reason: str) -> None:
        """Send the reason for refusing this connection, and close it shortly afterwards."""
        self._transport.write(self._server.refusal(reason))
        # Closing at once would reset the connection before the client had read why.
        self._sockets.refused.add(self)
        self.abort_after(_REFUSED_LINGER_SECONDS if len(self._sockets.refused) <= _MAX_REFUSED_LINGERING else 0)

    def _pause_reading(self, seconds: float) -> None:
        """Stop reading from the socket for this many seconds."""
        if seconds and not self._transport.is_closing():
            self._transport.pause_reading()
            self._resume_timer = asyncio.get_running_loop().call_later(seconds, self._transport.resume_reading)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        """Pass what was read to the server's protocol, and pause if the connection has used up its processor time."""
        self._bytes_received += nbytes
        if not self.logged_in and self._bytes_received > _MAX_BYTES_BEFORE_LOGIN:
            self.abort()
        elif self._inner:
            began = time.perf_counter()
            self._inner.data_received(bytes(self._buffer[:nbytes]))
            # The charge is capped, so that a pause of the whole process is not held against one guest.
            spent = min(time.perf_counter() - began, _CPU_BURST / 2)
            self._pause_reading(self._cpu.charge(max(spent, _MIN_CPU_PER_READ)))

    def pause_writing(self) -> None:
        """Drop the connection, because its client has left more than `MAX_UNSENT` bytes unread."""
        if not self._transport.is_closing():
            self._admission.log_refusal(self.origin, "it has stopped reading")
        self.abort()

    def abort(self) -> None:
        """Close the connection at once, discarding anything unsent."""
        self._transport.abort()

    def abort_after(self, seconds: float | None) -> None:
        """Abort the connection after `seconds`, in place of any earlier deadline. None only removes the deadline."""
        if self._deadline:
            self._deadline.cancel()
        if seconds is not None and not self._transport.is_closing():
            self._deadline = asyncio.get_running_loop().call_later(seconds, self.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        """Release the connection's slot, tell the server's protocol, and cancel the timers."""
        self._sockets.all.discard(self)
        self._release_slot()
        if self._inner:
            self._inner.connection_lost(exc)
        self._sockets.refused.discard(self)
        self.abort_after(None)
        if self._resume_timer:
            self._resume_timer.cancel()
