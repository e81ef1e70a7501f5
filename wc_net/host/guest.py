"""The host's end of one connection: it cuts frames, paces them, and sees that each command gets a reply."""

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
# A command waits, and is not refused, when its sender is over `Limits.plays_per_second`. Play is cheap, since it must
# wait for its turn anyway. Anything else can make a whole table redraw, so it costs more,
# and more still if it takes long.
_BURST_SECONDS = 2
_COST_OF_OTHER_COMMANDS = 15
_COST_OF_A_CPU_SECOND = 3000
_COMMANDS_AT_ONCE = 4


@dataclass(frozen=True)
class Peer:
    """What the transport vouches for. `host`, `port` and `web` are where this guest's friends should connect."""

    address: str
    key: str | None = None
    host: str | None = None
    port: int = 0
    web: str | None = None
    web_is_open: bool = True
    """If not, only a browser that has been linked comes in."""
    is_browser: bool = False
    """A browser's connection drops whenever a phone's screen locks."""


class GuestHandler(Protocol):
    def handle_command(self, guest: "Guest", command: commands.Command) -> None: ...

    def handle_disconnect(self, guest: "Guest", code: str | None) -> None: ...


class Guest:
    player: Player
    """Set by `People`, once they have said hello."""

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
        """Whether this is someone else's device, which a link has made its player just for now."""
        self.place: Place = Unidentified()
        self.namesake: str | None = None
        """The absent player whose name this keyless newcomer gave."""
        self.last_guess = ""
        """The last text of theirs that was searched for a code, and counted as a wrong guess."""
        self.ignored: dict[str, str] = {}
        self.chat_allowance = Bucket(clock, CHAT_BURST, CHAT_PER_SECOND)
        self._host, self._write, self._close_transport = host, write, close_transport
        self._splitter = frames.Splitter(frames.MAX_COMMAND)
        self._budget = Bucket(Clock(), _BURST_SECONDS * limits.plays_per_second, limits.plays_per_second)
        self._scheduled_read: asyncio.Handle | None = None
        self._is_open, self._input_has_ended = True, False

    @property
    def is_connected(self) -> bool:
        return self._is_open

    @property
    def is_identified(self) -> bool:
        return not isinstance(self.place, Unidentified)

    @property
    def is_outside(self) -> bool:
        return isinstance(self.place, Outside)

    @property
    def table(self) -> Table | None:
        return self.place.table if isinstance(self.place, AtTable) else None

    @property
    def tournament(self) -> str | None:
        return tournament_of(self.place)

    def send(self, message: Message) -> None:
        if self._is_open:
            self._write(frames.encode(message))

    def apply_hello(self, hello: commands.Hello) -> None:
        self.program = hello.program
        self.tv = hello.tv

    def feed(self, data: bytes) -> None:
        if not self._is_open:
            return
        self._splitter.feed(data)
        if self._splitter.buffered > MAX_BACKLOG + frames.MAX_COMMAND:
            self.close(Code.FLOOD)
        else:
            self._schedule_read(0)

    def end_of_input(self) -> None:
        self._input_has_ended = True
        self._schedule_read(0)

    def close(self, code: str | None = None) -> None:
        """End the connection, telling the guest why if it can still be told."""
        if not self._is_open:
            return
        if code:
            self.send(Goodbye(code))
        self._is_open = False
        if self._scheduled_read:
            self._scheduled_read.cancel()
        self._host.handle_disconnect(self, code)
        close_transport = self._close_transport
        # The connection refers to its guest, and the two would otherwise wait for the garbage collector.
        self._write, self._close_transport = lambda data: None, lambda: None
        close_transport()

    def _schedule_read(self, seconds: float) -> None:
        if self._is_open and not self._scheduled_read:
            # A fresh context, so that nothing the host does runs as, or keeps alive, one guest's app.
            self._scheduled_read = asyncio.get_running_loop().call_later(
                seconds, self._read_frames, context=contextvars.Context()
            )

    def _read_frames(self) -> None:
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
            wait = self._budget.charge(max(cost, (time.process_time() - began) * _COST_OF_A_CPU_SECOND))
            if wait or not self._is_open:
                break
        self._schedule_read(wait)

    def _handle_frame(self, body: bytes) -> int:
        """Handle one frame and reply to it. Returns what it cost."""
        id, cost = 0, _COST_OF_OTHER_COMMANDS
        try:
            fields = frames.unpack(body)
            if type(fields.get("id")) is int and 0 <= fields["id"] < 2**31:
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
            # A fault of ours ends one command, and no table or guest.
            log.exception("a command from %s failed", self.peer.address)
            self.send(Error(Code.INTERNAL, id))
        return cost
