"""The host: it greets guests, and takes them to the lobby and to tables."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from wc_core.components import MAX_SEATS
from wc_core.record import write_record
from wc_net import codes, limits, text
from wc_net.connection import Connection
from wc_net.host import commands, seating
from wc_net.host.guest import Guest, Peer
from wc_net.host.lobby import Tables
from wc_net.host.people import People
from wc_net.host.services import Services
from wc_net.host.table import Table
from wc_net.limits import Buckets
from wc_net.log import log
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, Refusal, require
from wc_net.protocol.messages import VERSION, GameRecord, Stage, Welcome
from wc_net.storage.results import history
from wc_net.storage.rows import Player, TableState

_QUICK_BOTS = 3


class Host:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.tables = Tables(services)
        self._people = People(services.store)
        self._guests: set[Guest] = set()
        self._guesses = Buckets(services.clock, limits.GUESS_BURST, limits.GUESSES_PER_SECOND)
        self._new_tables = Buckets(services.clock, services.limits.guests_per_address, limits.NEW_TABLES_PER_SECOND)

    def accept(self, peer: Peer, write: Callable[[bytes], object], hang_up: Callable[[], object]) -> Guest:
        """The host's end of a line that some transport carries."""
        guest = Guest(self, self.services.clock, peer, write, hang_up)
        self._guests.add(guest)
        return guest

    def connect(self, peer: Peer) -> Connection:
        """A line within this process."""
        connection = Connection(lambda data: guest.feed(data), lambda: guest.end_of_input(), remote=False)
        guest = self.accept(peer, connection.feed, connection.lost)
        return connection

    def stop(self) -> None:
        # Tables first, so that people going is not news to anyone and changes nothing.
        self.tables.stop()
        self.services.workers.stop()
        for guest in list(self._guests):
            guest.table = None
            guest.close(Code.HOST_STOPPED)

    def forget(self, guest: Guest) -> None:
        self._guests.discard(guest)
        if guest.greeted:
            self._step_out(guest, on_purpose=False)
            self._people.depart(guest)
            log.info("%r left", guest.player.name)

    def obey(self, guest: Guest, command: c.Command) -> None:
        if isinstance(command, c.Hello):
            self._greet(guest, command)
            return
        require(guest.greeted, Code.HELLO_FIRST)
        match command:
            case c.Rename():
                self._rename(guest, command.name)
            case c.Rejoin():
                self._rejoin(guest, command.code)
            case c.SaveSettings():
                guest.player.settings = {text.inert(k): text.inert(v) for k, v in command.settings.items()}
                self._people.remember(guest.player)
            case c.Browse():
                if guest.table and command.give_up:
                    state = guest.table.state
                    guest.table.change(seating.vacate(state, state.seats_of(guest.player.id)))
                self._step_out(guest, on_purpose=True)
                self.tables.browse(guest)
            case c.Join():
                self._join(guest, command)
            case c.NewTable() | c.QuickGame():
                self._open_table(guest, command)
            case c.AskHistory():
                guest.send(history(self.services.store, guest.player))
            case c.AskRecord():
                record = self.services.store.record(command.game)
                if record is None:
                    raise Refusal(Code.NO_SUCH_GAME)
                guest.send(GameRecord(command.game, write_record(record).encode()))
            case _:
                if guest.table is None:
                    raise Refusal(Code.NOT_AT_TABLE)
                commands.obey(guest.table, guest, command)

    def _greet(self, guest: Guest, hello: c.Hello) -> None:
        require(not guest.greeted, Code.NOT_NOW)
        if VERSION not in hello.versions:
            log.info("refused %s: it speaks no version of the protocol that this host does", guest.peer.address)
            guest.close(Code.UNSUPPORTED_VERSION)
            return
        guest.program = hello.program
        known = self._people.recognise(guest.peer.key)
        self._arrive(guest, known or self._people.newcomer(guest.peer.key, hello.name), known=known is not None)

    def _arrive(self, guest: Guest, player: Player, *, known: bool) -> None:
        replaced = self._people.arrive(guest, player)
        log.info(
            "%r joined from %s, %s",
            player.name,
            guest.peer.address,
            "with a key" if player.key else "with no key",
        )
        self._welcome(guest, known=known, replaced=replaced)

    def _welcome(self, guest: Guest, *, known: bool, replaced: bool = False) -> None:
        player = guest.player
        guest.send(
            Welcome(
                version=VERSION,
                name=player.name,
                known=known,
                code=player.code,
                settings=player.settings,
                table=next(iter(self.services.store.tables_of(player.id)), None),
                replaced=replaced,
                speed=self.services.speed,
                address=guest.peer.host,
                port=guest.peer.port,
            )
        )

    def _rename(self, guest: Guest, typed: str) -> None:
        name, before = text.clean(typed, text.MAX_NAME), guest.player.name
        require(name, Code.EMPTY_TEXT)
        self._people.rename(guest.player, name)
        self._people.remember(guest.player)
        if guest.player.name != before:
            log.info("%r is now %r", before, guest.player.name)
        self._welcome(guest, known=True)
        if guest.table:
            guest.table.change(seating.rename(guest.table.state, guest.player.id, guest.player.name))

    @contextmanager
    def _guessing(self, guest: Guest, what: str) -> Iterator[None]:
        """Only wrong guesses are charged. An address that has none left is not told whether it is right."""
        allowance = self._guesses[guest.peer.address]
        require(allowance.tokens >= 1, Code.TOO_MANY_GUESSES)
        try:
            yield
        except Refusal:
            allowance.take()
            log.warning("refused %s: wrong %s", guest.peer.address, what)
            raise

    def _rejoin(self, guest: Guest, code: str) -> None:
        with self._guessing(guest, "rejoin code"):
            player = self._people.with_code(code)
            if player is None:
                raise Refusal(Code.WRONG_CODE)
        self._step_out(guest, on_purpose=player.id != guest.player.id)
        self._people.depart(guest)
        self._arrive(guest, player, known=True)

    def _step_out(self, guest: Guest, *, on_purpose: bool) -> None:
        self.tables.stop_browsing(guest)
        table, guest.table = guest.table, None
        if table:
            table.exit(guest, on_purpose=on_purpose)

    def _join(self, guest: Guest, command: c.Join) -> None:
        name, player = text.slug(command.table), guest.player.id
        require(name, Code.NO_SUCH_TABLE)
        if self.tables.is_free(name) and name not in self.services.store.tables_of(player):
            # Someone with a code, or come to watch, means a table that exists.
            require(not command.code and not command.watch, Code.NO_SUCH_TABLE)
            self._open_table(guest, c.NewTable(command.table))
            return
        table = self.tables.find(name)
        if table is None:
            raise Refusal(Code.NO_SUCH_TABLE)
        if table is guest.table:
            table.refresh()
            return
        state = table.state
        if player not in state.players:
            self._check_entry(guest, table, command.code)
            if not command.watch and state.stage is not Stage.PLAYING and len(state.seats) < MAX_SEATS:
                state = seating.add(seating.reopen(state), commands.seat_for(table, guest))
            else:
                require(len(table.present - state.players) < limits.MAX_WATCHERS, Code.TABLE_FULL)
        self._move(guest, table, state)
        self._people.remember(guest.player, name)

    def _move(self, guest: Guest, table: Table, state: TableState) -> None:
        """In at the new table first, so that a refusal leaves the guest where they were."""
        old = guest.table
        table.enter(guest, state)
        self.tables.stop_browsing(guest)
        guest.table = table if guest in table.visitors else None
        if old:
            old.exit(guest, on_purpose=True)

    def _check_entry(self, guest: Guest, table: Table, code: str) -> None:
        require(guest.player.id not in table.state.banned, Code.REMOVED)
        if table.state.code:
            require(code, Code.CODE_NEEDED)
            with self._guessing(guest, "table code"):
                require(secrets.compare_digest(codes.normal(code), table.state.code), Code.WRONG_CODE)

    def _open_table(self, guest: Guest, command: c.NewTable | c.QuickGame) -> None:
        allowance = self._new_tables[guest.peer.address]
        require(allowance.tokens >= 1, Code.TOO_FAST)
        table = self.tables.make(command.title if isinstance(command, c.NewTable) else "")
        try:
            seat = commands.seat_for(table, guest)
            state = seating.add(table.state, replace(seat, ready=isinstance(command, c.QuickGame)))
            if isinstance(command, c.QuickGame):
                for _ in range(_QUICK_BOTS):
                    state = seating.add(state, seating.bot(state, command.level))
            elif command.private:
                state = replace(state, code=codes.new_code())
            self._move(guest, table, state)
        except Refusal:
            self.tables.put_away(table)
            raise
        allowance.take()
