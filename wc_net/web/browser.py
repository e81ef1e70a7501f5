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
_MESSAGE_BURST = 512
_MESSAGES_PER_SECOND = 128
_MAX_EARLY_MESSAGES = 64


class Browser:
    """Sends and receives the text messages of one page's WebSocket."""

    def __init__(
        self, socket: web.WebSocketResponse, connection: Connection, key: str | None, first_message: str
    ) -> None:
        self.key = key
        """What identifies this browser, as a key's fingerprint does over SSH. It is None if there is no cookie."""
        self.connection = connection
        """The app's connection to the host."""
        self.first_message = first_message
        """The first message that the page sent."""
        self._socket = socket
        self._on_message: Callable[[str], object] | None = None
        self._early_messages: list[str] = []
        self._outbox: deque[str | None] = deque()
        """The messages still to be sent. None means that the socket is to be closed."""
        self._outbox_changed = asyncio.Event()
        self._is_closing = False

    def send(self, message: str) -> None:
        """Queue a message for the page. Once the socket is closing, the message is dropped."""
        if not self._is_closing:
            self._outbox.append(message)
            self._outbox_changed.set()

    def listen(self, on_message: Callable[[str], object]) -> None:
        """Call `on_message` with each message that has arrived so far, and with all later ones."""
        self._on_message = on_message
        while self._early_messages:
            on_message(self._early_messages.pop(0))

    def close(self) -> None:
        """Close the socket once the queued messages have been sent, and ignore any more that arrive."""
        self._on_message = lambda message: None
        self._is_closing = True
        self._outbox.append(None)
        self._outbox_changed.set()

    async def write_loop(self) -> None:
        """Send queued messages until the socket is closed."""
        # This never waits for a slow reader: the socket's guard drops one.
        with suppress(ConnectionError):
            while await self._outbox_changed.wait():
                self._outbox_changed.clear()
                while self._outbox:
                    message = self._outbox.popleft()
                    if message is None:
                        await self._socket.close()
                        return
                    await self._socket.send_str(message)

    async def read_loop(self) -> None:
        """Pass the page's messages to the listener until the socket is closed. A flood or a binary frame closes it."""
        allowance = Bucket(Clock(), _MESSAGE_BURST, _MESSAGES_PER_SECOND)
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
                elif frame.type is WSMsgType.TEXT and len(self._early_messages) < _MAX_EARLY_MESSAGES:
                    self._early_messages.append(frame.data)


class BrowserProgram(Protocol):
    """What the web server runs for each page that connects."""

    async def serve(self, browser: Browser) -> None:
        """Run the app for one page, and return when it has finished with that page's socket."""

    def stop(self) -> None:
        """Stop waiting for pages to reconnect, because the host is stopping."""
