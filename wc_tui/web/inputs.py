"""What a page may say. It is JSON, and none of it is trusted."""

from typing import Annotated
from urllib.parse import unquote

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from wc_tui.client.destination import Destination, join_command

Cells = Annotated[int, Meta(ge=0, le=10_000)]
Words = Annotated[str, Meta(max_length=1024)]
_KEY = r"(?s)^(.|((ctrl|alt|shift)\+){0,3}([a-z0-9_]{1,20}))\Z"


class Hello(Struct, frozen=True, tag="hello"):
    """`again` says that the page was here before, and that its line dropped."""

    path: Words
    width: Cells = 0
    height: Cells = 0
    code: Annotated[str, Meta(max_length=64)] = ""
    languages: Annotated[str, Meta(max_length=200)] = ""
    again: bool = False
    plain: bool = False
    chat: bool = True
    page: Annotated[str, Meta(max_length=64)] = ""
    """Random, and the same on each of one page's sockets."""

    def destination(self) -> Destination:
        if self.path == "/link" and self.code:
            return Destination("guest", rejoin_code=self.code, nameless=True)
        verb, _, table = self.path.strip("/").partition("/")
        if verb == "tournament" and table:
            return Destination("guest", nameless=True, again=self.again, tournament=unquote(table)[:200])
        # A seat is found whatever is asked for, and asking to watch never makes a table afresh.
        watch = verb != "join" or self.again
        join = replace(join_command(unquote(table), watch=watch), code=self.code) if table else None
        return Destination("guest", join, tv=verb == "tv", chat=self.chat, nameless=True, again=self.again)


class ResizeInput(Struct, frozen=True, tag="resize"):
    width: Cells
    height: Cells


class Key(Struct, frozen=True, tag="key"):
    """One character, or a key's name as Textual spells it."""

    key: Annotated[str, Meta(pattern=_KEY)]


class TapInput(Struct, frozen=True, tag="tap"):
    x: Cells
    y: Cells


class ScrollInput(Struct, frozen=True, tag="scroll"):
    x: Cells
    y: Cells
    down: bool


class TextInput(Struct, frozen=True, tag="text"):
    """All that is in the text field now, or in plain mode a line."""

    text: Words


class PingInput(Struct, frozen=True, tag="ping"):
    pass


class ByeInput(Struct, frozen=True, tag="bye"):
    """The page is closing, and will open no other socket."""


Input = Hello | ResizeInput | Key | TapInput | ScrollInput | TextInput | PingInput | ByeInput
_decoder = msgspec.json.Decoder(Input)


def read(message: str) -> Input | None:
    """None for anything else."""
    try:
        heard: Input = _decoder.decode(message)
    except (ValueError, RecursionError):
        return None
    return heard
