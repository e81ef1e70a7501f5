"""What an operator may do, and the door at which newcomers knock. Nothing here shows anyone a game."""

from collections.abc import Callable, Collection
from contextlib import suppress

from wc_net import text
from wc_net.host.guest import Guest
from wc_net.host.identity import People
from wc_net.host.registry import Tables
from wc_net.host.services import Services, saved
from wc_net.host.table import seating
from wc_net.log import log
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, Refusal, require
from wc_net.protocol.messages import Chat, Club, Knock, Person, Wipe
from wc_net.storage import chat, people, seasons
from wc_net.storage.people import Flag
from wc_net.storage.rows import Player

_KNOCK = "knock"
_LISTED = 500


class Operators:
    def __init__(self, services: Services, tables: Tables, here: People, welcome: Callable[[Guest], None]) -> None:
        self._store, self._tables, self._people, self._welcome = services.store, tables, here, welcome

    @property
    def newcomers_knock(self) -> bool:
        return self._store.option(_KNOCK)

    def is_operator(self, player: Player) -> bool:
        return people.has_flag(self._store, player.id, Flag.OPERATOR)

    def knock(self, guest: Guest) -> None:
        log.info("%r is knocking, from %s", guest.player.name, guest.peer.address)
        for operator in people.flagged(self._store, Flag.OPERATOR):
            if listening := self._people.guest_of(operator.id):
                listening.send(Knock(guest.player.name))

    def obey(self, guest: Guest, command: c.OperatorCommand) -> None:
        require(self.is_operator(guest.player), Code.NOT_OPERATOR)
        if isinstance(command, c.AskClub):
            guest.send(self._club())
            return
        done = self._do(guest.player, command)
        log.info("operator %r %s", guest.player.name, done)

    def _do(self, operator: Player, command: c.OperatorCommand) -> str:
        """Returns what to log."""
        match command:
            case c.Silence(name, on):
                guest = self._people.guest_of((player := self._people.named(name)).id)
                # Whoever is stored need not knock.
                require(not (guest and guest.outside), Code.NOT_NOW)
                self._flag(player, Flag.MUTED, on)
                return f"{'muted' if on else 'unmuted'} {name!r}"
            case c.Ban(name):
                self._ban(operator, self._people.named(name))
                return f"banned {name!r}"
            case c.Unban(name):
                banned = [
                    each
                    for each in people.flagged(self._store, Flag.BANNED)
                    if text.folded(each.name) == text.folded(name)
                ]
                require(banned, Code.NO_SUCH_PERSON)
                for player in banned:
                    self._flag(player, Flag.BANNED, False)
                return f"unbanned {name!r}"
            case c.RenamePerson(name, to) if self._rename_companions(name, to):
                return f"renamed the companion {name!r} to {to!r}"
            case c.RenamePerson(name, to):
                return f"renamed {name!r} to {self._rename(self._people.named(name), to)!r}"
            case c.WipeChat(name):
                self.wipe(self._people.named(name), self._people.everyone)
                return f"wiped the chat of {name!r}"
            case c.RenameTable(table, title):
                return f"renamed table {table!r} to {self._tables.rename(text.slug(table), title)!r}"
            case c.CloseTable(table):
                self._tables.close(text.slug(table))
                return f"closed table {table!r}"
            case c.Announce(words):
                line = Chat(operator.name, text.clean(words, text.MAX_CHAT), announcement=True)
                require(line.text, Code.EMPTY_TEXT)
                for guest in self._people.everyone:
                    guest.send(line)
                return "made an announcement"
            case c.NewSeason(title):
                with saved(self._store):
                    seasons.begin(self._store, text.clean(title, text.MAX_TITLE))
                return f"began season {seasons.count(self._store)}"
            case c.Door(knock):
                with saved(self._store):
                    self._store.set_option(_KNOCK, knock)
                for guest in [] if knock else self._people.everyone:
                    self._let_in(guest)
                return "made newcomers knock" if knock else "opened the door to newcomers"
            case c.LetIn(name, agree):
                knocker = self._people.guest_of(self._people.named(name).id)
                if knocker is None or not knocker.outside:
                    raise Refusal(Code.NO_SUCH_PERSON)
                if agree:
                    self._let_in(knocker)
                else:
                    knocker.close(Code.TURNED_AWAY)
                return f"{'let in' if agree else 'turned away'} {name!r}"
        raise Refusal(Code.UNKNOWN_TYPE)

    def _club(self) -> Club:
        def person(guest: Guest) -> Person:
            player, table = guest.player, guest.table.state.name if guest.table else None
            muted = people.has_flag(self._store, player.id, Flag.MUTED)
            return Person(player.name, table, guest.outside, muted, self.is_operator(player))

        here = sorted((guest for guest in self._people.everyone if not guest.tv), key=lambda guest: not guest.outside)
        banned, muted = (
            [each.name for each in people.flagged(self._store, flag)] for flag in (Flag.BANNED, Flag.MUTED)
        )
        tables = self._tables.listing.everything(_LISTED)
        return Club(
            tuple(map(person, here[:_LISTED])),
            tables,
            tuple(banned[:_LISTED]),
            tuple(muted[:_LISTED]),
            self.newcomers_knock,
        )

    def _flag(self, player: Player, flag: Flag, on: bool) -> None:
        require(not (on and self.is_operator(player)), Code.NOT_NOW)
        with saved(self._store):
            self._store.save_player(player)
            people.set_flag(self._store, player.id, flag, on)

    def _ban(self, operator: Player, player: Player) -> None:
        self._flag(player, Flag.BANNED, True)
        if guest := self._people.guest_of(player.id):
            guest.close(Code.BANNED)
        for name in self._store.tables_of(player.id):
            if table := self._tables.find(name):
                table.change(seating.vacate(table.state, table.state.seats_of(player.id), taken_by=operator.id))

    def _rename_companions(self, old: str, typed: str) -> bool:
        """Returns whether the name was theirs alone. They are only names on seats."""
        name, found = text.clean(typed, text.MAX_NAME), False
        require(name, Code.EMPTY_TEXT)
        for listing in self._tables.listing.everything(_LISTED):
            if old in listing.players and (table := self._tables.find(listing.name)):
                at, seat = next((at, seat) for at, seat in enumerate(table.state.seats) if seat.name == old)
                if seat.player and at != table.state.seats_of(seat.player)[0]:
                    table.change(seating.rename_seat(table.state, at, name))
                    found = True
        with suppress(Refusal):
            return not self._people.named(old)
        return found

    def _rename(self, player: Player, typed: str) -> str:
        name, guest = text.clean(typed, text.MAX_NAME), self._people.guest_of(player.id)
        require(name, Code.EMPTY_TEXT)
        self._people.rename(player, name)
        if not (guest and guest.outside):
            with saved(self._store):
                self._store.save_player(player)
        for at in self._store.tables_of(player.id):
            if table := self._tables.find(at):
                table.change(seating.rename(table.state, player.id, player.name, even_in_a_game=True))
        if guest:
            self._welcome(guest)
            if guest.table:
                guest.table.refresh()
        return player.name

    def wipe(self, player: Player, audience: Collection[Guest], *, for_good: bool = True) -> None:
        names = tuple(sorted({player.name, *chat.names_used_by(self._store, player.id)}))
        if for_good:
            with saved(self._store):
                chat.wipe(self._store, player.id)
        for guest in audience:
            guest.send(Wipe(names))

    def _let_in(self, guest: Guest) -> None:
        if guest.outside:
            with saved(self._store):
                self._store.save_player(guest.player)
            guest.outside = False
            self._welcome(guest)
            guest.go_on()
