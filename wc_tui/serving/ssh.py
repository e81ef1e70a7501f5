"""Serves a guest who connects with an ordinary ssh client: it runs the app or plain mode on their terminal."""

import asyncio
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress

from wc_net.connection import Connection, ConnectionFailed
from wc_net.protocol.commands import AskTurns
from wc_net.protocol.messages import Lobby
from wc_net.ssh.session import Terminal
from wc_net.text import strip_controls
from wc_net.workers import Workers
from wc_tui.app import GameApp
from wc_tui.client.app_state import AppState
from wc_tui.client.session import Session, farewell
from wc_tui.client.settings import Settings
from wc_tui.client.tv import session_for
from wc_tui.plain.lines import PipedLines, TypedLines
from wc_tui.plain.session import PlainSession
from wc_tui.serving.ssh_command import parse_ssh_command, usage_lines
from wc_tui.terminal.allowance import start_guest_allowance
from wc_tui.terminal.scheduling import mark_as_newcomer
from wc_tui.text.i18n import Translator
from wc_tui.text.wording import race_of

# A frame that is this many seconds late is dropped, since on a host it means that other guests' keys are waiting too.
# On Windows, timers and the clock each tick only every 15.6 ms.
_MAX_FRAME_LATENESS = 0.04 if sys.platform == "win32" else 0.008
_SUCCESS_STATUS = 0
_USAGE_STATUS = 2


class _TextOutput:
    """Writes text to a guest's terminal or pipe, in its encoding and with its line endings."""

    def __init__(self, terminal: Terminal, settings: Settings) -> None:
        self._terminal = terminal
        self._settings = settings
        self._newline = "\r\n" if terminal.size else "\n"

    def write(self, text: str) -> None:
        self._terminal.write(self._encode(text))

    def write_lines(self, lines: Iterable[str]) -> None:
        """Write lines that may hold a guest's text, with any control characters made harmless."""
        self.write("".join(strip_controls(line) + "\n" for line in lines))

    def write_error(self, lines: Iterable[str]) -> None:
        """Write lines to the guest's standard error."""
        self._terminal.write_error(self._encode("".join(line + "\n" for line in lines)))

    def _encode(self, text: str) -> bytes:
        return self._settings.charset.encode(text.replace("\n", self._newline))


async def serve(workers: Workers, terminal: Terminal) -> int:
    """Do what a guest's ssh command asks for, and return the exit status that their ssh will have."""
    settings = Settings(terminal.environment)
    output = _TextOutput(terminal, settings)
    if terminal.command.split() == ["turns"]:
        output.write_lines(await _list_turns(settings.translator, terminal.connection))
        return _SUCCESS_STATUS
    command = parse_ssh_command(terminal.command, terminal.user)
    if command is None:
        output.write_error(usage_lines(settings.translator))
        return _USAGE_STATUS
    has_screen = terminal.size is not None and terminal.environment["TERM"] not in ("dumb", "unknown")
    if command.destination.tv and not has_screen:
        output.write_error([settings.translator("The TV needs a terminal. Use: ssh -t HOST tv")])
        return _USAGE_STATUS

    session = session_for(terminal.connection, settings, command.destination)
    if has_screen and not command.plain:
        ending = await run_guest_app(lambda: GameApp(AppState(session, workers), terminal))
    else:
        if terminal.size is None and not command.plain:
            note = settings.translator("This is plain mode, since ssh sent no terminal. For the full game, use ssh -t.")
            output.write(note + "\n")
        ending = await _run_plain_mode(session, workers, terminal, output)
    output.write_lines(farewell(session, ending))
    return _SUCCESS_STATUS


async def _list_turns(_: Translator, connection: Connection) -> list[str]:
    """Ask the host at which tables it is the guest's turn, and return a line for each."""
    connection.send(AskTurns())
    with suppress(ConnectionFailed):
        answer = await connection.receive()
        if isinstance(answer, Lobby):
            return [f"{table.name}: " + race_of(_, table.race, sprint=table.sprint) for table in answer.tables]
    return []


async def _run_plain_mode(session: Session, workers: Workers, terminal: Terminal, output: _TextOutput) -> str:
    """Run plain mode on a terminal or a pipe, and return the code that says why it ended."""
    plain_mode = PlainSession(session, workers, output.write)
    encoding = session.settings.charset.encoding
    reader = TypedLines(plain_mode, output.write, encoding) if terminal.size else PipedLines(plain_mode, encoding)
    terminal.listen(reader.feed)
    return await plain_mode.run()


async def run_guest_app(make_app: Callable[[], GameApp]) -> str:
    """Make and run an app within one guest's share of the processor, and return the code that says why it ended."""
    start_guest_allowance()
    mark_as_newcomer()
    app = make_app()
    app.settings.max_frame_delay = _MAX_FRAME_LATENESS
    # Only a task that starts after the allowance is set is charged to it.
    return await asyncio.create_task(app.play())
