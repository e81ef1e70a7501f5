"""Reading a line from this process's terminal, without holding up the event loop or being stopped for it."""

import asyncio
import os
import sys

from wc_tui.system.streams import has_screen

_POLL_SECONDS = 0.2
_READ_BYTES = 4096


def is_in_the_foreground() -> bool:
    """Return whether this process has a terminal with a screen, and is what that terminal's keys go to."""
    if not has_screen():
        return False
    if sys.platform == "win32":
        return True
    try:
        return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    except OSError:
        return False


if sys.platform == "win32":
    import msvcrt

    async def read_line() -> str:
        """Wait for a line to be typed, and return it. The event loop on Windows cannot wait for a console."""
        line = ""
        while not line.endswith("\r"):
            if msvcrt.kbhit():
                line += msvcrt.getwche()
            else:
                await asyncio.sleep(_POLL_SECONDS)
        print()
        return line.strip()

else:

    async def read_line() -> str:
        """Wait for a line to be typed while this process is in the foreground, and return it."""
        while True:
            await _wait_for_input()
            # The system would stop a process that read its terminal from the background.
            typed = os.read(sys.stdin.fileno(), _READ_BYTES) if is_in_the_foreground() else b""
            if typed.endswith(b"\n"):
                return typed.decode(errors="replace").strip()
            await asyncio.sleep(_POLL_SECONDS)

    async def _wait_for_input() -> None:
        """Wait until standard input has something to read."""
        loop = asyncio.get_running_loop()
        is_readable = asyncio.Event()
        loop.add_reader(sys.stdin.fileno(), is_readable.set)
        try:
            await is_readable.wait()
        finally:
            loop.remove_reader(sys.stdin.fileno())
