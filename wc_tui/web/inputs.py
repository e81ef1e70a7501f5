"""The messages that a page sends to the host. They are JSON, and none of them is trusted."""

import dataclasses
from typing import Annotated
from urllib.parse import unquote

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from wc_tui.client.destination import Destination, join_command

CellCount = Annotated[int, Meta(ge=0, le=10_000)]
ShortText = Annotated[str, Meta(max_length=1024)]
_MAX_TOURNAMENT_NAME = 200
# A key is one character, or a name such as "enter" or "ctrl+c".
_KEY_PATTERN = r"(?s)^(.|((ctrl|alt|shift)\+){0,3}([a-z0-9_]{1,20}))\Z"


class HelloInput(Struct, frozen=True, tag="hello"):
    """The first message on each socket, which says where the page wants to go and how large it is."""

    path: ShortText
    """The path in the page's address, such as "/join/friday"."""
    width: CellCount = 0
    height: CellCount = 0
    code: Annotated[str, Meta(max_length=64)] = ""
    """What follows the # in the address: a private table's code, or a code that links a device."""
    languages: Annotated[str, Meta(max_length=200)] = ""
    again: bool = False
    """Whether the page has been connected before, and lost its socket."""
    plain: bool = False
    chat: bool = True
    touch: bool = False
    """Whether the main way of pointing is a finger."""
    zone: Annotated[str, Meta(max_length=64)] = ""
    """The browser's time zone, such as "Asia/Taipei"."""
    page: Annotated[str, Meta(max_length=64)] = ""
    """A random id, which is the same on each of one page's sockets."""
    name: Annotated[str, Meta(max_length=100)] = ""
    """The name that a newcomer gave on this page before it was reloaded, if they were not yet in."""

    def destination(self) -> Destination:
        """Return the place on the host that the page's address leads to."""
        guest = Destination("guest", must_ask_name=True, is_a_reconnection=self.again, given_name=self.name)
        if self.path == "/link" and self.code:
            return dataclasses.replace(guest, rejoin_code=self.code)
        verb, _, words = self.path.strip("/").partition("/")
        if verb in ("lobby", "tutorial", "puzzle"):
            return dataclasses.replace(guest, lobby=True)
        if verb == "tournament" and words:
            return dataclasses.replace(guest, tournament=unquote(words)[:_MAX_TOURNAMENT_NAME])
        if verb == "review" or not words:
            return dataclasses.replace(guest, tv=verb == "tv", chat=self.chat)
        # A page that reconnects asks to watch. That still finds its seat, and never makes a closed table again.
        join = replace(join_command(unquote(words), watch=verb != "join" or self.again), code=self.code)
        return dataclasses.replace(guest, join=join, tv=verb == "tv", chat=self.chat)


class ResizeInput(Struct, frozen=True, tag="resize"):
    """The page now has room for this many cells."""

    width: CellCount
    height: CellCount


class KeyInput(Struct, frozen=True, tag="key"):
    """A key was pressed. It is one character, or a key's name as Textual spells it."""

    key: Annotated[str, Meta(pattern=_KEY_PATTERN)]


class TapInput(Struct, frozen=True, tag="tap"):
    """A cell was tapped or clicked."""

    x: CellCount
    y: CellCount


class ScrollInput(Struct, frozen=True, tag="scroll"):
    """A swipe or the wheel scrolled by one notch, over this cell."""

    x: CellCount
    y: CellCount
    down: bool


class TextInput(Struct, frozen=True, tag="text"):
    """The whole content of the text field, which has changed. In plain mode, it is a line that was entered."""

    text: ShortText


class PingInput(Struct, frozen=True, tag="ping"):
    """The page asks for an answer, to learn whether its socket still works."""


class ByeInput(Struct, frozen=True, tag="bye"):
    """The page is closing, and will open no other socket."""


PageInput = HelloInput | ResizeInput | KeyInput | TapInput | ScrollInput | TextInput | PingInput | ByeInput
_decoder = msgspec.json.Decoder(PageInput)


def read(message: str) -> PageInput | None:
    """Parse a message from a page. Returns None if it is not a valid one."""
    try:
        parsed: PageInput = _decoder.decode(message)
    except (ValueError, RecursionError):
        return None
    return parsed
