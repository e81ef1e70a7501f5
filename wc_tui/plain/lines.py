"""Bytes into lines. A pty sends each key and shows nothing by itself, so for one this also echoes and edits."""

import codecs
from collections.abc import Callable

from wc_net.clock import Clock
from wc_tui.drawing.line import text
from wc_tui.plain.session import PlainSession
from wc_tui.terminal.key_reader import KeyReader

MAX_LINE = 300


class PipedLines:
    def __init__(self, session: PlainSession) -> None:
        self._session = session
        self._decoder = codecs.getincrementaldecoder("utf-8-sig")(errors="ignore")
        self._line = ""

    def feed(self, data: bytes) -> None:
        """Empty bytes are the end of the input."""
        *lines, line = (self._line + self._decoder.decode(data)).split("\n")
        self._line = line[:MAX_LINE]
        self._session.type([line[:MAX_LINE] for line in lines] + [self._line] * bool(self._line and not data))
        if not data:
            self._session.end_input()


class TypedLines:
    def __init__(self, session: PlainSession, echo: Callable[[str], object]) -> None:
        self._session, self._echo = session, echo
        self._keys = KeyReader(Clock())
        self._line = ""

    def feed(self, data: bytes) -> None:
        for key in self._keys.feed(data) if data else ["ctrl+c"]:
            if key == "enter":
                self._echo("\n")
                self._session.type([self._line])
                self._line = ""
            elif key in ("ctrl+c", "ctrl+d"):
                self._session.end_input(at_once=True)
            elif key in ("backspace", "ctrl+u"):
                kept = self._line[:-1] if key == "backspace" else ""
                self._echo("\b \b" * len(text(self._line[len(kept) :])))
                self._line = kept
            elif isinstance(key, str) and len(key) == 1 and len(self._line) < MAX_LINE:
                self._line += key
                self._echo(key)
