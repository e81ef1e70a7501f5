"""Plain mode's output."""

from collections.abc import Callable, Iterable

from wc_net.text import strip_controls


class Output:
    """Writes lines of text that hold no control characters."""

    def __init__(self, write: Callable[[str], object]) -> None:
        self._write = write
        self.count = 0
        """How often `say` has been called, so that a caller can tell whether a command got any answer."""

    def say(self, lines: Iterable[str]) -> None:
        """Write some lines."""
        self.count += 1
        # A screen reader may skip the multiplication sign.
        words = "".join(strip_controls(line).replace("×", "x") + "\n" for line in lines)
        if words:
            self._write(words)
