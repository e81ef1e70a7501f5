"""Servers to measure, and guests to load them with. Everything stays on 127.0.0.1."""

import asyncio
import itertools
import os
import re
import sys
import tempfile
import time
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from random import Random

import asyncssh

from wc_net.connection import ConnectionFailed
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.ssh.connect import Call, dial

_HOSTING = ["host", "--bind", "127.0.0.1", "--port", "0", "--max-guests", "9000", "--max-guests-per-address", "9000"]
_MODULES = {"ours": "wc_tui", "stock": "benchmark.stock", "echo": "benchmark.echo"}
_numbers, rng = itertools.count(), Random(1)


class Server:
    def __init__(self, pid, port):
        self.pid, self.port, self.tasks = pid, port, []

    def cpu(self):
        """Seconds that its threads have run. Its workers are other processes, and are not counted."""
        return (
            sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{self.pid}/task").glob("*/schedstat")) / 1e9
        )

    def mebibytes(self):
        return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{self.pid}/status").read_text())[1]) / 1024

    def spawn(self, coroutine):
        self.tasks.append(asyncio.create_task(coroutine))
        return self.tasks[-1]


@asynccontextmanager
async def running(kind, folder=None, web=False, speed=None):
    with tempfile.TemporaryDirectory() as scratch, open(Path(scratch, "log"), "w+") as log:
        words = ["-W", "ignore", "-m", _MODULES[kind], *_HOSTING, "--data-dir", folder or scratch]
        words += ["--web", "0"] if web else []
        words += ["--speed", speed] if speed else []
        process = await asyncio.create_subprocess_exec(
            sys.executable, *words, stdout=asyncio.subprocess.PIPE, stderr=log
        )
        while not (found := re.search(rb"ssh -p (\d+)", line := await process.stdout.readline())):
            assert line, "the server did not start"
        server = Server(process.pid, int(found[1]))
        while web and not (found := re.search(rb"http://\S+", await process.stdout.readline())):
            pass
        server.url = found[0].decode() if web else None
        try:
            yield server
        finally:
            for task in server.tasks:
                task.cancel()
            process.kill()
            await process.wait()
            log.seek(0)
            assert "Traceback" not in (logged := log.read()), logged[logged.find("Traceback") - 200 :][:4000]


def new_person():
    return f"guest{next(_numbers)}", asyncssh.generate_private_key("ssh-ed25519")


class Native:
    """A guest who speaks the protocol."""

    @classmethod
    async def arrive(cls, server, person, *commands):
        self = cls()
        self.update, self._replies, self.heard = None, asyncio.Queue(), asyncio.Event()
        self.advice = asyncio.Queue()
        self.connection = await dial(Call("127.0.0.1", server.port, keys=[person[1]], timeout=120))
        self._listening = asyncio.create_task(self._listen())
        for command in (c.Hello((1,), person[0]), *commands):
            await self.ask(command)
        return self

    async def _listen(self):
        with suppress(ConnectionFailed):
            while message := await self.connection.receive():
                if isinstance(message, m.Update):
                    self.update = message
                    self.heard.set()
                elif isinstance(message, m.Advice):
                    self.advice.put_nowait(message)
                elif isinstance(message, m.Ok | m.Error):
                    self._replies.put_nowait(message)

    async def ask(self, command):
        self.connection.send(command)
        await self._replies.get()

    async def press(self, _keys=None):
        if self.update.actions:
            await self.ask(rng.choice(self.update.actions))

    async def round_trip(self):
        await self.ask(c.RollDie(0))

    def close(self):
        self.connection.close()


class Window(asyncssh.SSHClientSession):
    """A guest with a terminal. What it is sent is counted, and not drawn."""

    @classmethod
    async def arrive(cls, server, person, size=(80, 24), until=b"leave"):
        options = {"username": person[0], "client_keys": [person[1]], "known_hosts": None, "config": None}
        ssh = await asyncssh.connect("127.0.0.1", server.port, agent_path=None, login_timeout=120, **options)
        _, self = await ssh.create_session(
            lambda: cls(ssh, until), term_type="xterm-256color", term_size=size, encoding=None
        )
        await self._drawn.wait()
        return self

    def __init__(self, ssh, until):
        self._ssh, self._until, self.received = ssh, until, 0
        self._drawn, self._answered = asyncio.Event(), asyncio.Event()
        self._arrows = itertools.cycle([b"\x1b[B", b"\x1b[A"])

    def connection_made(self, chan):
        self.channel = chan

    def data_received(self, data, datatype):
        self.received += len(data)
        self._answered.set()
        if self._until in data:
            self._drawn.set()

    async def sees(self, words):
        self._until = words
        self._drawn.clear()
        await self._drawn.wait()

    async def press(self, keys=b"\r"):
        self.channel.write(keys)

    async def round_trip(self):
        self._answered.clear()
        self.channel.write(next(self._arrows))
        await self._answered.wait()

    def close(self):
        self._ssh.abort()


async def seated(server, people, ready, setup=()):
    """Sit people at a new table by the protocol, play until `ready(view)`, and return its name and the view."""
    name = f"t{next(_numbers)}"
    natives = [await Native.arrive(server, person, c.Join(name)) for person in people]
    for command in (c.Configure(odds=False), *setup):
        await natives[0].ask(command)
    while not ((view := natives[0].update.view) and ready(view)):
        await asyncio.gather(*(native.press() for native in natives), asyncio.sleep(0.001))
        await natives[0].round_trip()
    for native in natives:
        native.close()
    await asyncio.sleep(0.05)
    return name, view


async def probe(server):
    """A guest who must pick a horse, at a table where nothing else happens. So any output answers their key."""
    people = [new_person(), new_person()]
    _, view = await seated(server, people, lambda view: view.roll)
    window = await Window.arrive(server, people[view.turn], until=b"helm")
    await asyncio.sleep(0.5)
    return window


async def latencies(probes, seconds):
    """Key to first byte, in milliseconds, sorted. Each probe presses about twelve keys a second."""
    found, end = [], time.monotonic() + seconds

    async def keep_pressing(each):
        while time.monotonic() < end:
            began = time.perf_counter()
            await each.round_trip()
            found.append((time.perf_counter() - began) * 1000)
            await asyncio.sleep(rng.uniform(0.05, 0.11))

    await asyncio.gather(*map(keep_pressing, probes))
    return sorted(found)


class Table:
    """Six guests who roll on one second and move on the next. A seventh watches, to know whose turn it is."""

    @classmethod
    async def open(cls, server, size=(80, 24), native=False):
        self = cls()
        self._server, self._size, self.people, self.moves = server, size, [new_person() for _ in range(6)], 0
        name, _ = await seated(server, self.people, lambda view: view.phase == "rolling")
        if native:
            self.guests = [await Native.arrive(server, person, c.Join(name)) for person in self.people]
        else:
            self.guests = [await Window.arrive(server, person, size, b"helm") for person in self.people]
        self._watcher = (
            self.guests[0] if native else await Native.arrive(server, new_person(), c.Join(name, watch=True))
        )
        return self

    async def come_and_go(self):
        seat = rng.randrange(6)
        self.guests[seat], old = await Window.arrive(self._server, self.people[seat], self._size), self.guests[seat]
        old.close()

    async def play(self):
        due = time.monotonic() + rng.random() * 2
        while True:
            await asyncio.sleep(due - time.monotonic())
            due = max(due + 1, time.monotonic() - 2)
            before = self._watcher.update
            # A key may only have skipped an animation, or asked to confirm a bet.
            while self._watcher.update.seq == before.seq:
                view = self._watcher.update.view
                self._watcher.heard.clear()
                for guest in self.guests if not view or view.turn is None else [self.guests[view.turn]]:
                    with suppress(BrokenPipeError):
                        await guest.press(b"\r" if view and not view.winners else b"\rr")
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._watcher.heard.wait(), 0.3)
            self.moves += bool(before.view and before.view.roll)


def machine():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"{model[1] if model else 'unknown processor'}, {os.cpu_count()} cores, Python {sys.version.split()[0]}"
