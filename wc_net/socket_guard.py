"""What stands between a socket and its server: it asks who may connect, and limits their time and memory."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Protocol, cast

from wc_net import addresses
from wc_net.admission import Admission
from wc_net.clock import Clock
from wc_net.limits import Bucket

MAX_UNSENT = 1024 * 1024
_MAX_BEFORE_LOGIN = 128 * 1024
# Reads are small and each connection has a share of the processor. So a flood of any kind of packet
# waits in its sender's socket, and not in front of other guests' keys.
_READ_SIZE = 4096
_CPU_BURST, _CPU_SHARE = 0.1, 0.05
_LEAST_CPU_A_READ = 20e-6
_TURNED_AWAY_SECONDS, _MAX_TURNED_AWAY = 2, 32


@dataclass
class OpenSockets:
    all: set["SocketGuard"] = field(default_factory=set)
    turned_away: set["SocketGuard"] = field(default_factory=set)
    dawdling: dict["SocketGuard", float] = field(default_factory=dict)
    """Those that are admitted and have no session yet, the oldest first, with when they came."""
    place_kept_seconds: float = 15

    def longest_dawdler(self, origin: str | None) -> "SocketGuard | None":
        for guard, since in self.dawdling.items():
            if time.monotonic() - since < self.place_kept_seconds:
                break
            if origin in (None, guard.origin):
                return guard
        return None


class Door(Protocol):
    """SSH or the web, as a socket's guard needs it."""

    admission: Admission
    sockets: OpenSockets

    def protocol_for(self, guard: "SocketGuard") -> asyncio.Protocol: ...

    def refusal(self, reason: str) -> bytes:
        """How to tell a client, which has said nothing yet, that it cannot come in."""

    def is_proxy(self, address: addresses.Address) -> bool:
        """Whether this address speaks for others, who are admitted as it names them."""


class SocketGuard(asyncio.BufferedProtocol):
    """One TCP connection. The door's own protocol object is made only for one that is admitted."""

    # Each read is handed on before the next begins, so one buffer serves every connection.
    _buffer = memoryview(bytearray(_READ_SIZE))

    def __init__(self, door: Door) -> None:
        self._door, self._admission, self._sockets = door, door.admission, door.sockets
        self._inner: asyncio.Protocol | None = None
        self._cpu = Bucket(Clock(), _CPU_BURST, _CPU_SHARE)
        self._timer: asyncio.TimerHandle | None = None
        self._received = 0
        self.origin = ""
        self.logged_in = self.has_session = self.is_proxy = self._counted = False
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._sockets.all.add(self)
        peer = transport.get_extra_info("peername")
        if not peer:
            self.abort()
            return
        address = addresses.parse(peer[0])
        self.is_proxy = self._door.is_proxy(address)
        if not self.is_proxy and (refusal := self.admit(address)):
            self._turn_away(refusal)
            return
        self._transport.set_write_buffer_limits(MAX_UNSENT)
        self._inner = self._door.protocol_for(self)
        self._inner.connection_made(transport)

    def admit(self, address: addresses.Address) -> str | None:
        """Count this connection as that address's, or give the words with which to turn it away."""
        self._give_up_place()
        origin = addresses.origin(address)
        self._make_room(address, origin)
        if refusal := self._admission.admit(address, origin):
            return refusal
        self.origin, self._counted = origin, True
        self._sockets.dawdling[self] = time.monotonic()
        # Agreeing keys is the dearest thing a stranger can ask for, so a storm of them forms a queue.
        self._rest(self._admission.queue(origin))
        return None

    def _make_room(self, address: addresses.Address, origin: str) -> None:
        """People get minutes to log in, but only while nobody else needs their place."""
        crowded = self._admission.is_full_for(origin)
        if (crowded or self._admission.is_full) and self._admission.is_in_reach(address):
            dawdler = self._sockets.longest_dawdler(origin if crowded else None)
            if dawdler:
                dawdler._give_up_place()
                dawdler.abort()

    def _give_up_place(self) -> None:
        self._sockets.dawdling.pop(self, None)
        if self._counted:
            self._counted = False
            self._admission.release(self.origin)

    def session_started(self) -> None:
        self.has_session = True
        self._sockets.dawdling.pop(self, None)
        self.abort_after(None)

    def _turn_away(self, reason: str) -> None:
        self._transport.write(self._door.refusal(reason))
        # Closing at once would reset the connection before the client had read why.
        self._sockets.turned_away.add(self)
        self.abort_after(_TURNED_AWAY_SECONDS if len(self._sockets.turned_away) <= _MAX_TURNED_AWAY else 0)

    def _rest(self, seconds: float) -> None:
        if seconds and not self._transport.is_closing():
            self._transport.pause_reading()
            self._timer = asyncio.get_running_loop().call_later(seconds, self._transport.resume_reading)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._received += nbytes
        if not self.logged_in and self._received > _MAX_BEFORE_LOGIN:
            self.abort()
        elif self._inner:
            began = time.perf_counter()
            self._inner.data_received(bytes(self._buffer[:nbytes]))
            # Capped, so that a pause of the whole process is not held against one guest.
            spent = min(time.perf_counter() - began, _CPU_BURST / 2)
            self._rest(self._cpu.charge(max(spent, _LEAST_CPU_A_READ)))

    def pause_writing(self) -> None:
        if not self._transport.is_closing():
            self._admission.note_refusal(self.origin, "it has stopped reading")
        self.abort()

    def abort(self) -> None:
        self._transport.abort()

    def abort_after(self, seconds: float | None) -> None:
        """Set the connection's one deadline, or with None lift it."""
        if self._deadline:
            self._deadline.cancel()
        if seconds is not None and not self._transport.is_closing():
            self._deadline = asyncio.get_running_loop().call_later(seconds, self.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        self._sockets.all.discard(self)
        self._give_up_place()
        if self._inner:
            self._inner.connection_lost(exc)
        self._sockets.turned_away.discard(self)
        self.abort_after(None)
        if self._timer:
            self._timer.cancel()
