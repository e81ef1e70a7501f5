"""Frames: a four-byte length, then one msgpack map. Everything is checked before it is believed."""

from typing import Any, get_args

import msgpack
import msgspec

from wc_core.events import Event
from wc_net.protocol.commands import COMMANDS, Command, Offered
from wc_net.protocol.errors import Code, Refusal, require
from wc_net.protocol.messages import Message
from wc_net.text import inert

MAX_COMMAND = 4 * 1024
MAX_MESSAGE = 256 * 1024
_HEADER = 4
_MAX_DEPTH = 12


def _by_tag(kinds: tuple[Any, ...]) -> dict[str, Any]:
    return {kind.__struct_config__.tag: kind for kind in kinds}


_COMMANDS = _by_tag(COMMANDS)
_MESSAGES = _by_tag(get_args(Message))
_GROWING = {"events": _by_tag(get_args(Event)), "actions": _by_tag(get_args(Offered))}


def encode(message: Command | Message) -> bytes:
    body: bytes = msgpack.packb(msgspec.to_builtins(message, builtin_types=(bytes,)))
    return len(body).to_bytes(_HEADER, "big") + body


class Splitter:
    """Cuts a stream of bytes into the bodies of its frames."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._buffer = bytearray()

    @property
    def buffered(self) -> int:
        return len(self._buffer)

    def feed(self, data: bytes) -> None:
        self._buffer += data

    def pop(self) -> bytes | None:
        """The next whole body, if there is one. An oversized frame is refused by its length alone."""
        if len(self._buffer) < _HEADER:
            return None
        end = _HEADER + int.from_bytes(self._buffer[:_HEADER], "big")
        require(end - _HEADER <= self._limit, Code.FRAME_TOO_LARGE)
        if len(self._buffer) < end:
            return None
        body = bytes(self._buffer[_HEADER:end])
        del self._buffer[:end]
        return body


def unpack(body: bytes, *, items: int = 64) -> dict[str, Any]:
    try:
        # An array's header alone makes msgpack allocate, so lengths are capped.
        fields = msgpack.unpackb(body, max_array_len=items, max_map_len=64, max_ext_len=0)
    except (ValueError, TypeError, msgpack.UnpackException):
        raise Refusal(Code.BAD_FRAME) from None
    require(isinstance(fields, dict), Code.BAD_FRAME)
    return dict(fields)


def to_command(fields: dict[str, Any]) -> Command:
    _check_depth(fields, _MAX_DEPTH)
    command: Command = _convert({key: value for key, value in fields.items() if value is not None}, _COMMANDS)
    return command


def to_message(body: bytes, *, remote: bool) -> Message | None:
    """A host's message, or None if it is of a type that this release does not know."""
    fields = unpack(body, items=1024)
    if remote:
        _check_depth(fields, _MAX_DEPTH)
        fields = _made_inert(fields)
        for key, known in _GROWING.items():
            if isinstance(fields.get(key), list):
                fields[key] = [item for item in fields[key] if _tag(item) in known]
    message: Message | None = _convert(fields, _MESSAGES) if _tag(fields) in _MESSAGES else None
    return message


def _tag(value: object) -> str | None:
    tag = value.get("type") if isinstance(value, dict) else None
    return tag if isinstance(tag, str) else None


def _convert(fields: dict[str, Any], kinds: dict[str, Any]) -> Any:
    require(_tag(fields) in kinds, Code.UNKNOWN_TYPE)
    try:
        return msgspec.convert(fields, kinds[fields["type"]], builtin_types=(bytes,))
    except msgspec.ValidationError:
        raise Refusal(Code.BAD_MESSAGE) from None


def _check_depth(value: dict[str, Any] | list[Any], depth: int) -> None:
    require(depth, Code.BAD_FRAME)
    for item in value.values() if isinstance(value, dict) else value:
        if isinstance(item, dict | list):
            _check_depth(item, depth - 1)


def _made_inert(value: Any) -> Any:
    if isinstance(value, str):
        return inert(value)
    if isinstance(value, list):
        return [_made_inert(item) for item in value]
    if isinstance(value, dict):
        return {key: _made_inert(item) for key, item in value.items()}
    return value
