"""Bytes from a terminal, turned into keys, pastes and clicks.

Textual's own parser is not used. It obeys a typed resize, raises on some sequences, reads the rest of an unknown one
as keys, lets a paste last for ever, and keeps every app that it served in a class-level cache.
"""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

from wc_net.clock import Clock
from wc_net.limits import Bucket
from wc_tui.terminal.key_names import name_of

ESCAPE_SECONDS = 0.1
# A sequence that has plainly begun gets longer, since a slow line may split it.
SEQUENCE_SECONDS = 1.0
PASTE_SECONDS = 0.5
MAX_PASTE = 1024
_KEY_BURST, _KEYS_PER_SECOND = 512, 128
_MAX_SEQUENCE = 64

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
# Some terminals put a second Escape in front, for Alt. A sequence that a control character cuts short is still one.
_SEQUENCE = re.compile(
    r"""\x1b (?:
        \x1b? \[ (?: M[^\x00-\x1f]{0,3} | \[[ -~]? | [0-9]+\$ | [0-?]*[ -/]*[@-~]? )
      | \x1b? O [0-9;]* [ -~]?
      | [\]P_^X] [^\x00-\x1f]* (?: \x07 | \x1b\\ )?
      | [^\x1b\x03]
    )?""",
    re.VERBOSE,
)
_UNFINISHED = re.compile(
    r"""\x1b (?:
        \x1b? (?: \[ (?: M[^\x00-\x1f]{0,2} | \[ | (?![0-9]+\$)[0-?]*[ -/]* ) | O[0-9;]* )?
      | [\]P_^X] [^\x00-\x1f]* \x1b?
    )\Z""",
    re.VERBOSE,
)
_MOUSE = re.compile(r"\x1b\[<([0-9]{1,3});([0-9]{1,4});([0-9]{1,4})([Mm])")
_OLD_MOUSE = re.compile(rb"\x1b\[M([ -\xff]{3})")


class Paste(NamedTuple):
    text: str


class Mouse(NamedTuple):
    """`button` is as xterm numbers it: 0 is the first, and 64 and 65 are the wheel."""

    button: int
    x: int
    y: int
    pressed: bool


Typed = str | Paste | Mouse
"""A string is one character, or a key's name as Textual spells it."""


class KeyReader:
    """Keys over the allowance are dropped, so a flood costs next to nothing."""

    def __init__(self, clock: Clock, encoding: str = "utf-8") -> None:
        self._clock, self._heard_at = clock, clock.now()
        self._decoder = codecs.getincrementaldecoder(encoding)(errors="replace")
        self._allowance = Bucket(clock, _KEY_BURST, _KEYS_PER_SECOND)
        self._pending = ""
        self._paste: str | None = None
        self._after_return = False

    @property
    def patience(self) -> float | None:
        """How long a silence may last before `flush` is due. None if nothing is half read."""
        if self._paste is not None:
            return PASTE_SECONDS
        if self._pending.lstrip("\x1b").startswith(("[", "O")):
            return SEQUENCE_SECONDS
        return ESCAPE_SECONDS if self._pending else None

    def feed(self, data: bytes) -> Iterator[Typed]:
        silence, self._heard_at = self._clock.now() - self._heard_at, self._clock.now()
        # Alt+Enter would have come in one piece.
        escape_then_enter = self._pending == "\x1b" and data.startswith(b"\r")
        if self._paste is None and (escape_then_enter or silence > (self.patience or silence)):
            yield from self.flush()
        # ESC [ and ESC O have one-character forms.
        fresh = (
            self._decoder.decode(_OLD_MOUSE.sub(_as_new_mouse, data)).replace("\x9b", "\x1b[").replace("\x8f", "\x1bO")
        )
        text, self._pending = self._pending + fresh, ""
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
            elif _UNFINISHED.match(text, at):
                # Of an overlong one, the two ends are enough to find where it stops.
                self._pending = text[at : at + _MAX_SEQUENCE] + text[at + _MAX_SEQUENCE :][-1:]
                return
            else:
                sequence = _SEQUENCE.match(text, at)
                token = sequence[0] if sequence else text[at]
                at += len(token)
                if token == _PASTE_START:
                    self._paste = ""
                elif not self._allowance.take():
                    # On to what may be unfinished, so that the rest of a paste or a sequence is not taken for keys.
                    starts = text.find(_PASTE_START, at), text.rfind("\x1b", at)
                    at = next((start for start in starts if start >= 0), len(text))
                elif typed := self._read(token):
                    yield typed

    def _read(self, token: str) -> Typed | None:
        second_half_of_enter, self._after_return = token == "\n" and self._after_return, token == "\r"
        if report := _MOUSE.fullmatch(token):
            return Mouse(int(report[1]), int(report[2]) - 1, int(report[3]) - 1, report[4] == "M")
        if not second_half_of_enter and len(token) <= _MAX_SEQUENCE:
            return name_of(token)
        return None

    def flush(self) -> Iterator[Typed]:
        """Nothing more has come: a lone Escape is a key, and a paste that never ended is over."""
        pending, paste, self._pending, self._paste = self._pending, self._paste, "", None
        if paste is not None:
            if self._allowance.take():
                yield Paste((paste + pending)[:MAX_PASTE])
        elif not pending.strip("\x1b"):
            yield from ["escape"] * len(pending)


def _as_new_mouse(report: re.Match[bytes]) -> bytes:
    """The older report has a byte for each number, which is not text, and calls any release button 3."""
    button, x, y = (byte - 32 for byte in report[1])
    return b"\x1b[<0;%d;%dm" % (x, y) if button == 3 else b"\x1b[<%d;%d;%dM" % (button, x, y)
