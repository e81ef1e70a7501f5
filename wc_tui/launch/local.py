"""Running the app, or plain mode, on this process's own terminal."""

import asyncio
import getpass
import os
import sys
import threading
import time
from contextlib import AbstractContextManager, nullcontext, suppress

from wc_core.record import Record
from wc_net.connection import Connection
from wc_net.workers import Workers
from wc_tui.app import GameApp
from wc_tui.client.app_state import AppState
from wc_tui.client.destination import Destination
from wc_tui.client.session import Session
from wc_tui.client.settings import Settings
from wc_tui.plain.lines import PipedLines
from wc_tui.plain.session import PlainSession
from wc_tui.system import windows
from wc_tui.system.signals import on_stop_signal
from wc_tui.system.streams import discard_output, has_screen
from wc_tui.terminal.driver import TerminalDevice

_READ_SIZE = 4096
# The pause after each read keeps an endless pipe from flooding the event loop.
_READ_PAUSE_SECONDS = 0.01


def local_user_name() -> str:
    """Return the name of the user who is logged in to this machine, or "guest" if there is none."""
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        return "guest"


def local_settings() -> Settings:
    """Return the settings that this process's environment suggests, such as its language and colours."""
    return Settings({**windows.environment(), **os.environ})


def open_local_terminal() -> AbstractContextManager[TerminalDevice | None]:
    """Take over this terminal for an app. On Windows it gives None, and Textual's own driver has the console."""
    if sys.platform == "win32":
        return nullcontext()
    # This is imported late because it needs modules that Windows lacks.
    from wc_tui.terminal.local import LocalTerminal

    return LocalTerminal()


def print_encoded(settings: Settings, text: str) -> bool:
    """Print text in the encoding that the locale names, and return False if the output has been closed.

    Python uses that encoding by itself only if the locale is installed.
    """
    try:
        if settings.charset.repertoire == "utf-8":
            sys.stdout.write(text)
        else:
            sys.stdout.buffer.write(settings.charset.encode(text))
        sys.stdout.flush()
    except OSError:
        discard_output()
        return False
    return True


async def run_session_locally(session: Session, workers: Workers, *, plain: bool, alone: bool) -> str:
    """Show a session on this terminal until it ends, and return the code that says why it ended.

    It is in plain mode if that is asked for, or if there is no screen.
    """
    on_stop_signal(session.quit)
    if plain or not has_screen():
        return await _run_plain_mode(session, workers, alone=alone)
    with open_local_terminal() as terminal:
        return await GameApp(AppState(session, workers, alone=alone), terminal).play()


async def run_review_locally(record: Record) -> None:
    """Show the review of a finished game on this terminal, with no host."""
    no_host = Connection(lambda data: None, lambda: None, remote=False)
    session = Session(no_host, local_settings(), Destination(""))
    workers = Workers()
    state = AppState(session, workers)
    state.open_review(record, 0)
    state.on_last_local_place_closed = session.quit
    on_stop_signal(session.quit)
    try:
        with open_local_terminal() as terminal:
            await GameApp(state, terminal).play()
    finally:
        workers.stop()


async def _run_plain_mode(session: Session, workers: Workers, *, alone: bool) -> str:
    """Run plain mode on standard input and output, and return the code that says why it ended."""

    def write(text: str) -> None:
        is_output_open = print_encoded(session.settings, text)
        if not is_output_open:
            session.quit()

    plain_mode = PlainSession(session, workers, write, alone=alone)
    lines = PipedLines(plain_mode, session.settings.charset.encoding)
    # A thread does the reading, since not every system can wait for standard input in the event loop.
    threading.Thread(target=_forward_input, args=(asyncio.get_running_loop(), lines), daemon=True).start()
    return await plain_mode.run()


def _forward_input(loop: asyncio.AbstractEventLoop, lines: PipedLines) -> None:
    """Pass standard input to `lines` in the event loop, followed by empty bytes at its end. This runs in a thread."""
    # The loop may have closed by the time that a line comes.
    with suppress(RuntimeError):
        # Reading from a terminal that has vanished is an error, which counts as the end of the input.
        with suppress(OSError):
            while data := _read_input():
                loop.call_soon_threadsafe(lines.feed, data)
                time.sleep(_READ_PAUSE_SECONDS)
        loop.call_soon_threadsafe(lines.feed, b"")


def _read_input() -> bytes:
    """Wait for some bytes from standard input. Returns empty bytes at its end."""
    # Only Python's own reader gets Unicode from a Windows console.
    if sys.platform == "win32" and sys.stdin.isatty():
        return sys.stdin.buffer.readline(_READ_SIZE)
    return os.read(sys.stdin.fileno(), _READ_SIZE)
