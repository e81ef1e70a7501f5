"""Encoding and decoding frames, each of which is a four-byte length and then one msgpack map."""

from typing import Any, get_args

import msgpack
import msgspec

from wc_core.events import Event
from wc_net.protocol.commands import COMMANDS, Command, Offered
from wc_net.protocol.errors import Code, Refusal, require
from wc_net.protocol.messages import Message
from wc_net.text import strip_controls

MAX_COMMAND = 4 * 1024
MAX_MESSAGE = 256 * 1024
_HEADER_SIZE = 4
_MAX_DEPTH = 12
_MAX_MAP_ITEMS = 64
_MAX_COMMAND_LIST_ITEMS = 64
_MAX_MESSAGE_LIST_ITEMS = 1024


def _by_tag(kinds: tuple[Any, ...]) -> dict[str, Any]:
    """Index struct types by the tags that they have on the wire."""
    return {kind.__struct_config__.tag: kind for kind in kinds}


_COMMANDS = _by_tag(COMMANDS)
_MESSAGES = _by_tag(get_args(Message))
# A newer host may put unknown types in these lists. Those items are skipped, and the rest of the message is kept.
_EXTENSIBLE_LISTS = {"events": _by_tag(get_args(Event)), "actions": _by_tag(get_args(Offered))}


def encode(message: Command | Message) -> bytes:
    """Return a command or a message as one whole frame."""
    body: bytes = msgpack.packb(msgspec.to_builtins(message, builtin_types=(bytes,)))
    return len(body).to_bytes(_HEADER_SIZE, "big") + body


class Splitter:
    """Cuts a stream of bytes into the bodies of its frames."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._buffer = bytearray()

    @property
    def buffered(self) -> int:
        """The number of bytes that have been fed and not yet popped."""
        return len(self._buffer)

    def feed(self, data: bytes) -> None:
        """Add bytes to the end of the stream."""
        self._buffer += data

    def pop(self) -> bytes | None:
        """Remove and return the next frame's body, or None if it has not all arrived.

        Raises Refusal for an oversized frame, as soon as its length is known.
        """
        if len(self._buffer) < _HEADER_SIZE:
            return None
        end = _HEADER_SIZE + int.from_bytes(self._buffer[:_HEADER_SIZE], "big")
        require(end - _HEADER_SIZE <= self._limit, Code.FRAME_TOO_LARGE)
        if len(self._buffer) < end:
            return None
        body = bytes(self._buffer[_HEADER_SIZE:end])
        del self._buffer[:end]
        return body


def unpack(body: bytes, *, items: int = _MAX_COMMAND_LIST_ITEMS) -> dict[str, Any]:
    """Decode a frame's body to a dict, allowing at most `items` in any list.

    Raises Refusal if it is not a valid map.
    """
    try:
        # An array's header alone makes msgpack allocate, so lengths are capped.
        fields = msgpack.unpackb(body, max_array_len=items, max_map_len=_MAX_MAP_ITEMS, max_ext_len=0)
    except (ValueError, TypeError, msgpack.UnpackException):
        raise Refusal(Code.BAD_FRAME) from None
    require(isinstance(fields, dict), Code.BAD_FRAME)
    return dict(fields)


def to_command(fields: dict[str, Any]) -> Command:
    """Validate unpacked fields as a command, or raise Refusal. A null field counts as absent."""
    _check_depth(fields, _MAX_DEPTH)
    command: Command = _convert({key: value for key, value in fields.items() if value is not None}, _COMMANDS)
    return command


def to_message(body: bytes, *, remote: bool) -> Message | None:
    """Decode a frame's body as a host's message, or return None if this release does not know its type.

    A `remote` host is not trusted, so its strings lose their control characters. Raises Refusal for an invalid message.
    """
    fields = unpack(body, items=_MAX_MESSAGE_LIST_ITEMS)
    if remote:
        _check_depth(fields, _MAX_DEPTH)
        fields = _sanitise_strings(fields)
        for key, known in _EXTENSIBLE_LISTS.items():
            if isinstance(fields.get(key), list):
                fields[key] = [item for item in fields[key] if _tag(item) in known]
    message: Message | None = _convert(fields, _MESSAGES) if _tag(fields) in _MESSAGES else None
    return message


def _tag(value: object) -> str | None:
    """Return the "type" field of an unpacked map, or None if it has no such string."""
    tag = value.get("type") if isinstance(value, dict) else None
    return tag if isinstance(tag, str) else None


def _convert(fields: dict[str, Any], kinds: dict[str, Any]) -> Any:
    """Build the struct that the fields' tag names among `kinds`, or raise Refusal."""
    require(_tag(fields) in kinds, Code.UNKNOWN_TYPE)
    try:
        return msgspec.convert(fields, kinds[fields["type"]], builtin_types=(bytes,))
    except msgspec.ValidationError:
        raise Refusal(Code.BAD_MESSAGE) from None


def _check_depth(value: dict[str, Any] | list[Any], depth: int) -> None:
    """Raise Refusal if lists and maps are nested more than `depth` levels deep."""
    require(depth, Code.BAD_FRAME)
    for item in value.values() if isinstance(value, dict) else value:
        if isinstance(item, dict | list):
            _check_depth(item, depth - 1)


def _sanitise_strings(value: Any) -> Any:
    """Return a copy of an unpacked value, with the control characters removed from every string value in it."""
    if isinstance(value, str):
        return strip_controls(value)
    if isinstance(value, list):
        return [_sanitise_strings(item) for item in value]
    if isinstance(value, dict):
        return {key: _sanitise_strings(item) for key, item in value.items()}
    return value
