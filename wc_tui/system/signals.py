"""Handling the signals that ask the process to stop, on any operating system."""

import asyncio
import signal
from collections.abc import Callable


def on_stop_signal(callback: Callable[[], object]) -> None:
    """Have the event loop call `callback` on Ctrl+C, on SIGTERM, or when the terminal closes."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number is None:
            continue
        # `nohup` asks that a closed terminal be ignored.
        if name == "SIGHUP" and signal.getsignal(number) is signal.SIG_IGN:
            continue
        on_signal(number, callback)


def on_signal(number: int, callback: Callable[[], object]) -> None:
    """Have the event loop call `callback` on one signal, in place of any earlier callback for it."""
    loop = asyncio.get_running_loop()
    try:
        loop.add_signal_handler(number, callback)
    except NotImplementedError:
        # The event loop on Windows cannot handle signals itself.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(callback))
