"""Bytes into lines. A pty sends each key and shows nothing by itself, so for one this also echoes and edits."""

import codecs
import re
from collections.abc import Callable

from wc_net.clock import Clock
from wc_tui.drawing.line import text
from wc_tui.plain.session import PlainSession
from wc_tui.terminal.key_reader import KeyReader, Typed

MAX_LINE = 300
_LAST_WORD = re.compile(r"\S*\s*\Z")
_ERASED: dict[Typed, re.Pattern[str]] = {
    "backspace": re.compile(r".\Z"),
    "ctrl+u": re.compile(r".*"),
    "ctrl+w": _LAST_WORD,
    "alt+backspace": _LAST_WORD,
}


class PipedLines:
    def __init__(self, session: PlainSession, encoding: str) -> None:
        self._session = session
        self._decoder = codecs.getincrementaldecoder("utf-8-sig" if encoding == "utf-8" else encoding)(errors="ignore")
        self._line = ""

    def feed(self, data: bytes) -> None:
        """Empty bytes are the end of the input."""
        *lines, line = (self._line + self._decoder.decode(data)).split("\n")
        self._line = line[:MAX_LINE]
        if self._line and not data:
            lines.append(self._line)
        self._session.type([line[:MAX_LINE] for line in lines])
        if not data:
            self._session.end_input()


class TypedLines:
    def __init__(self, session: PlainSession, echo: Callable[[str], object], encoding: str) -> None:
        self._session, self._echo = session, echo
        self._keys = KeyReader(Clock(), encoding)
        self._line = ""

    def feed(self, data: bytes) -> None:
        for key in self._keys.feed(data) if data else ["ctrl+c"]:
            if key == "enter":
                self._echo("\n")
                self._session.type([self._line])
                self._line = ""
            elif key in ("ctrl+c", "ctrl+d"):
                self._session.end_input(at_once=True)
            elif key in _ERASED:
                kept = _ERASED[key].sub("", self._line)
                self._echo("\b \b" * len(text(self._line[len(kept) :])))
                self._line = kept
            elif isinstance(key, str) and len(key) == 1 and len(self._line) < MAX_LINE:
                self._line += key
                self._echo(key)
