"""This process's standard input, output and error."""

import os
import sys


def has_screen() -> bool:
    """Return whether input and output are both a terminal that can show full screens."""
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def warn(message: str) -> None:
    """Print a line on standard error, after the program's name."""
    print(f"winners-circle: {message}", file=sys.stderr)


def discard_output() -> None:
    """Send all further output to the null device, once its reader has gone.

    Otherwise Python would report the broken pipe again when it flushes on exit.
    """
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def escape_unencodable_output() -> None:
    """Make output and error print an escape for a character that their encoding lacks, instead of raising."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
