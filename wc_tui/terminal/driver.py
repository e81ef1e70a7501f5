"""Textual's driver for a terminal: at the far end of an SSH channel, or this process's own."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Any, Protocol

from textual import events
from textual.app import App
from textual.driver import Driver

from wc_net.clock import Clock
from wc_tui.terminal.key_reader import KeyReader, Mouse, Paste, Typed

MAX_WIDTH, MAX_HEIGHT = 300, 100
MOUSE_ON, MOUSE_OFF = "\x1b[?1000h\x1b[?1006h", "\x1b[?1006l\x1b[?1000l"
# The other screen, no cursor, no wrapping, and marked pastes.
ENTER = "\x1b[?1049h\x1b[2J\x1b[?25l\x1b[?7l\x1b[?2004h"
RESTORE = MOUSE_OFF + "\x1b[m\x1b[2J\x1b[H\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
_RESIZE_SECONDS = 0.1
_WHEEL: dict[int, type[events.MouseEvent]] = {64: events.MouseScrollUp, 65: events.MouseScrollDown}


class Device(Protocol):
    """A terminal, as the driver needs it."""

    on_resize: Callable[[], object]

    @property
    def size(self) -> tuple[int, int] | None: ...

    def write(self, data: bytes) -> None: ...

    def listen(self, on_input: Callable[[bytes], object]) -> None:
        """Have what is typed passed on. Empty bytes mean that no more will come."""


def window_size(terminal: Device) -> tuple[int, int]:
    """Some clients report 0 for a size that they do not know, and any client can report a huge one."""
    width, height = terminal.size or (0, 0)
    return min(width or 80, MAX_WIDTH), min(height or 24, MAX_HEIGHT)


class TerminalDriver(Driver):
    def __init__(self, app: App[Any], *, terminal: Device, encoding: str = "utf-8", **options: Any) -> None:
        super().__init__(app, **options)
        self._served, self._terminal, self._encoding = app, terminal, encoding
        self._keys = KeyReader(Clock(), encoding)
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._active = False

    def write(self, data: str) -> None:
        if self._active:
            self._terminal.write(data.encode(self._encoding, "replace"))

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
            self._served.exit()
            return
        self._post(self._keys.feed(data))
        if "flush" in self._timers:
            self._timers.pop("flush").cancel()
        if seconds := self._keys.patience:
            self._timers["flush"] = asyncio.get_running_loop().call_later(
                seconds, lambda: self._post(self._keys.flush())
            )

    def _post(self, typed: Iterable[Typed]) -> None:
        for event in filter(None, map(event_for, typed)):
            self._served.post_message(event.set_sender(self._served))

    def _resize_soon(self) -> None:
        if "resize" not in self._timers:
            self._timers["resize"] = asyncio.get_running_loop().call_later(_RESIZE_SECONDS, self._resize)

    def _resize(self) -> None:
        del self._timers["resize"]
        self._served.post_message(events.Resize.from_dimensions(window_size(self._terminal), None))


def event_for(typed: Typed) -> events.Event | None:
    if isinstance(typed, Paste):
        return events.Paste(typed.text)
    if not isinstance(typed, Mouse):
        return events.Key(typed, None)
    kind = _WHEEL.get(typed.button) if typed.button else events.MouseDown if typed.pressed else events.MouseUp
    return kind(None, typed.x, typed.y, 0, 0, 0 if typed.button else 1, False, False, False) if kind else None
