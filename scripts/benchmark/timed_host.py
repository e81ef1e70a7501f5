"""Our real host, which also logs how long each garbage collection pauses it."""

import gc
import sys
import time

from wc_tui import cli

# Shorter pauses come many times a second, and are not worth the cost of logging.
_SHORTEST_LOGGED_SECONDS = 0.005


class PauseLogger:
    """A callback for `gc.callbacks` that writes each long collection's seconds to standard error."""

    def __init__(self):
        self._began = 0.0

    def __call__(self, phase, _info):
        if phase == "start":
            self._began = time.perf_counter()
            return
        seconds = time.perf_counter() - self._began
        if seconds >= _SHORTEST_LOGGED_SECONDS:
            print(f"collection pause: {seconds:.4f} s", file=sys.__stderr__, flush=True)


if __name__ == "__main__":
    gc.callbacks.append(PauseLogger())
    sys.exit(cli.main())
