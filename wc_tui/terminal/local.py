"""This process's own terminal, on every system but Windows.

Textual's driver draws on standard error, reads only UTF-8, and spins if the terminal vanishes. This one gives `play`
and `join` the same keys and screens as a guest has.
"""

import asyncio
import os
import signal
import sys
import termios
import tty
from collections.abc import Callable
from contextlib import suppress
from typing import Self

_READ_BYTES = 4096


class LocalTerminal:
    """Standard input and output, as a terminal for the driver. It is in raw mode inside a `with` block."""

    def __init__(self) -> None:
        self.on_resize: Callable[[], object] = lambda: None
        self._on_input: Callable[[bytes], object] | None = None
        self._loop = asyncio.get_running_loop()
        self._stdin = sys.stdin.fileno()

    def __enter__(self) -> Self:
        self._original_modes = termios.tcgetattr(self._stdin)
        tty.setraw(self._stdin, termios.TCSANOW)
        self._loop.add_signal_handler(signal.SIGWINCH, lambda: self.on_resize())
        self._loop.add_signal_handler(signal.SIGCONT, self._resume)
        return self

    def __exit__(self, *error: object) -> None:
        self._loop.remove_reader(self._stdin)
        for number in (signal.SIGWINCH, signal.SIGCONT):
            self._loop.remove_signal_handler(number)
        with suppress(termios.error):
            termios.tcsetattr(self._stdin, termios.TCSAFLUSH, self._original_modes)

    @property
    def size(self) -> tuple[int, int] | None:
        """The width and height, or None if standard output is not a terminal."""
        try:
            return os.get_terminal_size(sys.stdout.fileno())
        except OSError:
            return None

    def write(self, data: bytes) -> None:
        """Write to standard output. An error is ignored, since reading notices if the terminal has gone."""
        with suppress(OSError):
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()

    def listen(self, on_input: Callable[[bytes], object]) -> None:
        """Call `on_input` with whatever is typed from now on. Empty bytes mean that the terminal has gone."""
        if self._on_input is None:
            self._loop.add_reader(self._stdin, self._read_input)
        self._on_input = on_input

    def _read_input(self) -> None:
        """Pass what has been typed to the listener, and stop reading if the terminal has gone."""
        try:
            data = os.read(self._stdin, _READ_BYTES)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            self._loop.remove_reader(self._stdin)
            # Whatever is printed on the way out would fail.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if self._on_input:
            self._on_input(data)

    def _resume(self) -> None:
        """Go back to raw mode and redraw, after the process was stopped and a shell has had the terminal."""
        with suppress(termios.error):
            tty.setraw(self._stdin, termios.TCSANOW)
        self.on_resize()
