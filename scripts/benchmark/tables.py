"""Tables of simulated guests who play at a steady pace, and what their play costs a server."""

import asyncio
import gc
import time
from contextlib import suppress
from typing import NamedTuple

from benchmark.guests import RACE_SCREEN, ProtocolGuest, TerminalGuest, new_login, rng, unique_name
from wc_net.protocol import commands as c

SEATS = 6
_TABLES_OPENED_AT_ONCE = 5
_ACTION_SECONDS = 1
# A table that has fallen further behind than this does not try to make up the rest.
_MAX_LAG_SECONDS = 2
_PRESS_AGAIN_SECONDS = 0.3


def is_racing(view):
    """Return whether the bets are in, and someone has to roll."""
    return view.phase == "rolling"


def has_rolled(view):
    """Return whether someone has rolled, and has to pick a horse."""
    return view.roll is not None


async def prepare_game(server, logins, is_ready):
    """Seat people at a new table, play until `is_ready(view)`, and disconnect them. Return the table's name and view.

    This uses the protocol, which is far quicker than playing through screens.
    """
    name = unique_name("t")
    players = [await ProtocolGuest.connect(server, login, c.Join(name)) for login in logins]
    owner = players[0]
    await owner.request(c.Configure(odds=False))
    while not (owner.update.view and is_ready(owner.update.view)):
        await asyncio.gather(*(player.play() for player in players), asyncio.sleep(0.001))
        await owner.round_trip()
    view = owner.update.view
    for player in players:
        player.close()
    await asyncio.sleep(0.05)
    return name, view


class LoadTable:
    """Six guests who roll in one second and move in the next. `watcher` is a ProtocolGuest, to see the turn."""

    def __init__(self, guests, watcher, logins=()):
        self.guests = guests
        self.moves = 0
        self._watcher = watcher
        self._logins = logins

    async def reconnect_a_guest(self, server):
        """Replace one guest's SSH terminal with a new one, and return when the new one has a screen."""
        seat = rng.randrange(SEATS)
        old = self.guests[seat]
        self.guests[seat] = await TerminalGuest.connect(server, self._logins[seat])
        old.close()

    async def play_for_ever(self):
        """Take one action a second, game after game."""
        # Tables start at different moments, so that they do not all move together.
        due = time.monotonic() + rng.random() * 2 * _ACTION_SECONDS
        while True:
            await asyncio.sleep(due - time.monotonic())
            due = max(due + _ACTION_SECONDS, time.monotonic() - _MAX_LAG_SECONDS)
            before = self._watcher.update
            # A key may only have skipped an animation, or asked to confirm a bet.
            while self._watcher.update.seq == before.seq:
                await self._press_keys()
            if before.view and has_rolled(before.view):
                self.moves += 1

    async def _press_keys(self):
        """Press Enter for whoever the table is waiting for, and wait a little for the update."""
        update = self._watcher.update
        self._watcher.updated.clear()
        if update.view and update.view.turn is not None:
            due_guests = [self.guests[update.view.turn]]
        else:
            due_guests = [guest for guest, seat in zip(self.guests, update.table.seats, strict=False) if not seat.ready]
        for guest in due_guests:
            with suppress(BrokenPipeError):
                await guest.play()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._watcher.updated.wait(), _PRESS_AGAIN_SECONDS)


async def open_terminal_table(server, size=(80, 24)):
    """Return a table of guests with SSH terminals, at the start of a race."""
    logins = [new_login() for _ in range(SEATS)]
    name, _view = await prepare_game(server, logins, is_racing)
    guests = [await TerminalGuest.connect(server, login, size, RACE_SCREEN) for login in logins]
    watcher = await ProtocolGuest.connect(server, new_login(), c.Join(name, watch=True))
    return LoadTable(guests, watcher, logins)


async def open_protocol_table(server):
    """Return a table of guests who speak the protocol, at the start of a race."""
    logins = [new_login() for _ in range(SEATS)]
    name, _view = await prepare_game(server, logins, is_racing)
    guests = [await ProtocolGuest.connect(server, login, c.Join(name)) for login in logins]
    return LoadTable(guests, guests[0])


class Totals(NamedTuple):
    """What a server has used, and what its tables have done, over some time."""

    seconds: float
    cpu_seconds: float
    moves: int
    bytes_received: int

    @property
    def core_share(self):
        """The fraction of one core that the server used."""
        return self.cpu_seconds / self.seconds

    @property
    def move_milliseconds(self):
        """The processor time of a roll and a move, for each viewer."""
        return 1000 * self.cpu_seconds / self.moves / SEATS

    @property
    def move_bytes(self):
        """The bytes of a roll and a move, for each viewer."""
        return self.bytes_received / self.moves / SEATS

    def describe_move(self):
        return f"a roll and a move cost {self.move_milliseconds:.2f} ms and {self.move_bytes:.0f} bytes for each viewer"


class Crowd:
    """All of the tables that are playing on one server. `open_table(server)` makes each."""

    def __init__(self, server, open_table=open_terminal_table):
        self.tables = []
        self._server = server
        self._open_table = open_table
        self._mebibytes_when_empty = server.mebibytes()

    async def grow_to(self, guest_count):
        """Open tables until this many guests are playing."""
        while (missing := guest_count // SEATS - len(self.tables)) > 0:
            opening = [self._open_table(self._server) for _ in range(min(missing, _TABLES_OPENED_AT_ONCE))]
            for table in await asyncio.gather(*opening):
                self._server.spawn(table.play_for_ever())
                self.tables.append(table)
        await asyncio.sleep(2 * _ACTION_SECONDS)
        # A long collection in this process would be measured as the server's delay.
        gc.freeze()

    def mebibytes_each(self):
        """Return how much the server has grown since it had no tables, for each guest."""
        return (self._server.mebibytes() - self._mebibytes_when_empty) / (SEATS * len(self.tables))

    def totals(self):
        """Return the running totals, to be passed to `totals_since` later."""
        moves = sum(table.moves for table in self.tables)
        received = sum(guest.bytes_received for table in self.tables for guest in table.guests)
        return Totals(time.monotonic(), self._server.cpu_seconds(), moves, received)

    def totals_since(self, before):
        """Return what has been added to the totals since `before`."""
        return Totals(*(now - then for now, then in zip(self.totals(), before, strict=True)))

    async def play_for(self, seconds):
        """Let the tables play, and return the totals for that time."""
        before = self.totals()
        await asyncio.sleep(seconds)
        return self.totals_since(before)
