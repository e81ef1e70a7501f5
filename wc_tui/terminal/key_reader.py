"""Bytes from a guest's terminal, turned into keys and pastes.

Textual's own parser is not used for guests. It obeys a typed resize, raises on some sequences, lets a paste
last for ever, and keeps every app that it served in a class-level cache. The game needs a dozen sequences.
"""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

from wc_net.clock import Clock
from wc_net.limits import Bucket

ESCAPE_SECONDS = 0.1
PASTE_SECONDS = 0.5
MAX_PASTE = 1024
_KEY_BURST, _KEYS_PER_SECOND = 512, 128
_MAX_SEQUENCE = 64

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_SEQUENCE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O[ -~]|[\]P_^X][^\x00-\x1f]*(?:\x07|\x1b\\))")
_START_OF_SEQUENCE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*|O|[\]P_^X][^\x00-\x1f]*\x1b?)?\Z")
_BY_FINAL = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end", "P": "f1", "M": "enter"}
_BY_NUMBER = {"1~": "home", "4~": "end", "5~": "pageup", "6~": "pagedown", "7~": "home", "8~": "end", "11~": "f1"}
_NAMED = {f"\x1b[{end}": name for end, name in (_BY_FINAL | _BY_NUMBER).items() if end not in "PM"}
_NAMED |= {f"\x1bO{end}": name for end, name in _BY_FINAL.items()}
_NAMED |= {"\r": "enter", "\n": "enter", "\t": "tab", "\x7f": "backspace", "\x08": "backspace", "\x1b": "escape"}
_NAMED |= {"\x03": "ctrl+c", "\x04": "ctrl+d", "\x0c": "ctrl+l", "\x15": "ctrl+u"}


class Paste(NamedTuple):
    text: str


class KeyReader:
    """Keys over the allowance are dropped unread, so a flood costs next to nothing."""

    def __init__(self, clock: Clock) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        self._allowance = Bucket(clock, _KEY_BURST, _KEYS_PER_SECOND)
        self._pending = ""
        self._paste: str | None = None
        self._after_return = False

    @property
    def patience(self) -> float | None:
        """How long a silence may last before `flush` is due. None if nothing is half read."""
        return PASTE_SECONDS if self._paste is not None else ESCAPE_SECONDS if self._pending else None

    def feed(self, data: bytes) -> Iterator[str | Paste]:
        text, self._pending = self._pending + self._decoder.decode(data), ""
        at = 0
        while at < len(text):
            if self._paste is not None:
                end = text.find(_PASTE_END, at)
                # The end mark may be split between two packets.
                stop = end if end >= 0 else max(at, len(text) - len(_PASTE_END))
                self._paste += text[at:stop][: MAX_PASTE - len(self._paste)]
                if end < 0:
                    self._pending = text[stop:]
                    return
                yield from self.flush()
                at = end + len(_PASTE_END)
            elif not self._allowance.take():
                return
            elif text[at] == "\x1b" and len(text) - at <= _MAX_SEQUENCE and _START_OF_SEQUENCE.match(text, at):
                self._pending = text[at:]
                return
            else:
                sequence = text[at] == "\x1b" and _SEQUENCE.match(text, at, at + _MAX_SEQUENCE)
                token = sequence[0] if sequence else text[at]
                at += len(token)
                yield from self._key(token)

    def _key(self, token: str) -> Iterator[str]:
        second_half_of_enter, self._after_return = token == "\n" and self._after_return, token == "\r"
        if token == _PASTE_START:
            self._paste = ""
        elif token in _NAMED:
            yield from [_NAMED[token]] * (not second_half_of_enter)
        elif len(token) == 1 and token >= " " and not "\x80" <= token < "\xa0":
            yield token

    def flush(self) -> Iterator[str | Paste]:
        """Nothing more has come: a lone Escape is a key, and a paste that never ended is over."""
        pending, paste, self._pending, self._paste = self._pending, self._paste, "", None
        if paste is not None:
            yield Paste((paste + pending)[:MAX_PASTE])
        elif pending == "\x1b":
            yield "escape"
