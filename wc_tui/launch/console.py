"""The terminal on which `host` was started. Enter opens the app there, and Ctrl+C asks before it stops any games."""

import asyncio
import contextvars
import io
import logging
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

from wc_net.log import log
from wc_net.protocol.values import LOCAL_KEY, Stage
from wc_net.server_context import ServerContext
from wc_tui.app import GameApp
from wc_tui.client.app_state import AppState
from wc_tui.client.base_session import QUIT
from wc_tui.client.destination import Destination
from wc_tui.client.session import Session
from wc_tui.launch.local import local_settings, local_user_name, open_local_terminal
from wc_tui.system.signals import on_signal
from wc_tui.system.typed_lines import is_in_the_foreground, read_line
from wc_tui.text import wording

INVITATION_TO_PLAY = "Press Enter to play here."

LogHandler = logging.StreamHandler[TextIO]


class HostConsole:
    """Lets whoever started the host play on its terminal, as the same player each time."""

    def __init__(self, server_context: ServerContext, log_handler: LogHandler, stop: Callable[[], object]) -> None:
        self._server_context = server_context
        self._host = server_context.host
        self._log_handler = log_handler
        self._stop = stop
        self._is_asking_whether_to_stop = False
        self._playing: asyncio.Task[None] | None = None
        on_signal(signal.SIGINT, self._handle_interrupt)
        self._reading = asyncio.create_task(self._read_lines())

    async def close(self) -> None:
        """Stop reading, and wait until any app has given the terminal back. Stop the host first, which ends the app."""
        self._reading.cancel()
        await asyncio.wait([task for task in (self._reading, self._playing) if task])

    def _handle_interrupt(self) -> None:
        """Stop the host on Ctrl+C, unless games are under way and this is the first press."""
        running = sum(table.state.stage is Stage.PLAYING for table in self._host.tables.loaded.values())
        is_app_open = self._playing is not None and not self._playing.done()
        if not running or self._is_asking_whether_to_stop or is_app_open or not is_in_the_foreground():
            self._stop()
            return
        self._is_asking_whether_to_stop = True
        games = "1 game is" if running == 1 else f"{running} games are"
        print(f"\n{games} under way. Stop the host? Games are saved, and go on when it is back. [y/N] ", flush=True)

    async def _read_lines(self) -> None:
        """Take each line that is typed as the answer to whether to stop, or else as a request to play."""
        while True:
            line = await read_line()
            if not self._is_asking_whether_to_stop:
                # The app has a context of its own, as each guest's has.
                self._playing = asyncio.create_task(self._play(), context=contextvars.Context())
                await asyncio.wait([self._playing])
            elif line.lower() in ("y", "yes"):
                self._stop()
                return
            self._is_asking_whether_to_stop = False
            print(f"The host is still open. {INVITATION_TO_PLAY} Ctrl+C stops it.", flush=True)

    async def _play(self) -> None:
        """Run the app on this terminal until it ends, and say why it did unless the player quit."""
        connection = self._host.connect(self._server_context.local_peer(LOCAL_KEY))
        session = Session(connection, local_settings(), Destination(local_user_name()))
        try:
            with _held_back(self._log_handler), open_local_terminal() as terminal:
                ending = await GameApp(AppState(session, self._host.services.workers), terminal).play()
        except Exception:
            # A fault in one app must not end everyone's games.
            log.exception("the app on this terminal failed")
            return
        finally:
            connection.close()
        if ending != QUIT:
            print(wording.refusal(session.settings.translator, ending), flush=True)


@contextmanager
def _held_back(handler: LogHandler) -> Iterator[None]:
    """Keep the log off the terminal for the length of a block, and print it afterwards."""
    if not sys.stderr.isatty():
        yield
        return
    held = io.StringIO()
    handler.setStream(held)
    try:
        yield
    finally:
        handler.setStream(sys.stderr)
        print(held.getvalue(), end="", file=sys.stderr, flush=True)
