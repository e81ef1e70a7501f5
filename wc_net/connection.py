"""The client's end of the line. It carries real frames, whether in memory or over SSH."""

import asyncio
from collections.abc import Callable

from wc_net.protocol import frames
from wc_net.protocol.commands import Command
from wc_net.protocol.errors import Refusal
from wc_net.protocol.messages import Message

_MAX_UNREAD = 4 * 1024 * 1024


class ConnectionFailed(Exception):
    """The host could not be reached, or the line to it is gone. `code` says why."""

    def __init__(self, code: str, detail: str = "") -> None:
        super().__init__(f"{code}: {detail}" if detail else str(code))
        self.code, self.detail = code, detail


class Connection:
    """A transport gives it `write` and `hang_up`, and calls `feed` and `lost`."""

    def __init__(self, write: Callable[[bytes], object], hang_up: Callable[[], object], *, remote: bool) -> None:
        self._write, self._hang_up, self._remote = write, hang_up, remote
        self._splitter = frames.Splitter(frames.MAX_MESSAGE)
        self._arrived = asyncio.Event()
        self._open = True

    def send(self, command: Command) -> None:
        """Send a command. On a dead line it is dropped, and `receive` tells of that."""
        if self._open:
            self._write(frames.encode(command))

    async def receive(self) -> Message:
        """The next message. Raises ConnectionFailed once there will be no more."""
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
        if self._open:
            self.lost()
            self._hang_up()

    def feed(self, data: bytes) -> None:
        if self._splitter.buffered > _MAX_UNREAD:
            self.close()
        elif self._open:
            self._splitter.feed(data)
            self._arrived.set()

    def lost(self) -> None:
        self._open = False
        self._arrived.set()
