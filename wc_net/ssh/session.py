"""The one SSH channel that a guest may open: a terminal, or the protocol's subsystem. It never runs a shell."""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import asyncssh

from wc_net.connection import Connection
from wc_net.host.guest import Guest, Peer
from wc_net.host.host import Host
from wc_net.log import log
from wc_net.socket_guard import MAX_UNSENT, SocketGuard
from wc_net.ssh import internals
from wc_net.ssh.connect import SUBSYSTEM

_LANGUAGE_AND_COLOUR = ("LANG", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "COLORTERM", "NO_COLOR")
_MAX_VARIABLE_LENGTH = 64
_MAX_EARLY_INPUT = 4096
_CLOSE_SECONDS = 3


class Terminal:
    """A guest's terminal, as a program on the host sees it. `size` is None if they have no pty."""

    def __init__(self, session: "SshSession", user: str, command: str, environment: Mapping[str, str]) -> None:
        self._session = session
        self.user = user
        self.command = command
        self.environment = environment
        self.size: tuple[int, int] | None = None
        self.on_resize: Callable[[], object] = lambda: None
        self._on_input: Callable[[bytes], object] | None = None
        self._early_input: list[bytes] = []
        self.connection: Connection = session.host.connect(session.peer)
        """The app's connection to the host. It is closed when the SSH connection drops, which ends the app."""

    def write(self, data: bytes) -> None:
        """Write to the guest's standard output."""
        self._session.write(data)

    def write_error(self, data: bytes) -> None:
        """Write to the guest's standard error."""
        self._session.write(data, asyncssh.EXTENDED_DATA_STDERR)

    def listen(self, on_input: Callable[[bytes], object]) -> None:
        """Call `on_input` with what the guest has typed so far, and with all later input.

        Empty bytes mean end of input.
        """
        self._on_input = on_input
        while self._early_input:
            on_input(self._early_input.pop(0))

    def receive(self, data: bytes) -> None:
        """Pass input to the listener. Until there is one, buffer a limited amount."""
        if self._on_input:
            self._on_input(data)
        elif not data or sum(map(len, self._early_input)) < _MAX_EARLY_INPUT:
            self._early_input.append(data)


TerminalProgram = Callable[[Terminal], Awaitable[int]]


class SshSession(asyncssh.SSHServerSession[bytes]):
    """One guest's SSH channel, which either carries protocol frames to the host or runs `program` on a `Terminal`."""

    def __init__(
        self,
        host: Host,
        peer: Peer,
        user: str,
        guard: SocketGuard,
        program: TerminalProgram,
        tasks: set[asyncio.Task[None]],
    ) -> None:
        self.host = host
        self.peer = peer
        self._user = user
        self._guard = guard
        self._program = program
        self._tasks = tasks
        self._guest: Guest | None = None
        self._terminal: Terminal | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        """Keep the channel, and limit which environment variables the client can set on it."""
        self._channel = chan
        internals.keep_only_variables(chan, _LANGUAGE_AND_COLOUR, _MAX_VARIABLE_LENGTH)

    def shell_requested(self) -> bool:
        """Accept a request for a shell, which gets the game instead."""
        return True

    def exec_requested(self, command: str) -> bool:
        """Accept any command. The program reads it as words, and nothing executes it."""
        return True

    def subsystem_requested(self, subsystem: str) -> bool:
        """Accept only the protocol's subsystem."""
        return subsystem == SUBSYSTEM

    def session_started(self) -> None:
        """Connect a subsystem channel to the host, or else start the program on a new terminal."""
        self._guard.session_started()
        channel = self._channel
        if channel.get_subsystem():
            self._guest = self.host.accept(self.peer, self.write, lambda: self._exit(0))
            return
        sent = channel.get_environment_bytes()
        environment = {name.decode(): value.decode("latin-1") for name, value in sent.items()}
        term = channel.get_terminal_type()
        environment["TERM"] = (term or "")[:_MAX_VARIABLE_LENGTH]
        self._terminal = Terminal(self, self._user, channel.get_command() or "", environment)
        if term is not None:
            self._terminal.size = channel.get_terminal_size()[:2]
        # The task gets a fresh context, since Textual finds the current app through that.
        task = asyncio.create_task(self._run(self._terminal), context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _run(self, terminal: Terminal) -> None:
        """Run the program, and then close the channel with its exit status.

        A crash is logged, and ends only this guest.
        """
        status = 1
        try:
            status = await self._program(terminal)
        except Exception:
            log.exception("the app of the guest at %s failed", self.peer.address)
            self.write(b"\r\nSomething went wrong. Your seat is kept: connect again.\r\n")
        finally:
            terminal.connection.close()
            self._terminal = None
            self._exit(status)

    def write(self, data: bytes, stream: int | None = None) -> None:
        """Write to the channel, or drop the connection if the client has left too much unread."""
        if self._channel.is_closing():
            return
        if self._channel.get_write_buffer_size() > MAX_UNSENT:
            # A suspended client never reads again, and closing its channel would wait for it.
            self._guard.pause_writing()
        else:
            self._channel.write(data, stream)

    def _exit(self, status: int) -> None:
        """Close the channel with an exit status, and drop the connection if the client does not close it soon."""
        self._channel.exit(status)
        self._guard.abort_after(_CLOSE_SECONDS)

    def data_received(self, data: bytes, datatype: Any) -> None:
        """Pass the client's bytes to the host, or to the terminal."""
        if self._guest:
            self._guest.feed(data)
        elif self._terminal and data:
            self._terminal.receive(data)

    def eof_received(self) -> bool:
        """Pass on the end of input. Returning True keeps the channel open for output."""
        if self._guest:
            self._guest.end_of_input()
        elif self._terminal:
            self._terminal.receive(b"")
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._terminal and self._terminal.size:
            self._terminal.size = width, height
            self._terminal.on_resize()

    def connection_lost(self, exc: Exception | None) -> None:
        """Disconnect the guest from the host, now that their channel has closed."""
        self._guard.abort_after(_CLOSE_SECONDS)
        if self._guest:
            self._guest.close()
        elif self._terminal:
            self._terminal.connection.close()
