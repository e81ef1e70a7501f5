"""Textual's driver for a terminal: at the far end of an SSH channel, or this process's own."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Any, Protocol

from textual import events
from textual.app import App
from textual.driver import Driver

from wc_net.clock import Clock
from wc_tui.terminal.key_reader import KeyReader, Mouse, Paste, TerminalInput

MOUSE_ON = "\x1b[?1000h\x1b[?1006h"
MOUSE_OFF = "\x1b[?1006l\x1b[?1000l"
# This switches to the alternate screen, clears it, hides the cursor, turns wrapping off, and has pastes marked.
_SET_UP = "\x1b[?1049h\x1b[2J\x1b[?25l\x1b[?7l\x1b[?2004h"
RESTORE = MOUSE_OFF + "\x1b[m\x1b[2J\x1b[H\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"

_DEFAULT_WIDTH = 80
_DEFAULT_HEIGHT = 24
_MAX_WIDTH = 300
_MAX_HEIGHT = 100
_RESIZE_SECONDS = 0.1
_WHEEL_EVENTS: dict[int, type[events.MouseEvent]] = {64: events.MouseScrollUp, 65: events.MouseScrollDown}


class TerminalDevice(Protocol):
    """What the driver needs of a terminal: its size, a way to write to it, and callbacks for input and resizes."""

    on_resize: Callable[[], object]

    @property
    def size(self) -> tuple[int, int] | None: ...

    def write(self, data: bytes) -> None: ...

    def listen(self, on_input: Callable[[bytes], object]) -> None:
        """Call `on_input` with whatever is typed from now on. Empty bytes mean that no more will come."""


def window_size(terminal: TerminalDevice) -> tuple[int, int]:
    """Return the width and height to draw at. A client may report 0 for a size that it does not know, or a huge one."""
    width, height = terminal.size or (0, 0)
    return min(width or _DEFAULT_WIDTH, _MAX_WIDTH), min(height or _DEFAULT_HEIGHT, _MAX_HEIGHT)


class TerminalDriver(Driver):
    """Writes an app's output to a terminal, and posts that terminal's keys, clicks and resizes to the app."""

    def __init__(self, app: App[Any], *, terminal: TerminalDevice, encoding: str = "utf-8", **options: Any) -> None:
        super().__init__(app, **options)
        self._served_app = app
        self._terminal = terminal
        self._encoding = encoding
        self._key_reader = KeyReader(Clock(), encoding)
        self._flush_timer: asyncio.TimerHandle | None = None
        self._resize_timer: asyncio.TimerHandle | None = None
        self._active = False

    def write(self, data: str) -> None:
        """Write to the terminal, unless the app has yet to start or has stopped."""
        if self._active:
            self._terminal.write(data.encode(self._encoding, "replace"))

    def start_application_mode(self) -> None:
        """Set the terminal up for a full-screen app, and start taking its input."""
        self._active = True
        self.write(_SET_UP)
        self._terminal.on_resize = self._post_resize_soon
        self._terminal.listen(self._handle_input)

    def disable_input(self) -> None:
        """Ignore the terminal's input and resizes from now on."""
        self._terminal.on_resize = lambda: None
        self._terminal.listen(lambda data: None)
        for timer in (self._flush_timer, self._resize_timer):
            if timer:
                timer.cancel()

    def stop_application_mode(self) -> None:
        """Stop taking input, and put the terminal back as it was."""
        self.disable_input()
        self.write(RESTORE)
        self._active = False

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Do nothing, since a guest must not open anything on the host."""

    def deliver_binary(self, *args: Any, **options: Any) -> None:
        """Do nothing, since a guest must not save anything on the host."""

    def _handle_input(self, data: bytes) -> None:
        """Post the keys in some bytes from the terminal, or end the app if the terminal has closed."""
        if not data:
            self._served_app.exit()
            return
        self._post(self._key_reader.feed(data))
        if self._flush_timer:
            self._flush_timer.cancel()
        timeout = self._key_reader.flush_timeout
        if timeout:
            self._flush_timer = asyncio.get_running_loop().call_later(timeout, self._post_unfinished_input)

    def _post_unfinished_input(self) -> None:
        self._post(self._key_reader.flush())

    def _post(self, inputs: Iterable[TerminalInput]) -> None:
        """Post each key, paste and click to the app as an event."""
        for event in filter(None, map(event_for, inputs)):
            self._served_app.post_message(event.set_sender(self._served_app))

    def _post_resize_soon(self) -> None:
        """Post one resize in a moment, for however many the terminal reports until then."""
        if self._resize_timer is None:
            self._resize_timer = asyncio.get_running_loop().call_later(_RESIZE_SECONDS, self._post_resize)

    def _post_resize(self) -> None:
        self._resize_timer = None
        self._served_app.post_message(events.Resize.from_dimensions(window_size(self._terminal), None))


def event_for(typed: TerminalInput) -> events.Event | None:
    """Return Textual's event for a key, a paste or a mouse report. Only the first button and the wheel have one."""
    if isinstance(typed, Paste):
        return events.Paste(typed.text)
    if isinstance(typed, Mouse):
        return _mouse_event(typed)
    return events.Key(typed, None)


def _mouse_event(mouse: Mouse) -> events.MouseEvent | None:
    event_class: type[events.MouseEvent]
    if mouse.button in _WHEEL_EVENTS:
        event_class = _WHEEL_EVENTS[mouse.button]
        button = 0
    elif mouse.button == 0:
        event_class = events.MouseDown if mouse.pressed else events.MouseUp
        # Textual numbers the buttons from 1.
        button = 1
    else:
        return None
    return event_class(None, mouse.x, mouse.y, delta_x=0, delta_y=0, button=button, shift=False, meta=False, ctrl=False)
