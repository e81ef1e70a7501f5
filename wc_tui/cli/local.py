"""Running the app on this terminal, for `play` and `join`."""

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
from wc_tui.cli import drop_output, has_screen, windows
from wc_tui.cli.signals import on_stop
from wc_tui.client.destination import Destination
from wc_tui.client.session import Session
from wc_tui.client.settings import Settings
from wc_tui.client.visit import Visit
from wc_tui.plain.lines import PipedLines
from wc_tui.plain.session import PlainSession
from wc_tui.terminal.driver import Device


def own_name() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        return "guest"


def own_settings() -> Settings:
    return Settings({**windows.environment(), **os.environ})


def own_terminal() -> AbstractContextManager[Device | None]:
    """None on Windows, whose console is left to Textual's own driver."""
    if sys.platform == "win32":
        return nullcontext()
    from wc_tui.terminal.local import LocalTerminal

    return LocalTerminal()


def say(settings: Settings, words: str) -> bool:
    """Print in the encoding that the locale names, which Python does only if that locale is installed.

    Returns whether anyone is still there to read it.
    """
    try:
        if settings.charset.repertoire == "utf-8":
            sys.stdout.write(words)
        else:
            sys.stdout.buffer.write(settings.charset.encode(words))
        sys.stdout.flush()
    except OSError:
        drop_output()
        return False
    return True


async def run_here(session: Session, workers: Workers, *, plain: bool, alone: bool) -> str:
    """Returns the code that says why it ended."""
    on_stop(session.quit)
    if has_screen() and not plain:
        with own_terminal() as terminal:
            return await GameApp(Visit(session, workers, alone=alone), terminal).play()

    def write(words: str) -> None:
        if not say(session.settings, words):
            session.quit()

    plain_mode = PlainSession(session, workers, write)
    lines = PipedLines(plain_mode, session.settings.charset.encoding)
    # A thread, since not every system can wait for standard input in the event loop.
    threading.Thread(target=_read_input, args=(asyncio.get_running_loop(), lines), daemon=True).start()
    return await plain_mode.run()


async def review_here(record: Record) -> None:
    """The review on its own. The line that it is given leads to no host."""
    session = Session(Connection(lambda data: None, lambda: None, remote=False), own_settings(), Destination(""))
    workers = Workers()
    visit = Visit(session, workers)
    visit.start_review(record, 0, session.quit)
    on_stop(session.quit)
    try:
        with own_terminal() as terminal:
            await GameApp(visit, terminal).play()
    finally:
        workers.stop()


def _read_input(loop: asyncio.AbstractEventLoop, lines: PipedLines) -> None:
    def read() -> bytes:
        # Only Python's own reader gets Unicode from a Windows console.
        if sys.platform == "win32" and sys.stdin.isatty():
            return sys.stdin.buffer.readline(4096)
        return os.read(sys.stdin.fileno(), 4096)

    # The loop may have closed by the time that a line comes.
    with suppress(RuntimeError):
        # Reading from a terminal that has vanished is an error, and as good as the end.
        with suppress(OSError):
            while data := read():
                loop.call_soon_threadsafe(lines.feed, data)
                time.sleep(0.01)
        loop.call_soon_threadsafe(lines.feed, b"")
