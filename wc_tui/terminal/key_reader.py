"""Turns the bytes from a terminal into keys, pastes and clicks.

Textual's own parser is not used. It obeys a typed resize, raises on some sequences, reads the rest of an unknown one
as keys, lets a paste last for ever, and keeps every app that it served in a class-level cache.
"""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

from wc_net.clock import Clock
from wc_net.limits import Bucket
from wc_tui.terminal.key_names import key_name

MAX_PASTE = 1024
_ESCAPE_SECONDS = 0.1
# A sequence that has plainly begun gets longer, since a slow connection may split it.
_SEQUENCE_SECONDS = 1.0
_PASTE_SECONDS = 0.5
_KEY_BURST = 512
_KEYS_PER_SECOND = 128
_MAX_SEQUENCE = 64

_PASTE_START = "\x1b[200~"
_PASTE_END = "\x1b[201~"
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
# This matches the start of a sequence at the very end of the text.
_UNFINISHED = re.compile(
    r"""\x1b (?:
        \x1b? (?: \[ (?: M[^\x00-\x1f]{0,2} | \[ | (?![0-9]+\$)[0-?]*[ -/]* ) | O[0-9;]* )?
      | [\]P_^X] [^\x00-\x1f]* \x1b?
    )\Z""",
    re.VERBOSE,
)
_SGR_MOUSE = re.compile(r"\x1b\[<([0-9]{1,3});([0-9]{1,4});([0-9]{1,4})([Mm])")
_X10_MOUSE = re.compile(rb"\x1b\[M([ -\xff]{3})")
_X10_OFFSET = 32
_X10_RELEASE = 3


class Paste(NamedTuple):
    """Text that the terminal marked as pasted."""

    text: str


class Mouse(NamedTuple):
    """A press or a release at a cell. As in xterm, button 0 is the first, and 64 and 65 are the wheel."""

    button: int
    x: int
    y: int
    pressed: bool


TerminalInput = str | Paste | Mouse
"""One input from a terminal. A string is one character, or a key's name as Textual spells it."""


class KeyReader:
    """Parses one terminal's input. Keys that come too fast are dropped, so a flood costs next to nothing."""

    def __init__(self, clock: Clock, encoding: str = "utf-8") -> None:
        self._clock = clock
        self._last_fed_at = clock.now()
        self._decoder = codecs.getincrementaldecoder(encoding)(errors="replace")
        self._allowance = Bucket(clock, _KEY_BURST, _KEYS_PER_SECOND)
        self._pending = ""
        """The end of the input so far, if it may be the start of a sequence."""
        self._paste: str | None = None
        """The text of a paste that has begun and not ended."""
        self._after_return = False

    @property
    def flush_timeout(self) -> float | None:
        """The seconds to wait for more input before calling `flush`, or None if nothing is half read."""
        if self._paste is not None:
            return _PASTE_SECONDS
        if self._pending.lstrip("\x1b").startswith(("[", "O")):
            return _SEQUENCE_SECONDS
        return _ESCAPE_SECONDS if self._pending else None

    def feed(self, data: bytes) -> Iterator[TerminalInput]:
        """Yield each input that these bytes complete, and keep any unfinished one for the next call."""
        if self._is_pending_over(data):
            yield from self.flush()
        self._last_fed_at = self._clock.now()
        text = self._pending + self._decode(data)
        self._pending = ""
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
                # Of an overlong sequence, the two ends are enough to find where it stops.
                self._pending = text[at : at + _MAX_SEQUENCE] + text[at + _MAX_SEQUENCE :][-1:]
                return
            else:
                sequence = _SEQUENCE.match(text, at)
                token = sequence[0] if sequence else text[at]
                at += len(token)
                if token == _PASTE_START:
                    self._paste = ""
                elif not self._allowance.take():
                    at = _skip_keys(text, at)
                elif typed := self._parse_token(token):
                    yield typed

    def _is_pending_over(self, data: bytes) -> bool:
        """Return whether a half-read sequence has ended, so that `data` is not the rest of it."""
        timeout = self.flush_timeout
        if self._paste is not None or timeout is None:
            return False
        # Alt+Enter would have come in one piece.
        is_escape_then_enter = self._pending == "\x1b" and data.startswith(b"\r")
        return is_escape_then_enter or self._clock.now() - self._last_fed_at > timeout

    def _decode(self, data: bytes) -> str:
        """Decode bytes, with mouse reports and the one-character forms of ESC [ and ESC O put in their usual form."""
        text = self._decoder.decode(_X10_MOUSE.sub(_x10_to_sgr, data))
        return text.replace("\x9b", "\x1b[").replace("\x8f", "\x1bO")

    def _parse_token(self, token: str) -> TerminalInput | None:
        """Return what one character or one whole sequence means, or None if it is to be ignored."""
        is_second_half_of_enter = token == "\n" and self._after_return
        self._after_return = token == "\r"
        if report := _SGR_MOUSE.fullmatch(token):
            button, column, row, ending = report.groups()
            return Mouse(int(button), int(column) - 1, int(row) - 1, pressed=ending == "M")
        if is_second_half_of_enter or len(token) > _MAX_SEQUENCE:
            return None
        return key_name(token)

    def flush(self) -> Iterator[TerminalInput]:
        """Yield what is half read, since no more has come: a lone Escape is a key, and an unfinished paste is over."""
        pending = self._pending
        paste = self._paste
        self._pending = ""
        self._paste = None
        if paste is not None:
            if self._allowance.take():
                yield Paste((paste + pending)[:MAX_PASTE])
        elif not pending.strip("\x1b"):
            yield from ["escape"] * len(pending)


def _skip_keys(text: str, start: int) -> int:
    """Return where to go on reading when the keys from `start` on are dropped.

    That is at the next paste or the last sequence. Either may be unfinished, and its rest must not be taken for keys.
    """
    for position in (text.find(_PASTE_START, start), text.rfind("\x1b", start)):
        if position >= 0:
            return position
    return len(text)


def _x10_to_sgr(report: re.Match[bytes]) -> bytes:
    """Rewrite an old (X10) mouse report in the newer (SGR) form. The old one has raw bytes, which are not text."""
    button, x, y = (byte - _X10_OFFSET for byte in report[1])
    if button == _X10_RELEASE:
        return b"\x1b[<0;%d;%dm" % (x, y)
    return b"\x1b[<%d;%d;%dM" % (button, x, y)
