"""A small client, for programs that play. docs/protocol.md describes what it carries."""

import warnings
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from os import PathLike

from wc_net.connection import Connection, ConnectionFailed
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.protocol.errors import Code, Refusal

# These mean only that the table has moved on or is paused, so a later update will offer new actions.
_RETRYABLE_CODES = (Code.STALE, Code.PAUSED, Code.NOT_NOW, Code.NOT_SAVED)


class Client:
    """One player on one host. Get one from `connect`, and use it from one task."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._unread: deque[m.Update | m.Left] = deque()
        self.name = ""
        """The name that the host gave, which has a number added if it was taken."""

    async def join(self, table: str, code: str = "") -> None:
        """Sit at a table, which is made if it is new. At one that is full or under way, watch."""
        await self._request(c.Join(table, code))

    async def enter(self, tournament: str) -> None:
        """Enter a tournament, or come back to it. The host then brings this player to each of their tables."""
        await self._request(c.Enter(tournament))

    async def updates(self) -> AsyncIterator[m.Update]:
        """Yield the table after each change. Raises Refusal if this player is removed, or the table is closed."""
        while True:
            while not self._unread:
                await self._receive()
            message = self._unread.popleft()
            if isinstance(message, m.Left):
                raise Refusal(message.code)
            yield message

    async def act(self, action: c.Offered) -> bool:
        """Take one of an update's `actions`, and return whether it was accepted.

        False means that the table has moved on or is paused, so wait for the next update.
        """
        try:
            await self._request(action)
        except Refusal as refusal:
            if refusal.code not in _RETRYABLE_CODES:
                raise
            return False
        return True

    async def say(self, text: str) -> None:
        """Send a chat message to the table."""
        await self._request(c.Say(text))

    async def _request(self, command: c.Command) -> None:
        """Send a command and wait for its reply. Raises Refusal if the reply is an error."""
        self._connection.send(command)
        reply = await self._receive()
        while not isinstance(reply, m.Ok | m.Error):
            reply = await self._receive()
        if isinstance(reply, m.Error):
            raise Refusal(reply.code, reply.reason, reply.seconds)

    async def _receive(self) -> m.Message:
        """Return the host's next message, and queue it for `updates` if it is about the table."""
        message = await self._connection.receive()
        if isinstance(message, m.Goodbye):
            raise ConnectionFailed(message.code)
        if isinstance(message, m.Welcome):
            self.name = message.name
        elif isinstance(message, m.Update | m.Left):
            self._unread.append(message)
        return message


@asynccontextmanager
async def connect(
    host: str,
    port: int = 2222,
    *,
    name: str,
    key_file: str | PathLike[str] | None = None,
    password: str | None = None,
    fingerprint: str | None = None,
) -> AsyncIterator[Client]:
    """Connect as a program, or raise ConnectionFailed.

    With `key_file`, a private SSH key, the program is the same player each time. With `fingerprint`, as the
    host prints it, any other host key is refused. Without it, any is accepted, unless there is a `password`: that
    needs `fingerprint`. The failure's code is then `host-key`, and its `detail` is the key that the host showed.
    """
    # asyncssh is slow to import, so it is imported here and not with the package.
    with warnings.catch_warnings():
        # asyncssh names DSA as it is imported, and cryptography warns of that.
        warnings.filterwarnings("ignore", module=r"asyncssh\.")
        import asyncssh

    from wc_net.ssh.connect import ConnectOptions, connect_to_host

    keys = [asyncssh.read_private_key(str(key_file))] if key_file else []
    # The host prints the kind of key after its fingerprint.
    expected = fingerprint and fingerprint.strip().partition(" ")[0]
    try:
        connection = await connect_to_host(
            ConnectOptions(host, port, keys=keys, password=password, fingerprint=expected)
        )
    except ConnectionFailed as failure:
        if failure.code == "host-key" and fingerprint is None:
            failure.add_note("A password needs `fingerprint`. If the host's own screen shows this key, pass it.")
        raise
    try:
        client = Client(connection)
        await client._request(c.Hello((m.VERSION,), name, program=True))
        yield client
    finally:
        connection.close()
