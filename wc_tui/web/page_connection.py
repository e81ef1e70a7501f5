"""The line to one page, across its sockets. A phone closes one whenever it locks, and its app waits for the next."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from wc_net.connection import Connection, ConnectionFailed
from wc_net.web.browser import Browser
from wc_tui.web import inputs

WAIT_SECONDS, MOST_WAITING = 600, 64
_PONG = '{"type":"pong"}'
_GONE = "gone"


class PageConnection:
    def __init__(self, browser: Browser, waiting: dict["PageConnection", None]) -> None:
        """`waiting` has every line of this host that has no socket, the oldest first."""
        self.on_return: Callable[[inputs.Hello], None] = lambda hello: None
        self._browser, self._waiting = browser, waiting
        self._on_input: Callable[[inputs.Input], None] | None = None
        self._next: asyncio.Queue[Connection | None] = asyncio.Queue()
        self._released = asyncio.Event()

    def send(self, message: str) -> None:
        self._browser.send(message)

    def listen(self, on_input: Callable[[inputs.Input], None]) -> None:
        self._on_input = on_input
        self._browser.listen(self._hear)

    def _hear(self, message: str) -> None:
        match inputs.read(message):
            case inputs.PingInput():
                self.send(_PONG)
            case inputs.ByeInput():
                self.give_up()
            case heard if heard and self._on_input:
                self._on_input(heard)

    def give_up(self) -> None:
        """Wait for no other socket."""
        self._next.put_nowait(None)
        self._waiting.pop(self, None)

    async def reconnect(self) -> Connection:
        """For the session, when its line to the host has ended with the socket."""
        self._waiting[self] = None
        if len(self._waiting) > MOST_WAITING:
            next(iter(self._waiting)).give_up()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(WAIT_SECONDS):
                    if connection := await self._next.get():
                        return connection
        finally:
            self._waiting.pop(self, None)
        raise ConnectionFailed(_GONE)

    async def take(self, browser: Browser, hello: inputs.Hello) -> None:
        """Go on through this socket, for as long as it is the latest. The last one may only look alive."""
        old, self._browser = self._browser, browser
        old.connection.close()
        old.hang_up()
        self._released.set()
        self._released = released = asyncio.Event()
        self._next.put_nowait(browser.connection)
        self.on_return(hello)
        if self._on_input:
            browser.listen(self._hear)
        await released.wait()

    def end(self) -> None:
        self.on_return, self._on_input = lambda hello: None, None
        self._released.set()
