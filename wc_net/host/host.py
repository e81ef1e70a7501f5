"""The host: it greets guests, and takes them to the lobby and to tables."""

from collections.abc import Callable

from wc_core.record import write_record
from wc_net import text
from wc_net.admission import CodeGuesses
from wc_net.connection import Connection
from wc_net.host.guest import Guest, Peer
from wc_net.host.identity import People
from wc_net.host.joining import Joining
from wc_net.host.registry import Tables
from wc_net.host.services import Services
from wc_net.host.table import handlers, seating
from wc_net.log import log
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, Refusal, require
from wc_net.protocol.messages import VERSION, GameRecord, Welcome
from wc_net.storage.results import history
from wc_net.storage.rows import Player


class Host:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.tables = Tables(services)
        self._people = People(services.store)
        self._guests: set[Guest] = set()
        self._guesses = CodeGuesses(services.clock)
        self._joining = Joining(services, self.tables, self._people, self._guesses)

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
            self._joining.step_out(guest, on_purpose=False)
            self._people.depart(guest)
            log.info("%r left", guest.player.name)

    def obey(self, guest: Guest, command: c.Command) -> None:
        if isinstance(command, c.Hello):
            self._greet(guest, command)
            return
        require(guest.greeted, Code.HELLO_FIRST)
        match command:
            case c.Ping():
                pass
            case c.Rename():
                self._rename(guest, command.name)
            case c.Rejoin():
                self._rejoin(guest, command.code)
            case c.SaveSettings():
                guest.player.settings = {text.inert(k): text.inert(v) for k, v in command.settings.items()}
                self._people.remember(guest.player)
            case c.Browse():
                self._joining.browse(guest, give_up=command.give_up)
            case c.Join():
                self._joining.join(guest, command)
            case c.NewTable() | c.QuickGame():
                self._joining.open_table(guest, command)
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
                handlers.obey(guest.table, guest, command)

    def _greet(self, guest: Guest, hello: c.Hello) -> None:
        require(not guest.greeted, Code.NOT_NOW)
        if VERSION not in hello.versions:
            log.info("refused %s: it speaks no version of the protocol that this host does", guest.peer.address)
            guest.close(Code.UNSUPPORTED_VERSION)
            return
        guest.program, guest.tv = hello.program, hello.tv
        if hello.tv:
            # The laptop that feeds the TV may be playing too, with the same key.
            self._arrive(guest, self._people.nobody("TV"), known=True)
            return
        known = self._people.recognise(guest.peer.key)
        self._arrive(guest, known or self._people.newcomer(guest.peer.key, hello.name), known=known is not None)

    def _arrive(self, guest: Guest, player: Player, *, known: bool) -> None:
        replaced = self._people.arrive(guest, player)
        log.info(
            "%r joined from %s, %s",
            player.name,
            guest.peer.address,
            "in a browser" if guest.dozes else "with a key" if player.key else "with no key",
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
                web=guest.peer.web,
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

    def _rejoin(self, guest: Guest, code: str) -> None:
        require(not guest.tv, Code.NOT_NOW)
        with self._guesses.of(guest.peer.address, "rejoin code"):
            player = self._people.with_code(code)
            if player is None:
                raise Refusal(Code.WRONG_CODE)
        self._joining.step_out(guest, on_purpose=player.id != guest.player.id)
        self._people.depart(guest)
        self._arrive(guest, player, known=True)
