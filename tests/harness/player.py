"""The app's screens and keys, in memory, on a real host."""

import asyncio

from tests.harness.venue import until
from wc_net.protocol import commands as c
from wc_tui.client.destination import Destination
from wc_tui.client.session import Session
from wc_tui.client.settings import Settings
from wc_tui.shell import Shell

XTERM = {"TERM": "xterm-256color"}


class Player:
    def __init__(self, connection, workers, destination, size, environment, alone):
        self.size = size
        self.session = Session(connection, Settings(environment), destination)
        self.shell = Shell(self.session, workers, alone=alone)
        self.task = asyncio.create_task(self.shell.run())

    @classmethod
    async def arrive(cls, venue, name, table=None, *, size=(80, 24), environment=XTERM, key="", alone=False):
        connection = await venue.line(name if key == "" else key)
        player = cls(
            connection,
            venue.host.services.workers,
            Destination(name, table and c.Join(table)),
            size,
            environment,
            alone,
        )
        await until(lambda: player.screen != "Connecting")
        return player

    @property
    def screen(self):
        return type(self.shell.screen).__name__

    def lines(self):
        lines = self.shell.frame(*self.size)
        assert {len(line) for line in lines} == {self.size[0]}
        assert len(lines) == self.size[1]
        return lines

    @property
    def text(self):
        return "\n".join(str(line).rstrip() for line in self.lines())

    async def press(self, *keys):
        for key in keys:
            self.lines()
            self.shell.press(key)
            await asyncio.sleep(0)
            await until(lambda: not self.session.waiting or self.task.done())

    async def sees(self, words):
        await until(lambda: words in self.text, lambda: f"{words!r} is not on\n{self.text}")


async def press_enter(players, stop):
    """Everyone presses nothing but Enter, until `stop` holds for each of them."""
    for _ in range(20_000):
        going = [player for player in players if not stop(player)]
        if not going:
            return
        for player in going:
            await player.press("enter")
    raise AssertionError(players[0].text)
