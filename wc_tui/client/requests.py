"""The commands that have been sent to a host, until it answers them."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from wc_net.protocol.commands import Command
from wc_net.protocol.messages import Message

OnAnswer = Callable[[str | None], object]
"""A callback for the host's answer to a command. It gets None for success, and otherwise the refusal's code."""


class Request(NamedTuple):
    """A command that is waiting for its answer."""

    command: Command
    on_answer: OnAnswer | None
    quiet: bool
    """Whether the program sent it by itself, so that the player is not shown a refusal."""


class Requests:
    """Gives each command an id, and matches each `Ok` or `Error` to its command."""

    def __init__(self) -> None:
        self._pending: dict[int, Request] = {}
        self._last_id = 0
        self.reply: Message | None = None
        """The message with a command's data, such as `History`. The host sends it just before that command's `Ok`."""

    @property
    def is_player_waiting(self) -> bool:
        """Whether a command that the player gave has yet to be answered."""
        return any(not request.quiet for request in self._pending.values())

    def includes(self, kind: type[Command]) -> bool:
        """Return whether a command of this type has yet to be answered."""
        return any(isinstance(request.command, kind) for request in self._pending.values())

    def add(self, request: Request) -> Command:
        """Remember a request, and return its command with a new id."""
        self._last_id += 1
        self._pending[self._last_id] = request
        return replace(request.command, id=self._last_id)

    def take(self, command_id: int) -> Request | None:
        """Remove and return the request that an answer names, if there is one."""
        return self._pending.pop(command_id, None)

    def take_all(self) -> list[Request]:
        """Remove and return every request, since a new connection will not answer them."""
        requests = list(self._pending.values())
        self._pending.clear()
        return requests

    def take_reply(self) -> Message | None:
        """Remove and return the latest message with a command's data."""
        reply = self.reply
        self.reply = None
        return reply
