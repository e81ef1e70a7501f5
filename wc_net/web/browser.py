"""One page's WebSocket, as a program on the host sees it."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from aiohttp import WSCloseCode, WSMsgType, web

from wc_net.clock import Clock
from wc_net.connection import Connection
from wc_net.limits import Bucket

MAX_MESSAGE = 4096
_BURST, _PER_SECOND = 512, 128
_MAX_EARLY = 64


class Browser:
    def __init__(self, socket: web.WebSocketResponse, connection: Connection, key: str | None, first: str) -> None:
        self.key = key
        self.connection, self.first = connection, first
        """The guest's line to the host, and the first thing that their page said."""
        self._socket = socket
        self._on_message: Callable[[str], object] | None = None
        self._early: list[str] = []
        self._outbox: deque[str | None] = deque()
        self._posted = asyncio.Event()
        self._hung_up = False

    def send(self, message: str) -> None:
        if not self._hung_up:
            self._outbox.append(message)
            self._posted.set()

    def listen(self, on_message: Callable[[str], object]) -> None:
        self._on_message = on_message
        while self._early:
            on_message(self._early.pop(0))

    def hang_up(self) -> None:
        """After what has been sent."""
        self._on_message, self._hung_up = lambda message: None, True
        self._outbox.append(None)
        self._posted.set()

    async def write(self) -> None:
        # This never waits for a slow reader: the socket's guard drops one.
        with suppress(ConnectionError):
            while await self._posted.wait():
                self._posted.clear()
                while self._outbox:
                    if (message := self._outbox.popleft()) is None:
                        await self._socket.close()
                        return
                    await self._socket.send_str(message)

    async def read(self) -> None:
        allowance = Bucket(Clock(), _BURST, _PER_SECOND)
        with suppress(ConnectionError):
            async for frame in self._socket:
                if not allowance.take():
                    await self._socket.close(code=WSCloseCode.POLICY_VIOLATION, message=b"too much at once")
                elif frame.type is WSMsgType.PING:
                    await self._socket.pong(frame.data)
                elif frame.type is WSMsgType.BINARY:
                    await self._socket.close(code=WSCloseCode.UNSUPPORTED_DATA, message=b"only text is read")
                elif frame.type is WSMsgType.TEXT and self._on_message:
                    self._on_message(frame.data)
                elif frame.type is WSMsgType.TEXT and len(self._early) < _MAX_EARLY:
                    self._early.append(frame.data)


class Program(Protocol):
    async def serve(self, browser: Browser) -> None: ...

    def stop(self) -> None:
        """The host is stopping, so no page is to be waited for."""
