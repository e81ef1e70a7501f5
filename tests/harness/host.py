"""Runs a real host on a real database, with a clock that tests move and clients that speak the protocol."""

import asyncio
import heapq
import itertools
import os
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from tests.harness.workers import SharedPool
from wc_net.clock import Clock, Speed
from wc_net.connection import ConnectionFailed
from wc_net.host.guest import Peer
from wc_net.host.host import Host
from wc_net.host.services import Services
from wc_net.limits import Limits
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.storage import folder, schema
from wc_net.storage import people as stored
from wc_net.storage.store import Store
from wc_net.workers import Workers

# How many seconds to wait for a condition before the test fails.
WAIT_SECONDS = 30 if os.environ.get("CI") else 10
# Most conditions hold within this many turns of the event loop, so `until` does not sleep before then.
_QUICK_TURNS = 20
_STOP = object()
IN_MEMORY_AND_OVER_SSH = pytest.mark.parametrize("harness", ["memory", "ssh"], indirect=True)


async def until(condition, explain=lambda: "the condition never held"):
    """Wait until `condition` returns something true, and return that. On a timeout, fail with `explain()`."""
    loop = asyncio.get_running_loop()
    deadline = loop.time() + WAIT_SECONDS
    for turn in itertools.count():
        if result := condition():
            return result
        assert loop.time() < deadline, explain()
        await asyncio.sleep(0 if turn < _QUICK_TURNS else 0.002)
    return None


async def until_reaches(measure, goal):
    """Wait until `measure()` reaches `goal`. This times out only if it stops rising, so it suits long work."""
    while (now := measure()) < goal:
        # Workers run at a low priority, so this polls seldom and allows more time than `until` does.
        async with asyncio.timeout(6 * WAIT_SECONDS):
            while measure() <= now:
                await asyncio.sleep(0.05)


class ManualTimer:
    """A callback that a test's clock will run, unless it is cancelled first."""

    def __init__(self, callback):
        self.callback = callback

    def cancel(self):
        self.callback = None


class ManualClock(Clock):
    """A clock that moves only when `advance` is called. A callback with no delay still runs by itself."""

    def __init__(self):
        self.time = 0.0
        self._timers = []
        self._order = itertools.count()

    def now(self):
        return self.time

    def date(self):
        return 1_800_000_000 + self.time

    def after(self, seconds, callback):
        if seconds <= 0:
            return super().after(0, callback)
        timer = ManualTimer(callback)
        heapq.heappush(self._timers, (self.time + seconds, next(self._order), timer))
        return timer

    def advance(self, seconds):
        """Move the time on, running each callback when it falls due."""
        end = self.time + seconds
        while self._timers and self._timers[0][0] <= end:
            self.time, _, timer = heapq.heappop(self._timers)
            if timer.callback:
                timer.callback()
        self.time = end


class ProtocolClient:
    """A client that speaks the protocol over one connection, and keeps every message that it receives."""

    def __init__(self, connection):
        self.connection = connection
        self.received = []
        self.disconnected = False
        self._ids = itertools.count(1)
        self._replies = {}
        self._last = {}
        self._task = asyncio.create_task(self._listen())

    async def _listen(self):
        """Keep each message that arrives, until the connection ends."""
        with suppress(ConnectionFailed):
            while True:
                message = await self.connection.receive()
                self.received.append(message)
                self._last[type(message)] = message
                if isinstance(message, m.Ok | m.Error):
                    self._replies[message.id] = getattr(message, "code", None)
        self.disconnected = True

    def last(self, kind):
        """Return the latest message of this type, or None."""
        return self._last.get(kind)

    def all(self, kind):
        """Return every message of this type, oldest first."""
        return [message for message in self.received if isinstance(message, kind)]

    @property
    def me(self):
        """Return the latest `Welcome`, which says who this guest is."""
        return self.last(m.Welcome)

    @property
    def update(self):
        """Return the latest update from a table."""
        return self.last(m.Update)

    @property
    def table(self):
        """Return the table's details, from the latest update."""
        return self.update.table

    @property
    def view(self):
        """Return this guest's view of the game, from the latest update."""
        return self.update.view

    def seat(self, name):
        """Return the seat of the player with this name, or None."""
        return next((seat for seat in self.table.seats if seat.name == name), None)

    async def ask(self, command):
        """Send a command, and return its error code: None if it succeeded, or "lost" if the connection ended."""
        id = next(self._ids)
        self.connection.send(replace(command, id=id))
        await until(lambda: id in self._replies or self.disconnected)
        return self._replies.get(id, "lost")

    async def do(self, *commands):
        """Send each command in turn, and fail the test if one is refused."""
        for command in commands:
            assert await self.ask(command) is None, command


async def play(clients, stop=lambda: False):
    """Have these clients take the first action offered, until `stop()` holds or the game is over."""

    def is_over():
        return stop() or all(client.table.stage is m.Stage.FINISHED for client in clients)

    def next_to_act():
        if len({client.update.seq for client in clients}) != 1:
            # Someone has yet to receive the latest update.
            return None
        if is_over():
            return _STOP
        return next((client for client in clients if client.update.actions), None)

    await _take_first_actions(next_to_act)


async def play_round(clients, stop=lambda: False):
    """Have a tournament's entrants take the first action offered, until `stop()` holds or the round is scored.

    None of them says that it is ready for the next round.
    """

    def can_act(client):
        return client.update and client.update.actions and not client.view.winners

    def next_to_act():
        if stop() or not any(client.last(m.Tournament).running for client in clients):
            return _STOP
        return next(filter(can_act, clients), None)

    await _take_first_actions(next_to_act)


async def _take_first_actions(next_to_act):
    """Take the first action of each client that `next_to_act` returns, until it returns `_STOP`. None means wait."""
    while True:
        client = await until(next_to_act)
        if client is _STOP:
            return
        assert await client.ask(client.update.actions[0]) in (None, "stale")


async def play_until_turn(people, person):
    """Play until it is this person's turn to roll."""
    await play(people, lambda: person.view.turn == person.update.mine[0] and person.view.phase == "rolling")


@cache
def _empty_database():
    """Return a new database's bytes. Copying them is much quicker than making one through every migration."""
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "empty.sqlite3")
        schema.open_to_write(path).close()
        return path.read_bytes()


class HostHarness:
    """A real host in this process, with its data in the folder `path`, and ways to connect guests to it.

    `options` are passed to `Services`. By default the dice are seeded and bots play at once.
    """

    # The web address that guests are told of, if any.
    web = None

    def __init__(self, path, **options):
        self.path = path
        self.clock = ManualClock()
        self.clients = []
        # Workers run at a low priority, so with a real clock their jobs would time out on a busy machine.
        self.workers_clock = ManualClock()
        self.options = {
            "speed": Speed.INSTANT,
            "rng": Random(7),
            # A review takes seconds of a processor, and most tests have no use for one.
            "reviews_running_games": False,
            "limits": Limits(plays_per_second=1e9),
            "workers": Workers(self.workers_clock, SharedPool),
        } | options
        database = folder.database(path, "host")
        if not database.exists():
            folder.create_private(database)
            database.write_bytes(_empty_database())
        self.open()

    def open(self):
        """Open the database, and start a host on it."""
        self.db = schema.open_to_write(folder.database(self.path, "host"))
        self.store = Store(self.db, self.clock)
        self.host = Host(Services(self.store, **self.options))
        self.host.start()

    async def close(self):
        """Stop the host, wait for its clients to be disconnected, and close the database."""
        self.host.stop()
        await until(lambda: all(client.disconnected for client in self.clients))
        self.store.close()

    async def restart(self, down_for=0):
        """Stop the host, let `down_for` seconds pass, and start a new host on the same database."""
        await self.close()
        self.clock.advance(down_for)
        self.open()

    def table(self, name="friday"):
        """Return the host's own object for the table with this name."""
        return self.host.tables.loaded[name]

    async def open_connection(self, key=None, address="127.0.0.1"):
        """Open a protocol connection in memory, as a guest with this key and address."""
        return self.host.connect(Peer(address, key, "192.168.1.5", 2222, self.web))

    def connect_as(self, peer):
        """Connect a client in memory as this peer, which may be of any kind, and return it."""
        return self._add_client(self.host.connect(peer))

    def _add_client(self, connection):
        """Wrap a connection in a client, which `close` will wait for."""
        client = ProtocolClient(connection)
        self.clients.append(client)
        return client

    async def connect(self, key=None, address="127.0.0.1"):
        """Connect a client that has not yet said hello, and return it."""
        return self._add_client(await self.open_connection(key, address))

    async def guest(self, name, *commands, key="", address="127.0.0.1"):
        """Connect a client, say hello as `name`, send `commands`, and return the client.

        Its key is named after it, unless `key` is another name, or None for no key.
        """
        if key == "":
            key = name
        client = await self.connect(key, address)
        await client.do(c.Hello((1,), name), *commands)
        return client

    async def operator(self, name):
        """Connect a guest to the lobby, make them an operator, and return their client."""
        client = await self.guest(name, c.Rename(name), c.Browse())
        with self.store.transaction():
            stored.set_flag(self.store, stored.named(self.store, name)[0].id, stored.Flag.OPERATOR, True)
        return client

    async def game(self, *names, setup=()):
        """Start a game at the table "friday" between guests with these names, and return their clients.

        The first guest owns the table, and sends the commands in `setup` before the game starts.
        """
        people = [await self.guest(name, c.Join("friday")) for name in names]
        await people[0].do(*setup)
        for person in people:
            await person.do(c.Ready())
        await until(lambda: all(person.view for person in people))
        return people

    async def drop(self, client):
        """Close a client's connection, and wait until the host has noticed."""
        guests = len(self.host._guests)
        client.connection.close()
        await until(lambda: len(self.host._guests) < guests)
