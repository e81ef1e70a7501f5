"""The host's end of one connection. It splits the input into frames, limits their rate, and replies to each."""

import asyncio
import contextvars
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from wc_net.clock import Clock
from wc_net.host.place import AtTable, Outside, Place, Unidentified, tournament_of
from wc_net.host.table.table import Table
from wc_net.limits import CHAT_BURST, CHAT_PER_SECOND, Bucket, Limits
from wc_net.log import log
from wc_net.protocol import commands, frames
from wc_net.protocol.errors import Code, Refusal
from wc_net.protocol.messages import Error, Goodbye, Message, Ok
from wc_net.storage.rows import Player
from wc_net.storage.store import Unreadable

MAX_BACKLOG = 64 * 1024
# When a sender is over `Limits.plays_per_second`, their commands are delayed, and not refused. A bet, roll or move
# costs 1, since it must wait for its turn anyway. Other commands can make a whole table redraw, so they cost more.
# Any command that takes long is charged for its processor time instead.
_BURST_SECONDS = 2
_COST_OF_OTHER_COMMANDS = 15
_COST_OF_A_CPU_SECOND = 3000
_COMMANDS_AT_ONCE = 4
_COMMAND_ID_LIMIT = 2**31


@dataclass(frozen=True)
class Peer:
    """What the transport knows about the other end of a connection.

    `host`, `port` and `web` are the addresses at which this guest's friends should connect.
    """

    address: str
    key: str | None = None
    host: str | None = None
    port: int = 0
    web: str | None = None
    web_is_open: bool = True
    """Whether any browser may come in. If not, only one that has been linked to a player may."""
    is_browser: bool = False
    """A browser's connection drops whenever a phone's screen locks."""
    device: str | None = None
    """What kind of browser it is, such as "Firefox, Android", if that is known."""
    is_local: bool = False
    """Whether the guest is at the host's own terminal, and so never has to knock."""


class GuestHandler(Protocol):
    """The part of the host that a `Guest` calls."""

    def handle_command(self, guest: "Guest", command: commands.Command) -> None: ...

    def handle_disconnect(self, guest: "Guest", code: str | None) -> None: ...


class Guest:
    """One connection to the host, with the player whom it belongs to and the place where they are."""

    player: Player
    """`People` sets this once the guest has said hello."""

    def __init__(
        self,
        host: GuestHandler,
        clock: Clock,
        limits: Limits,
        peer: Peer,
        write: Callable[[bytes], object],
        close_transport: Callable[[], object],
    ) -> None:
        self.peer = peer
        self.is_browser = peer.is_browser
        self.program = False
        self.tv = False
        self.is_borrowed = False
        """Whether this device has only borrowed its player, by a link, and belongs to someone else."""
        self.place: Place = Unidentified()
        self.namesake: str | None = None
        """The absent player whose name this newcomer gave, if they have no SSH key."""
        self.last_guess = ""
        """The last text of theirs that was searched for a code, and counted as a wrong guess."""
        self.ignored: dict[str, str] = {}
        self.chat_allowance = Bucket(clock, CHAT_BURST, CHAT_PER_SECOND)
        self._host = host
        self._write = write
        self._close_transport = close_transport
        self._splitter = frames.Splitter(frames.MAX_COMMAND)
        self._budget = Bucket(Clock(), _BURST_SECONDS * limits.plays_per_second, limits.plays_per_second)
        self._scheduled_read: asyncio.Handle | None = None
        self._is_open = True
        self._input_has_ended = False

    @property
    def is_connected(self) -> bool:
        return self._is_open

    @property
    def is_identified(self) -> bool:
        """Whether the guest has said hello, and so has a `player`."""
        return not isinstance(self.place, Unidentified)

    @property
    def is_outside(self) -> bool:
        """Whether the guest is a newcomer who has yet to be let in by an operator."""
        return isinstance(self.place, Outside)

    @property
    def table(self) -> Table | None:
        """The table that the guest is playing at or watching, if any."""
        return self.place.table if isinstance(self.place, AtTable) else None

    @property
    def tournament(self) -> str | None:
        """The name of the tournament that the guest is following, or whose table they are at."""
        return tournament_of(self.place)

    def send(self, message: Message) -> None:
        """Send a message, or do nothing if the connection has closed."""
        if self._is_open:
            self._write(frames.encode(message))

    def apply_hello(self, hello: commands.Hello) -> None:
        """Note whether the client says that it is a program or a TV."""
        self.program = hello.program
        self.tv = hello.tv

    def feed(self, data: bytes) -> None:
        """Take bytes from the transport, to be handled soon. A guest with too large a backlog is disconnected."""
        if not self._is_open:
            return
        self._splitter.feed(data)
        if self._splitter.buffered > MAX_BACKLOG + frames.MAX_COMMAND:
            self.close(Code.FLOOD)
        else:
            self._schedule_read(0)

    def end_of_input(self) -> None:
        """Note that no more bytes will come. The connection closes once those that have come are handled."""
        self._input_has_ended = True
        self._schedule_read(0)

    def close(self, code: str | None = None, reason: str | None = None) -> None:
        """End the connection. If there is a `code`, the guest is first sent it, with any finer `reason`."""
        if not self._is_open:
            return
        if code:
            self.send(Goodbye(code, reason=reason))
        self._is_open = False
        if self._scheduled_read:
            self._scheduled_read.cancel()
        self._host.handle_disconnect(self, code)
        self._close_transport()

    def _schedule_read(self, seconds: float) -> None:
        """Arrange for buffered frames to be handled after a delay, unless that is already arranged."""
        if self._is_open and not self._scheduled_read:
            # The context is fresh, so that nothing the host does runs as, or keeps alive, one guest's app.
            loop = asyncio.get_running_loop()
            self._scheduled_read = loop.call_later(seconds, self._read_frames, context=contextvars.Context())

    def _read_frames(self) -> None:
        """Handle a few buffered frames, and schedule the rest for when the guest's rate limit allows."""
        self._scheduled_read = None
        wait = 0.0
        for _ in range(_COMMANDS_AT_ONCE):
            try:
                body = self._splitter.pop()
            except Refusal as refusal:
                self.close(refusal.code)
                return
            if body is None:
                if self._input_has_ended:
                    self.close(Code.FRAME_CUT_SHORT if self._splitter.buffered else None)
                return
            began = time.process_time()
            cost = self._handle_frame(body)
            cpu_seconds = time.process_time() - began
            wait = self._budget.charge(max(cost, cpu_seconds * _COST_OF_A_CPU_SECOND))
            if wait or not self._is_open:
                break
        self._schedule_read(wait)

    def _handle_frame(self, body: bytes) -> int:
        """Handle the command in one frame, reply with `Ok` or `Error`, and return its cost against the rate limit."""
        id = 0
        cost = _COST_OF_OTHER_COMMANDS
        try:
            fields = frames.unpack(body)
            if type(fields.get("id")) is int and 0 <= fields["id"] < _COMMAND_ID_LIMIT:
                id = fields["id"]
            command = frames.to_command(fields)
            if isinstance(command, commands.Play | commands.AskAdvice):
                cost = 1
            self._host.handle_command(self, command)
            self.send(Ok(id))
        except Refusal as refusal:
            self.send(Error(refusal.code, id, refusal.reason, refusal.seconds))
        except Unreadable as error:
            log.error("part of the database cannot be read: %s", error)
            self.send(Error(Code.UNREADABLE, id))
        except Exception:
            # A bug in the host fails this one command, and must not end a table or a connection.
            log.exception("a command from %s failed", self.peer.address)
            self.send(Error(Code.INTERNAL, id))
        return cost
