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


class LocalTerminal:
    def __init__(self) -> None:
        self.on_resize: Callable[[], object] = lambda: None
        self._on_input: Callable[[bytes], object] | None = None
        self._loop = asyncio.get_running_loop()
        self._input = sys.stdin.fileno()

    def __enter__(self) -> Self:
        self._modes = termios.tcgetattr(self._input)
        tty.setraw(self._input, termios.TCSANOW)
        self._loop.add_signal_handler(signal.SIGWINCH, lambda: self.on_resize())
        self._loop.add_signal_handler(signal.SIGCONT, self._continued)
        return self

    def __exit__(self, *error: object) -> None:
        self._loop.remove_reader(self._input)
        for number in (signal.SIGWINCH, signal.SIGCONT):
            self._loop.remove_signal_handler(number)
        with suppress(termios.error):
            termios.tcsetattr(self._input, termios.TCSAFLUSH, self._modes)

    @property
    def size(self) -> tuple[int, int] | None:
        try:
            return os.get_terminal_size(sys.stdout.fileno())
        except OSError:
            return None

    def write(self, data: bytes) -> None:
        # If the terminal has gone, reading says so.
        with suppress(OSError):
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()

    def listen(self, on_input: Callable[[bytes], object]) -> None:
        if self._on_input is None:
            self._loop.add_reader(self._input, self._read)
        self._on_input = on_input

    def _read(self) -> None:
        try:
            data = os.read(self._input, 4096)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            self._loop.remove_reader(self._input)
            # Whatever is printed on the way out would fail.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if self._on_input:
            self._on_input(data)

    def _continued(self) -> None:
        """The process was stopped, and a shell has had the terminal meanwhile."""
        with suppress(termios.error):
            tty.setraw(self._input, termios.TCSANOW)
        self.on_resize()
