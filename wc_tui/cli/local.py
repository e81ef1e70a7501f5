"""Running the app on this terminal, for `play` and `join`."""

import asyncio
import getpass
import os
import sys
import threading
import time
from contextlib import suppress

from wc_core.record import Record
from wc_net.connection import Connection
from wc_net.workers import Workers
from wc_tui.cli import has_screen
from wc_tui.cli.signals import on_stop
from wc_tui.client.destination import Destination
from wc_tui.client.session import Session
from wc_tui.client.settings import Settings
from wc_tui.plain.lines import PipedLines
from wc_tui.plain.session import PlainSession
from wc_tui.screens.review import Review
from wc_tui.shell import Shell
from wc_tui.terminal.app import GameApp


def own_name() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        return "guest"


def own_settings() -> Settings:
    # Windows' terminals have true colour, and set neither variable.
    return Settings({"COLORTERM": "truecolor", **os.environ} if sys.platform == "win32" else os.environ)


async def run_here(session: Session, workers: Workers, *, plain: bool, alone: bool) -> str:
    """Returns the code that says why it ended."""
    on_stop(session.quit)
    if has_screen() and not plain:
        return await GameApp(Shell(session, workers, alone=alone)).play()
    plain_mode = PlainSession(session, lambda words: print(words, end="", flush=True))
    # A thread, since not every system can wait for standard input in the event loop.
    threading.Thread(target=_read_input, args=(asyncio.get_running_loop(), PipedLines(plain_mode)), daemon=True).start()
    return await plain_mode.run()


async def review_here(record: Record) -> None:
    """The review on its own. The line that it is given leads to no host."""
    session = Session(Connection(lambda data: None, lambda: None, remote=False), own_settings(), Destination(""))
    shell = Shell(session, Workers())
    shell.take_detour(Review(shell, record, 0, session.quit))
    on_stop(session.quit)
    try:
        await GameApp(shell).play()
    finally:
        shell.workers.stop()


def _read_input(loop: asyncio.AbstractEventLoop, lines: PipedLines) -> None:
    # The loop may have closed by the time that a line comes.
    with suppress(RuntimeError, OSError):
        while data := os.read(sys.stdin.fileno(), 4096):
            loop.call_soon_threadsafe(lines.feed, data)
            time.sleep(0.01)
        loop.call_soon_threadsafe(lines.feed, b"")
