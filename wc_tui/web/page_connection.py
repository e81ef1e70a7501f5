"""The connection to one page, which outlasts the page's sockets.

A phone closes its socket whenever it locks. The page's app keeps running on the host, and waits for the next one.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from wc_net.connection import Connection, ConnectionFailed
from wc_net.web.browser import Browser
from wc_tui.web import inputs

_RECONNECT_TIMEOUT_SECONDS = 600
_MAX_DISCONNECTED_PAGES = 64
_PONG = '{"type":"pong"}'
_PAGE_GONE = "gone"


class PageConnection:
    """Messages to and from one page, through whichever of its sockets is the latest."""

    def __init__(self, browser: Browser, disconnected: dict["PageConnection", None]) -> None:
        """`disconnected` is shared by the whole host. Its keys are the pages with no socket, the oldest first."""
        self.on_new_socket: Callable[[inputs.HelloInput], None] = lambda hello: None
        self._browser = browser
        self._disconnected = disconnected
        self._on_input: Callable[[inputs.PageInput], None] | None = None
        # Each new socket's connection to the host goes here. None means that there will be no more.
        self._new_connections: asyncio.Queue[Connection | None] = asyncio.Queue()
        self._socket_released = asyncio.Event()

    def send(self, message: str) -> None:
        """Send JSON to the page. It is lost if the page has no socket."""
        self._browser.send(message)

    def listen(self, on_input: Callable[[inputs.PageInput], None]) -> None:
        """Start passing the page's input to `on_input`, from this socket and from later ones."""
        self._on_input = on_input
        self._browser.listen(self._handle_message)

    def _handle_message(self, message: str) -> None:
        """Answer a ping or a goodbye, and pass on any other valid message."""
        match inputs.read(message):
            case None:
                pass
            case inputs.PingInput():
                self.send(_PONG)
            case inputs.ByeInput():
                self.stop_waiting()
            case page_input if self._on_input:
                self._on_input(page_input)

    def stop_waiting(self) -> None:
        """Make `reconnect` fail, now or when it is next called, instead of waiting for another socket."""
        self._new_connections.put_nowait(None)
        self._disconnected.pop(self, None)

    async def reconnect(self) -> Connection:
        """Wait for the page's next socket, and return its connection to the host, or raise ConnectionFailed.

        The session calls this when its connection to the host has closed along with the last socket.
        """
        self._disconnected[self] = None
        if len(self._disconnected) > _MAX_DISCONNECTED_PAGES:
            oldest = next(iter(self._disconnected))
            oldest.stop_waiting()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(_RECONNECT_TIMEOUT_SECONDS):
                    if connection := await self._new_connections.get():
                        return connection
        finally:
            self._disconnected.pop(self, None)
        raise ConnectionFailed(_PAGE_GONE)

    async def use_socket(self, browser: Browser, hello: inputs.HelloInput) -> None:
        """Switch to the page's new socket. Returns when another replaces it, or when the app ends."""
        previous = self._browser
        self._browser = browser
        # The previous socket may still look open, although the page has given up on it.
        previous.connection.close()
        previous.close()
        self._socket_released.set()
        released = asyncio.Event()
        self._socket_released = released
        self._new_connections.put_nowait(browser.connection)
        self.on_new_socket(hello)
        if self._on_input:
            browser.listen(self._handle_message)
        await released.wait()

    def close(self) -> None:
        """Forget the app, which has ended, and let `use_socket` return."""
        self.on_new_socket = lambda hello: None
        self._on_input = None
        self._socket_released.set()
