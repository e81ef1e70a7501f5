"""What guests with browsers cost. They are simulated: each sends only what a page would."""

import asyncio
import itertools
from contextlib import suppress

from benchmark.guests import ProtocolGuest, new_login, unique_name
from benchmark.latency import PROBES, open_probe, time_keys
from benchmark.servers import running_server
from benchmark.tables import SEATS, Crowd, LoadTable, has_rolled, is_racing, open_terminal_table
from tests.harness.pages import client
from wc_net.protocol import commands as c

# Any sooner, and Enter would look held down.
_PRESS_AGAIN_SECONDS = 0.35


class BrowserGuest:
    """A guest with a page's WebSocket. What the host sends is counted, and not drawn."""

    def __init__(self, http_session, socket):
        self.bytes_received = 0
        self._http_session = http_session
        self._socket = socket
        self._answered = asyncio.Event()
        self._asked_for_name = asyncio.Event()
        self._seated = asyncio.Event()
        self._arrow_keys = itertools.cycle(["down", "up"])

    @classmethod
    async def connect(cls, server, table_name):
        """Follow a table's link, accept the suggested name, and return the guest once they are seated."""
        http_session = client()
        response = await http_session.get(server.url)
        await response.read()
        socket = await http_session.ws_connect(f"{server.url}/socket")
        await socket.send_json({"type": "hello", "path": f"/join/{table_name}", "width": 80, "height": 23})
        guest = cls(http_session, socket)
        server.spawn(guest._read_messages())
        await guest._asked_for_name.wait()
        await guest.play()
        await guest._seated.wait()
        return guest

    async def _read_messages(self):
        """Count what the host sends, and close the HTTP session at the end."""
        async with self._http_session:
            async for frame in self._socket:
                self.bytes_received += len(frame.data.encode())
                if frame.data.startswith('{"type":"cells"'):
                    self._answered.set()
                elif '"place":"/join' in frame.data:
                    self._seated.set()
                elif '"field":{' in frame.data:
                    self._asked_for_name.set()

    async def play(self):
        """Press Enter, which takes the default choice on every screen."""
        await self._socket.send_json({"type": "key", "key": "enter"})

    async def round_trip(self):
        """Press an arrow key, and wait for the cells that it changes."""
        self._answered.clear()
        await self._socket.send_json({"type": "key", "key": next(self._arrow_keys)})
        await self._answered.wait()


async def _prepare_browser_game(server, guest_count, is_ready):
    """Seat browsers at a new table, and press Enter until `is_ready(view)`. Return them and the table's watcher."""
    name = unique_name("web")
    guests = [await BrowserGuest.connect(server, name) for _ in range(guest_count)]
    watcher = await ProtocolGuest.connect(server, new_login(), c.Join(name, watch=True))
    while True:
        view = watcher.update.view
        if view and is_ready(view):
            return guests, watcher
        watcher.updated.clear()
        due_guests = [guests[view.turn]] if view else guests
        for guest in due_guests:
            await guest.play()
        with suppress(TimeoutError):
            await asyncio.wait_for(watcher.updated.wait(), _PRESS_AGAIN_SECONDS)


async def _open_browser_table(server):
    """Return a table of guests with browsers, at the start of a race."""
    guests, watcher = await _prepare_browser_game(server, SEATS, is_racing)
    return LoadTable(guests, watcher)


async def _open_browser_probe(server):
    """Return a browser that must pick a horse, at a table where nothing else happens."""
    guests, watcher = await _prepare_browser_game(server, 2, has_rolled)
    await asyncio.sleep(1)
    return guests[watcher.update.view.turn]


async def compare_ssh_with_web():
    """Print the figures for the same crowds with SSH terminals, and then with browsers."""
    for label, open_table, open_one_probe in [
        ("ssh", open_terminal_table, open_probe),
        ("browser", _open_browser_table, _open_browser_probe),
    ]:
        async with running_server("ours", web=True) as server:
            probes = [await open_one_probe(server) for _ in range(PROBES)]
            crowd = Crowd(server, open_table)
            for guest_count in (30, 102):
                await crowd.grow_to(guest_count)
                totals = await crowd.play_for(20)
                print(f"{label}, {guest_count} guests: {totals.describe_move()}, {crowd.mebibytes_each():.2f} MiB each")
                print(f"{label}, {guest_count} guests: {await time_keys(probes, 12)}")
