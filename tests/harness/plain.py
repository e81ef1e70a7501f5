"""Runs plain mode in memory, against a real host."""

import asyncio

from tests.harness.host import until
from tests.harness.running import running_players
from wc_tui.client.destination import Destination, join_command
from wc_tui.client.session import Session
from wc_tui.client.settings import Settings
from wc_tui.plain.session import PlainSession


class PlainPlayer:
    """One person in plain mode."""

    def __init__(self, connection, workers, destination):
        self.output = ""
        self.session = Session(connection, Settings({}), destination)
        self.plain = PlainSession(self.session, workers, self._write)
        self.state = self.plain._state
        self.task = asyncio.create_task(self.plain.run())
        running_players.append(self)

    def _write(self, words):
        self.output += words

    @staticmethod
    def destination(name, table=None):
        """Return the destination of someone who has chosen their name, so that they are not asked for it."""
        return Destination(name, table and join_command(table), name_is_explicit=True)

    @classmethod
    async def arrive(cls, harness, name, table=None):
        """Connect as `name`, and wait until the player is at `table`, or with none in the lobby."""
        player = cls(await harness.open_connection(name), harness.host.services.workers, cls.destination(name, table))
        await until(lambda: player.session.is_logged_in and not player.session.waiting)
        return player

    async def type(self, line, until_it_says=""):
        """Type a line, wait until it has been handled and these words have been said, and return all that was said."""
        start = len(self.output)
        self.plain.type([line])
        await until(
            lambda: not (self.plain._lines or self.session.waiting) and until_it_says in self.output[start:],
            lambda: f"after {line!r}, {until_it_says!r} is not in\n{self.output[start:]}",
        )
        return self.output[start:]

    async def press_enter_until(self, words):
        """Answer each question with an empty line, until the last line said has these words."""
        while True:
            await until(lambda: not self.session.waiting and self.plain._questions.current())
            if words in self.output.splitlines()[-1]:
                return
            await self.type("")
