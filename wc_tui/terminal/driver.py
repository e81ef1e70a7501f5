"""Textual's driver for a terminal at the far end of an SSH channel."""

import asyncio
from collections.abc import Iterable
from typing import Any

from textual import events
from textual.app import App
from textual.driver import Driver

from wc_net.clock import Clock
from wc_net.ssh.session import Terminal
from wc_tui.terminal.app import MAX_HEIGHT, MAX_WIDTH
from wc_tui.terminal.key_reader import KeyReader, Paste

# The other screen, no cursor, no wrapping, and marked pastes. No mouse: it would outlive a dropped line.
ENTER = "\x1b[?1049h\x1b[2J\x1b[?25l\x1b[?7l\x1b[?2004h"
RESTORE = "\x1b[m\x1b[2J\x1b[H\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
_RESIZE_SECONDS = 0.1


def window_size(terminal: Terminal) -> tuple[int, int]:
    """Some clients report 0 for a size that they do not know, and any client can report a huge one."""
    width, height = terminal.size or (0, 0)
    return min(width or 80, MAX_WIDTH), min(height or 24, MAX_HEIGHT)


class ChannelDriver(Driver):
    def __init__(self, app: App[Any], *, terminal: Terminal, **options: Any) -> None:
        super().__init__(app, **options)
        self._game, self._terminal = app, terminal
        self._keys = KeyReader(Clock())
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._active = False

    def write(self, data: str) -> None:
        if self._active:
            self._terminal.write(data.encode(errors="replace"))

    def start_application_mode(self) -> None:
        self._active = True
        self.write(ENTER)
        self._terminal.on_resize = self._resize_soon
        self._terminal.listen(self._receive)

    def disable_input(self) -> None:
        self._terminal.on_resize = lambda: None
        self._terminal.listen(lambda data: None)
        while self._timers:
            self._timers.popitem()[1].cancel()

    def stop_application_mode(self) -> None:
        self.disable_input()
        self.write(RESTORE)
        self._active = False

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """A guest opens nothing on the host."""

    def deliver_binary(self, *args: Any, **options: Any) -> None:
        """A guest writes nothing on the host."""

    def _receive(self, data: bytes) -> None:
        if not data:
            self._terminal.connection.close()
            return
        self._post(self._keys.feed(data))
        if "flush" in self._timers:
            self._timers.pop("flush").cancel()
        if seconds := self._keys.patience:
            self._timers["flush"] = asyncio.get_running_loop().call_later(
                seconds, lambda: self._post(self._keys.flush())
            )

    def _post(self, keys: Iterable[str | Paste]) -> None:
        for key in keys:
            if isinstance(key, Paste):
                self._game.post_message(events.Paste(key.text))
            else:
                self._game.post_message(events.Key(key, key if len(key) == 1 else None))

    def _resize_soon(self) -> None:
        if "resize" not in self._timers:
            self._timers["resize"] = asyncio.get_running_loop().call_later(_RESIZE_SECONDS, self._resize)

    def _resize(self) -> None:
        del self._timers["resize"]
        self._game.post_message(events.Resize.from_dimensions(window_size(self._terminal), None))
        # A terminal that shrank and grew back has lost what was at its edges.
        self._post(["ctrl+l"])
