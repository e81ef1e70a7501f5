"""Turning a guest's bytes into lines for plain mode."""

import codecs
import re
from collections.abc import Callable

from wc_net.clock import Clock
from wc_tui.drawing.line import text
from wc_tui.plain.session import PlainSession
from wc_tui.terminal.key_reader import KeyReader, TerminalInput

MAX_LINE = 300
_LAST_WORD = re.compile(r"\S*\s*\Z")
_ERASED_BY_KEY: dict[TerminalInput, re.Pattern[str]] = {
    "backspace": re.compile(r".\Z"),
    "ctrl+u": re.compile(r".*"),
    "ctrl+w": _LAST_WORD,
    "alt+backspace": _LAST_WORD,
}


class PipedLines:
    """Reads input that has no terminal, so it comes in whole lines and needs no echo."""

    def __init__(self, session: PlainSession, encoding: str) -> None:
        self._session = session
        # A script that was saved on Windows may start with a byte order mark.
        codec = "utf-8-sig" if encoding == "utf-8" else encoding
        self._decoder = codecs.getincrementaldecoder(codec)(errors="ignore")
        self._unfinished = ""

    def feed(self, data: bytes) -> None:
        """Pass on each line that these bytes complete. Empty bytes are the end of the input."""
        *lines, unfinished = (self._unfinished + self._decoder.decode(data)).split("\n")
        self._unfinished = unfinished[:MAX_LINE]
        if self._unfinished and not data:
            lines.append(self._unfinished)
        self._session.type([line[:MAX_LINE] for line in lines])
        if not data:
            self._session.end_input()


class TypedLines:
    """Reads input from a pty. That sends each key and shows nothing by itself, so this also echoes and edits."""

    def __init__(self, session: PlainSession, echo: Callable[[str], object], encoding: str) -> None:
        self._session = session
        self._echo = echo
        self._keys = KeyReader(Clock(), encoding)
        self._line = ""

    def feed(self, data: bytes) -> None:
        """Handle each key in these bytes. Empty bytes are the end of the input."""
        if not data:
            self._session.end_input(at_once=True)
            return
        for key in self._keys.feed(data):
            self._handle_key(key)

    def _handle_key(self, key: TerminalInput) -> None:
        if key == "enter":
            self._echo("\n")
            self._session.type([self._line])
            self._line = ""
        elif key in ("ctrl+c", "ctrl+d"):
            self._session.end_input(at_once=True)
        elif key in _ERASED_BY_KEY:
            kept = _ERASED_BY_KEY[key].sub("", self._line)
            erased_cells = len(text(self._line[len(kept) :]))
            self._echo("\b \b" * erased_cells)
            self._line = kept
        elif isinstance(key, str) and len(key) == 1 and len(self._line) < MAX_LINE:
            self._line += key
            self._echo(key)
