"""A client that says what the page would, with no browser."""

import asyncio
import json
from contextlib import asynccontextmanager

import aiohttp

from tests.harness.venue import until


def client(address="127.0.0.1", **options):
    connector = aiohttp.TCPConnector(local_addr=(address, 0))
    return aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.CookieJar(unsafe=True), **options)


class Socket:
    def __init__(self, socket):
        self.socket, self.heard, self.rows, self.controls = socket, [], [], None
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        async for frame in self.socket:
            self.heard.append(message := json.loads(frame.data))
            if message["type"] == "controls":
                self.controls = message
            elif message["type"] == "cells":
                if (len(self.rows), len(self.rows and self.rows[0])) != (message["height"], message["width"]):
                    self.rows = [[" "] * message["width"] for _ in range(message["height"])]
                for y, x, _ink, _paper, _bold, cells in message["patches"]:
                    self.rows[y][x : x + len(cells)] = cells

    @property
    def text(self):
        return "\n".join("".join(row).rstrip() for row in self.rows)

    async def send(self, kind, **fields):
        await self.socket.send_json({"type": kind, **fields})

    async def press(self, *keys):
        for key in keys:
            await self.send("key", key=key)

    async def sees(self, words):
        await until(lambda: words in self.text, lambda: f"{words!r} is not on\n{self.text}")
        return self


@asynccontextmanager
async def page(session, url, path="/", **hello):
    async with session.get(url + path) as response:
        assert response.status == 200
    async with session.ws_connect(f"{url}/socket", origin=url) as socket:
        await socket.send_json({"type": "hello", "path": path, "width": 80, "height": 23, **hello})
        opened = Socket(socket)
        yield opened
        opened.reading.cancel()
