"""A client's connection to a host. It carries encoded frames, whether in memory or over SSH."""

import asyncio
from collections.abc import Callable

from wc_net.protocol import frames
from wc_net.protocol.commands import Command
from wc_net.protocol.errors import Refusal
from wc_net.protocol.messages import Message

_MAX_UNREAD = 4 * 1024 * 1024


class ConnectionFailed(Exception):
    """The host could not be reached, or the connection to it was lost. `code` says why."""

    def __init__(self, code: str, detail: str = "") -> None:
        super().__init__(f"{code}: {detail}" if detail else str(code))
        self.code = code
        self.detail = detail


class Connection:
    """Sends commands to a host, and receives its messages.

    The transport supplies `write`, which sends bytes, and `disconnect`, which closes the transport. It calls `feed`
    with the bytes that arrive, and `lost` when it has closed. Messages from a `remote` host are checked more strictly.
    """

    def __init__(self, write: Callable[[bytes], object], disconnect: Callable[[], object], *, remote: bool) -> None:
        self._write = write
        self._disconnect = disconnect
        self._remote = remote
        self._splitter = frames.Splitter(frames.MAX_MESSAGE)
        self._arrived = asyncio.Event()
        self._open = True

    def send(self, command: Command) -> None:
        """Send a command. If the connection is closed the command is dropped, and `receive` raises the error."""
        if self._open:
            self._write(frames.encode(command))

    async def receive(self) -> Message:
        """Wait for the next message, and return it. Raises ConnectionFailed once there will be no more."""
        while True:
            try:
                while (body := self._splitter.pop()) is not None:
                    if message := frames.to_message(body, remote=self._remote):
                        return message
            except Refusal as refusal:
                self.close()
                raise ConnectionFailed("bad-host", refusal.code) from None
            if not self._open:
                raise ConnectionFailed("lost")
            self._arrived.clear()
            await self._arrived.wait()

    def close(self) -> None:
        """Close the connection and its transport. Messages that have already arrived can still be received."""
        if self._open:
            self.lost()
            self._disconnect()

    def feed(self, data: bytes) -> None:
        """Buffer bytes from the transport. If too much is still unread, close the connection instead."""
        if self._splitter.buffered > _MAX_UNREAD:
            self.close()
        elif self._open:
            self._splitter.feed(data)
            self._arrived.set()

    def lost(self) -> None:
        """Mark the connection as closed, and wake any `receive` that is waiting."""
        self._open = False
        self._arrived.set()
