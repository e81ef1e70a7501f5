"""Stands in for the web page, by sending the same requests and WebSocket messages with no browser."""

import asyncio
import json
from contextlib import asynccontextmanager

import aiohttp

from tests.harness.host import until


def client(address="127.0.0.1", **options):
    """Return an HTTP session that keeps cookies and connects from this loopback address."""
    connector = aiohttp.TCPConnector(local_addr=(address, 0))
    return aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.CookieJar(unsafe=True), **options)


class PageSocket:
    """A page's WebSocket, with the messages that it has received and the screen that they describe."""

    def __init__(self, socket):
        self.socket = socket
        self.received = []
        self.rows = []
        self.controls = None
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        """Keep each message that arrives, and apply it, until the socket closes."""
        async for frame in self.socket:
            message = json.loads(frame.data)
            self.received.append(message)
            if message["type"] == "controls":
                self.controls = message
            elif message["type"] == "cells":
                self._draw(message)

    def _draw(self, message):
        """Apply a message's changed cells to the screen, which is cleared first if its size has changed."""
        width = len(self.rows[0]) if self.rows else 0
        if len(self.rows) != message["height"] or width != message["width"]:
            self.rows = [[" "] * message["width"] for _ in range(message["height"])]
        for y, x, _foreground, _background, _classes, cells in message["patches"]:
            self.rows[y][x : x + len(cells)] = cells

    @property
    def text(self):
        """Return the screen's text."""
        return "\n".join("".join(row).rstrip() for row in self.rows)

    async def send(self, kind, **fields):
        """Send a message of this type to the server."""
        await self.socket.send_json({"type": kind, **fields})

    async def press(self, *keys):
        """Send each of these keys, by name."""
        for key in keys:
            await self.send("key", key=key)

    async def sees(self, words):
        """Wait until these words are on the screen, and return the socket."""
        await until(lambda: words in self.text, lambda: f"{words!r} is not on\n{self.text}")
        return self


@asynccontextmanager
async def page(session, url, path="/", **hello):
    """Load the page at `path`, open its WebSocket, say hello with any extra fields, and yield a `PageSocket`."""
    async with session.get(url + path) as response:
        assert response.status == 200
    async with session.ws_connect(f"{url}/socket", origin=url) as socket:
        await socket.send_json({"type": "hello", "path": path, "width": 80, "height": 23, **hello})
        opened = PageSocket(socket)
        yield opened
        opened.reading.cancel()
