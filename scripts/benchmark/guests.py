"""Simulated guests, who connect with the protocol or with an SSH terminal.

Every kind of guest has `connect`, `play` (take the next step in the game) and `round_trip` (wait for one answer).
"""

import asyncio
import itertools
from contextlib import suppress
from random import Random
from typing import NamedTuple

import asyncssh

from wc_net.connection import ConnectionFailed
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.ssh.connect import ConnectOptions, connect_to_host

# These words show that a screen has been drawn. The first is in every key bar, and the second is on the horses' cards.
ANY_SCREEN = b"leave"
RACE_SCREEN = b"pays"
_STANDINGS_SCREEN = b"rematch"

_LOGIN_TIMEOUT_SECONDS = 120
_numbers = itertools.count()
rng = Random(1)


class GuestLogin(NamedTuple):
    """The name and the SSH key with which one simulated person logs in."""

    name: str
    key: asyncssh.SSHKey


def unique_name(prefix):
    return f"{prefix}{next(_numbers)}"


def new_login():
    """Return the login of someone whom no server has seen."""
    return GuestLogin(unique_name("guest"), asyncssh.generate_private_key("ssh-ed25519"))


class ProtocolGuest:
    """A guest who speaks the protocol, as `winners-circle join` does, so that the host draws nothing for them."""

    def __init__(self, connection):
        self.update = None
        self.updated = asyncio.Event()
        self.advice = asyncio.Queue()
        self.bytes_received = 0
        """Only what is drawn is counted, so this stays at zero."""
        self._connection = connection
        self._replies = asyncio.Queue()
        self._reader = asyncio.create_task(self._read_messages())

    @classmethod
    async def connect(cls, server, login, *commands):
        """Log in, send the commands one after another, and return the guest."""
        guest = cls(
            await connect_to_host(
                ConnectOptions("127.0.0.1", server.port, keys=[login.key], timeout=_LOGIN_TIMEOUT_SECONDS)
            )
        )
        for command in (c.Hello((1,), login.name), *commands):
            await guest.request(command)
        return guest

    async def _read_messages(self):
        with suppress(ConnectionFailed):
            while message := await self._connection.receive():
                if isinstance(message, m.Update):
                    self.update = message
                    self.updated.set()
                elif isinstance(message, m.Advice):
                    self.advice.put_nowait(message)
                elif isinstance(message, m.Ok | m.Error):
                    self._replies.put_nowait(message)

    async def request(self, command):
        """Send a command, and wait until the host has accepted or refused it."""
        self._connection.send(command)
        await self._replies.get()

    async def play(self):
        """Take one of the offered actions at random, if there are any."""
        if self.update.actions:
            await self.request(rng.choice(self.update.actions))

    async def round_trip(self):
        """Send a command that changes nothing, and wait for the reply."""
        await self.request(c.RollDie(0))

    def close(self):
        self._connection.close()


class TerminalGuest(asyncssh.SSHClientSession):
    """A guest with an SSH terminal. What the host sends is counted, and not drawn."""

    def __init__(self, ssh, awaited_words):
        self.channel = None
        self.bytes_received = 0
        self._ssh = ssh
        self._is_at_the_standings = False
        self._awaited_words = awaited_words
        self._words_seen = asyncio.Event()
        self._answered = asyncio.Event()
        self._arrow_keys = itertools.cycle([b"\x1b[B", b"\x1b[A"])

    @classmethod
    async def connect(cls, server, login, size=(80, 24), until=ANY_SCREEN):
        """Log in, open a terminal, and return the guest once the words `until` have been drawn."""
        options = {"known_hosts": None, "config": None, "agent_path": None, "login_timeout": _LOGIN_TIMEOUT_SECONDS}
        ssh = await asyncssh.connect("127.0.0.1", server.port, username=login.name, client_keys=[login.key], **options)
        _channel, guest = await ssh.create_session(
            lambda: cls(ssh, until), term_type="xterm-256color", term_size=size, encoding=None
        )
        await guest._words_seen.wait()
        return guest

    def connection_made(self, chan):
        self.channel = chan

    def data_received(self, data, datatype):
        self.bytes_received += len(data)
        self._answered.set()
        if _STANDINGS_SCREEN in data:
            self._is_at_the_standings = True
        if self._awaited_words in data:
            self._words_seen.set()

    async def wait_for_words(self, words):
        """Wait until the host next draws these words."""
        self._awaited_words = words
        self._words_seen.clear()
        await self._words_seen.wait()

    async def play(self):
        """Press Enter, which takes the default choice, or at the final standings ask for a rematch."""
        self.channel.write(b"r" if self._is_at_the_standings else b"\r")
        self._is_at_the_standings = False

    async def round_trip(self):
        """Press an arrow key, and wait for the first byte of the answer."""
        self._answered.clear()
        self.channel.write(next(self._arrow_keys))
        await self._answered.wait()

    def close(self):
        self._ssh.abort()
