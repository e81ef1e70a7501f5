"""Being asked to stop, on any system."""

import asyncio
import signal
from collections.abc import Callable


def on_stop(callback: Callable[[], object]) -> None:
    """Call back, in the event loop, on Ctrl+C, SIGTERM or a closed terminal."""
    loop = asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        # `nohup` asks that a closed terminal be ignored.
        if number is None or (name == "SIGHUP" and signal.getsignal(number) is signal.SIG_IGN):
            continue
        try:
            loop.add_signal_handler(number, callback)
        except NotImplementedError:
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(callback))
