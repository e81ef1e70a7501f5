"""The host: it greets guests, and passes each command to the part that it is for."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from wc_core.record import write_record
from wc_net import codes, text
from wc_net.admission import CodeGuesses
from wc_net.connection import Connection
from wc_net.host import boards, chat
from wc_net.host.devices import Devices
from wc_net.host.finding import Finder
from wc_net.host.guest import Guest, Peer
from wc_net.host.identity import People
from wc_net.host.joining import Joining
from wc_net.host.operators import Operators
from wc_net.host.registry import Tables
from wc_net.host.reviews import Reviews
from wc_net.host.services import Services, saved
from wc_net.host.table import handlers, seating
from wc_net.host.tournament.office import Office
from wc_net.host.working_codes import WorkingCodes
from wc_net.log import log
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, Reason, Refusal, require
from wc_net.protocol.messages import VERSION, GameRecord, Lobby, Welcome
from wc_net.storage import people, seasons
from wc_net.storage.people import Flag
from wc_net.storage.rows import Player

_MAX_IGNORED = 100


class Host:
    def __init__(self, services: Services) -> None:
        self.services, self._store = services, services.store
        self.tables = Tables(services)
        self._people = People(services.store)
        self._guests: set[Guest] = set()
        self._guesses = CodeGuesses(services.clock)
        self._devices = Devices(services, self.tables)
        self._working_codes = WorkingCodes(services.store, self._people, self._devices, self._guesses)
        finder = Finder(services.store, self.tables, self._working_codes)
        self._joining = Joining(services, self.tables, self._people, self._guesses, finder)
        self._operators = Operators(services, self.tables, self._people, self._welcome)
        self._reviews = Reviews(services)
        self.tournaments = Office(services, self.tables, self._people, self._joining)

    def accept(self, peer: Peer, write: Callable[[bytes], object], hang_up: Callable[[], object]) -> Guest:
        """The host's end of a line that some transport carries."""
        guest = Guest(self, self.services.clock, self.services.limits, peer, write, hang_up)
        self._guests.add(guest)
        return guest

    def connect(self, peer: Peer) -> Connection:
        """A line within this process."""
        connection = Connection(lambda data: guest.feed(data), lambda: guest.end_of_input(), remote=False)
        guest = self.accept(peer, connection.feed, connection.lost)
        return connection

    def stop(self) -> None:
        # Tables first, so that people going is not news to anyone and changes nothing.
        self.tournaments.stop()
        self._reviews.stop()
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
            self.tournaments.notice(guest)
            log.info("%r left", guest.player.name)

    def keys_linked_with(self, key: str) -> set[str]:
        """All the keys of the player who has this one."""
        player = self._store.player_with_key(key)
        return {device.key for device in people.devices(self._store, player.id)} if player else set()

    def link_at_the_door(self, origin: str, key: str, code: str) -> bool:
        """For a browser that cannot come in until it is somebody's."""
        with suppress(Refusal), self._guesses.of(origin, "link code"):
            owner = self._devices.owner_of_link(code)
            if owner is None:
                raise Refusal(Code.WRONG_CODE)
            self._link(owner, key, self._store.player_with_key(key))
            return True
        return False

    def _link(self, player: Player, key: str | None, was: Player | None, asker: Guest | None = None) -> Player:
        linked = self._devices.link(player, key, was)
        self.tournaments.reload()
        # Who the device used to be is nobody now, wherever else they were connected.
        if was and was.id != player.id and (other := self._people.guest_of(was.id)) and other is not asker:
            other.close(Code.REPLACED)
        return linked

    def obey(self, guest: Guest, command: c.Command) -> None:
        if isinstance(command, c.Hello):
            self._greet(guest, command)
        elif isinstance(command, c.AskTurns):
            # It needs no `hello`, which would take the seat from a connection that is playing.
            player = guest.player if guest.greeted else self._people.recognise(guest.peer.key)
            own = self.tables.listing.of_player(player.id) if player else []
            guest.send(Lobby(tuple(table for table in own if table.your_turn)))
        else:
            require(guest.greeted, Code.HELLO_FIRST)
            self._working_codes.refuse_publishing(guest, command)
            followed = guest.tournament
            self._obey(guest, command)
            if guest.tournament != followed:
                self.tournaments.moved(guest, followed)
            if isinstance(command, c.Ban | c.Erase | c.Rename | c.RenamePerson):
                self.tournaments.reload()

    def _obey(self, guest: Guest, command: c.Command) -> None:
        match command:
            case c.Ping():
                pass
            case c.Rename():
                self._rename(guest, command.name)
            case c.Rejoin():
                self._rejoin(guest, command.code)
            case c.SaveSettings():
                guest.player.settings = {text.inert(k): text.inert(v) for k, v in command.settings.items()}
                self._people.remember(guest)
            case _ if guest.outside:
                self._knock(guest, command)
            case c.Browse():
                self._joining.browse(guest, give_up=command.give_up)
            case c.Join():
                self._joining.join(guest, command)
            case c.NewTable() | c.QuickGame():
                self._joining.open_table(guest, command)
            case c.Claim():
                self._joining.claim(guest)
            case c.AskHistory():
                guest.send(boards.history(self._store, guest.player))
            case c.AskReview():
                self._reviews.ask(guest, command.game)
            case c.AskSeason():
                require(command.number <= seasons.count(self._store), Code.NO_SUCH_SEASON)
                guest.send(boards.season(self._store, command.number))
            case _ if self.tournaments.obey(guest, command):
                pass
            case c.AskRecord():
                self._send_record(guest, command.game)
            case c.Say() | c.React() if self.tables.listing.is_browsing(guest) and not guest.table:
                chat.say(self._store, chat.LOBBY, guest, guest.player.name, command, self.tables.listing.browsers)
            case _ if isinstance(command, c.OwnCommand):
                require(not guest.tv, Code.NOT_NOW)
                self._look_after(guest, command)
            case _ if isinstance(command, c.OperatorCommand):
                self._operators.obey(guest, command)
            case _ if guest.table and isinstance(command, c.TableCommand):
                handlers.obey(guest.table, guest, command)
            case _:
                raise Refusal(Code.NOT_AT_TABLE)

    def _look_after(self, guest: Guest, command: c.OwnCommand) -> None:
        player = guest.player
        match command:
            case c.AskLink():
                guest.send(self._devices.offer_link(guest))
            case c.AskProfile():
                guest.send(self._devices.profile(guest))
            case c.DropDevice():
                self._devices.drop(guest, command.device)
                self._welcome(guest)
            case c.NewCode():
                self._devices.replace_code(player)
                self._welcome(guest)
            case c.Mute():
                self._mute(guest, command)
            case c.Erase():
                self._operators.wipe(player, self._people.everyone)
                self._devices.erase(player)
                # First, so that their name is free again.
                self._people.depart(guest)
                player.name = "someone who erased themselves"
                guest.close(Code.ERASED)

    def _mute(self, guest: Guest, command: c.Mute) -> None:
        ignored = {other: name for other, name in guest.ignored.items() if name != command.name}
        if command.on:
            other = self._joining.someone_called(guest, command.name)
            require(other.id != guest.player.id and len(ignored) < _MAX_IGNORED, Code.NOT_NOW)
            ignored[other.id] = text.clean(command.name, text.MAX_NAME)
            self._operators.wipe(other, [guest], for_good=False)
        with saved(self._store):
            self._store.save_player(guest.player)
            people.set_ignored(self._store, guest.player.id, ignored)
        guest.ignored = ignored
        self._welcome(guest)

    def _send_record(self, guest: Guest, game: str) -> None:
        record = self._store.record(game)
        if record is None:
            raise Refusal(Code.NO_SUCH_GAME)
        guest.send(GameRecord(game, write_record(record).encode(), self._store.stood_in(game)))

    def _knock(self, guest: Guest, command: c.Command) -> None:
        """Tell the operators of a newcomer, and keep where they asked to go until they are let in."""
        if guest.held is None:
            self._operators.knock(guest)
        if isinstance(command, c.Going) and not (guest.held and isinstance(command, c.Browse)):
            guest.held = partial(self._go_on, guest, command)
        guest.held = guest.held or partial(self._go_on, guest, c.Browse())
        raise Refusal(Code.KNOCK)

    def _go_on(self, guest: Guest, command: c.Going) -> None:
        try:
            self._obey(guest, command)
        except Refusal:
            self._obey(guest, c.Browse())

    def _greet(self, guest: Guest, hello: c.Hello) -> None:
        require(not guest.greeted, Code.NOT_NOW)
        if VERSION not in hello.versions:
            log.info("refused %s: it speaks no version of the protocol that this host does", guest.peer.address)
            guest.close(Code.UNSUPPORTED_VERSION)
            return
        guest.program, guest.tv = hello.program, hello.tv
        # The laptop that feeds the TV may be playing too, with the same key.
        known = self._people.nobody("TV") if hello.tv else self._people.recognise(guest.peer.key)
        if known and people.has_flag(self._store, known.id, Flag.BANNED):
            log.info("refused %s: %r is banned", guest.peer.address, known.name)
            guest.close(Code.BANNED)
            return
        player = known or self._newcomer(guest, hello.name)
        self._joining.note_namesake(guest, player, player.name)
        self._arrive(guest, player, known=known is not None)

    def _newcomer(self, guest: Guest, suggested: str) -> Player:
        # People try `ssh CODE@HOST`.
        is_safe = self._working_codes.is_safe_to_publish(guest, suggested)
        return self._people.newcomer(guest.peer.key, suggested if is_safe else "")

    def _arrive(self, guest: Guest, player: Player, *, known: bool) -> None:
        earlier = self._people.guest_of(player.id)
        is_inside = guest.tv or self._store.player(player.id) or (earlier and not earlier.outside)
        guest.outside, guest.held = not is_inside and self._operators.newcomers_knock, None
        replaced = self._people.arrive(guest, player)
        how = "in a browser" if guest.dozes else "with a key" if guest.peer.key else "with no key"
        log.info("%r joined from %s, %s", player.name, guest.peer.address, how)
        self._welcome(guest, known=known, replaced=replaced)
        self.tournaments.notice(guest)

    def _welcome(self, guest: Guest, *, known: bool = True, replaced: bool = False) -> None:
        player, peer = guest.player, guest.peer
        guest.send(
            Welcome(
                version=VERSION,
                name=player.name,
                known=known,
                code=player.code,
                settings=player.settings,
                table=next((each.name for each in self.tables.listing.of_player(player.id)), None),
                replaced=replaced,
                speed=self.services.speed,
                address=peer.host,
                port=peer.port,
                web=peer.web if peer.web_is_open else None,
                operator=self._operators.is_operator(player),
                outside=guest.outside,
                namesake=guest.namesake.name if guest.namesake else None,
                muting=tuple(guest.ignored.values()),
                tournament=self.tournaments.of_player(player.id),
                deck=self.services.deck.title if self.services.deck else None,
            )
        )

    def _rename(self, guest: Guest, typed: str) -> None:
        player = guest.player
        name, before = text.clean(typed, text.MAX_NAME), player.name
        require(name, Code.EMPTY_TEXT)
        require(name == before or not people.has_flag(self._store, player.id, Flag.MUTED), Code.MUTED)
        if name != before:
            self._joining.note_namesake(guest, player, name)
        self._people.rename(player, name)
        self._people.remember(guest)
        if player.name != before:
            log.info("%r is now %r", before, player.name)
        self._welcome(guest)
        if guest.table:
            guest.table.change(seating.rename(guest.table.state, player.id, player.name))

    def _rejoin(self, guest: Guest, code: str) -> None:
        require(not guest.tv, Code.NOT_NOW)
        with self._guesses.of(guest.peer.address, "rejoin code"):
            linking = self._devices.owner_of_link(code)
            player = linking or self._people.with_code(code)
            if player is None:
                opens_a_table = self._working_codes.table_opened_by(codes.normal(code))
                raise Refusal(Code.WRONG_CODE, Reason.TABLE_CODE if opens_a_table else None)
        require(not people.has_flag(self._store, player.id, Flag.BANNED), Code.BANNED)
        was = guest.player
        # A page is loaded afresh too often to keep borrowing a player, so one that is nobody yet is linked.
        if linking or (guest.dozes and guest.peer.key and self._devices.is_blank(guest.peer.key)):
            # Someone who has only borrowed a player, by a rejoin code, does not hand that player over.
            own = self._store.player_with_key(guest.peer.key) if guest.peer.key else self._store.player(was.id)
            player = self._link(player, guest.peer.key, own, guest)
        self._joining.step_out(guest, on_purpose=player.id != was.id)
        self._people.depart(guest)
        guest.namesake = None
        self._arrive(guest, player, known=True)
