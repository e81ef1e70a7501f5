"""A real host on a real database with a clock that tests move, and guests who speak the protocol to it."""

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

PATIENCE = 30 if os.environ.get("CI") else 10
OVER_BOTH = pytest.mark.parametrize("venue", ["memory", "ssh"], indirect=True)


async def until(condition, explain=lambda: "the condition never held"):
    loop = asyncio.get_running_loop()
    deadline = loop.time() + PATIENCE
    for turn in itertools.count():
        if result := condition():
            return result
        assert loop.time() < deadline, explain()
        await asyncio.sleep(0 if turn < 20 else 0.002)
    return None


async def reaches(measure, goal):
    """For long work, which may take its time so long as it gets on."""
    while (now := measure()) < goal:
        # Workers give way to everything else, so it asks seldom, and waits longer.
        async with asyncio.timeout(6 * PATIENCE):
            while measure() <= now:
                await asyncio.sleep(0.05)


class Alarm:
    def __init__(self, callback):
        self.callback = callback

    def cancel(self):
        self.callback = None


class StoppedClock(Clock):
    """Only `advance` moves it. What is due at once still runs by itself."""

    def __init__(self):
        self.time, self._alarms, self._order = 0.0, [], itertools.count()

    def now(self):
        return self.time

    def date(self):
        return 1_800_000_000 + self.time

    def after(self, seconds, callback):
        if seconds <= 0:
            return super().after(0, callback)
        heapq.heappush(self._alarms, (self.time + seconds, next(self._order), alarm := Alarm(callback)))
        return alarm

    def advance(self, seconds):
        end = self.time + seconds
        while self._alarms and self._alarms[0][0] <= end:
            self.time, _, alarm = heapq.heappop(self._alarms)
            if alarm.callback:
                alarm.callback()
        self.time = end


class Speaker:
    """One connection, with everything that it has heard."""

    def __init__(self, connection):
        self.connection, self.heard, self.gone = connection, [], False
        self._ids, self._replies, self._last = itertools.count(1), {}, {}
        self._task = asyncio.create_task(self._listen())

    async def _listen(self):
        with suppress(ConnectionFailed):
            while True:
                message = await self.connection.receive()
                self.heard.append(message)
                self._last[type(message)] = message
                if isinstance(message, m.Ok | m.Error):
                    self._replies[message.id] = getattr(message, "code", None)
        self.gone = True

    def last(self, kind):
        return self._last.get(kind)

    def all(self, kind):
        return [message for message in self.heard if isinstance(message, kind)]

    me = property(lambda self: self.last(m.Welcome))
    update = property(lambda self: self.last(m.Update))
    table = property(lambda self: self.update.table)
    view = property(lambda self: self.update.view)

    def seat(self, name):
        return next((seat for seat in self.table.seats if seat.name == name), None)

    async def ask(self, command):
        """The refusal's code, or None."""
        id = next(self._ids)
        self.connection.send(replace(command, id=id))
        await until(lambda: id in self._replies or self.gone)
        return self._replies.get(id, "lost")

    async def do(self, *commands):
        for command in commands:
            assert await self.ask(command) is None, command


async def play(speakers, stop=lambda: False):
    """Have everyone take the first action offered, until `stop` holds or the game is over."""

    def over():
        return bool(stop()) or all(s.table.stage is m.Stage.FINISHED for s in speakers)

    def ready():
        in_step = len({s.update.seq for s in speakers}) == 1
        return in_step and (over() or next((s for s in speakers if s.update.actions), None))

    while (speaker := await until(ready)) is not True:
        assert await speaker.ask(speaker.update.actions[0]) in (None, "stale")


async def play_round(speakers, stop=lambda: False):
    """Have these entrants take the first action offered, until the round is scored. None says that it is ready."""

    def ready():
        if stop() or not any(s.last(m.Tournament).running for s in speakers):
            return True
        return next((s for s in speakers if s.update and s.update.actions and not s.view.winners), None)

    while (speaker := await until(ready)) is not True:
        assert await speaker.ask(speaker.update.actions[0]) in (None, "stale")


async def on_turn(people, person):
    await play(people, lambda: person.view.turn == person.update.mine[0] and person.view.phase == "rolling")


@cache
def _empty_database():
    """Return a new database's bytes. Copying them is much quicker than making one through every migration."""
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "empty.sqlite3")
        schema.open_to_write(path).close()
        return path.read_bytes()


class Venue:
    web = None

    def __init__(self, path, **options):
        self.path, self.clock, self.speakers = path, StoppedClock(), []
        # Workers give way to every other process, so a real clock would let a busy machine time their jobs out.
        self.workers_clock = StoppedClock()
        self.options = {
            "speed": Speed.INSTANT,
            "rng": Random(7),
            "limits": Limits(plays_per_second=1e9),
            "workers": Workers(self.workers_clock, SharedPool),
        } | options
        database = folder.database(path, "host")
        if not database.exists():
            folder.create_private(database)
            database.write_bytes(_empty_database())
        self.open()

    def open(self):
        self.db = schema.open_to_write(folder.database(self.path, "host"))
        self.store = Store(self.db, self.clock)
        self.host = Host(Services(self.store, **self.options))
        self.host.start()

    async def close(self):
        self.host.stop()
        await until(lambda: all(speaker.gone for speaker in self.speakers))
        self.store.close()

    async def restart(self, down_for=0):
        await self.close()
        self.clock.advance(down_for)
        self.open()

    def table(self, name="friday"):
        return self.host.tables.awake[name]

    async def line(self, key=None, address="127.0.0.1"):
        return self.host.connect(Peer(address, key, "192.168.1.5", 2222, self.web))

    def speak(self, peer):
        """Open a connection in memory, for a peer of any kind."""
        self.speakers.append(Speaker(self.host.connect(peer)))
        return self.speakers[-1]

    async def stranger(self, key=None, address="127.0.0.1"):
        self.speakers.append(Speaker(await self.line(key, address)))
        return self.speakers[-1]

    async def guest(self, name, *commands, key="", address="127.0.0.1"):
        """Someone who has said hello. Their key goes by their name, unless it is given, or None."""
        speaker = await self.stranger(name if key == "" else key, address)
        await speaker.do(c.Hello((1,), name), *commands)
        return speaker

    async def operator(self, name):
        speaker = await self.guest(name, c.Rename(name), c.Browse())
        with self.store.transaction():
            stored.set_flag(self.store, stored.named(self.store, name)[0].id, stored.Flag.OPERATOR, True)
        return speaker

    async def game(self, *names, setup=()):
        """These people at the table "friday", with its game just begun."""
        people = [await self.guest(name, c.Join("friday")) for name in names]
        await people[0].do(*setup)
        for person in people:
            await person.do(c.Ready())
        await until(lambda: all(person.view for person in people))
        return people

    async def drop(self, speaker):
        guests = len(self.host._guests)
        speaker.connection.close()
        await until(lambda: len(self.host._guests) < guests)
