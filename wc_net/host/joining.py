"""Taking a guest to a table, or to the lobby."""

import secrets
from collections.abc import Callable
from itertools import product

from msgspec.structs import replace

from wc_core.components import MAX_SEATS
from wc_net import codes, limits, text
from wc_net.admission import CodeGuesses
from wc_net.host import chat
from wc_net.host.finding import Finder, Found
from wc_net.host.guest import Guest
from wc_net.host.identity import People
from wc_net.host.registry import Tables
from wc_net.host.services import Services
from wc_net.host.table import handlers, requests, seating
from wc_net.host.table.table import Table
from wc_net.invitation import read_invitation
from wc_net.limits import Buckets
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, Refusal, require
from wc_net.protocol.messages import Stage, TableMade, TournamentFound
from wc_net.storage import people, tournaments
from wc_net.storage.people import Flag
from wc_net.storage.rows import Player, TableState

_QUICK_BOTS = 3


class Joining:
    def __init__(self, services: Services, tables: Tables, here: People, guesses: CodeGuesses, finder: Finder) -> None:
        self._store, self._tables, self._people, self._guesses = services.store, tables, here, guesses
        self._finder = finder
        self._new_tables = Buckets(services.clock, services.limits.guests_per_address, limits.NEW_TABLES_PER_SECOND)
        self.tournament_of: Callable[[str], str | None] = lambda player: None

    def browse(self, guest: Guest, *, give_up: bool) -> None:
        if guest.table and give_up:
            state = guest.table.state
            guest.table.change(seating.vacate(state, state.seats_of(guest.player.id)))
        self.step_out(guest, on_purpose=True)
        guest.tournament = None
        self._tables.listing.browse(guest)
        chat.retell(self._store, chat.LOBBY, guest)

    def note_namesake(self, guest: Guest, player: Player, name: str) -> None:
        """A keyless newcomer who gives an absent player's name may be that player, with no code to hand."""
        guest.namesake = None
        if not (guest.peer.key or guest.tv or self._store.player(player.id)):
            named = people.named(self._store, name)
            seated = (each for each in named if self._store.tables_of(each.id) or self.tournament_of(each.id))
            guest.namesake = next((each for each in seated if not self._people.guest_of(each.id)), None)

    def claim(self, guest: Guest) -> None:
        """To that player's table, as a watcher, to ask. A private table still needs its code."""
        tables = self._store.tables_of(guest.namesake.id) if guest.namesake else []
        if guest.namesake is None or not tables:
            raise Refusal(Code.NO_SUCH_SEAT)
        if not (guest.table and guest.table.state.name in tables):
            awake = self._tables.awake
            attended = (
                name for name in tables if name in awake and awake[name].presence.here & awake[name].state.players
            )
            self.join(guest, c.Join(next(attended, tables[0]), watch=True))
        if guest.table:
            requests.ask_for_a_seat(guest.table, guest, guest.table.state.seats_of(guest.namesake.id)[0])

    def someone_called(self, guest: Guest, name: str) -> Player:
        """At a table a seat keeps the name that it began with, whatever its player is called now."""
        seats = guest.table.state.seats if guest.table else ()
        seated = (self._store.player(seat.player) for seat in seats if seat.player and seat.name == name)
        return next(seated, None) or self._people.named(name)

    def step_out(self, guest: Guest, *, on_purpose: bool) -> None:
        self._tables.listing.stop_browsing(guest)
        table, guest.table = guest.table, None
        if table:
            table.exit(guest, on_purpose=on_purpose)

    def join(self, guest: Guest, command: c.Join) -> None:
        """Go to the table that was named. If there is none, point to a tournament of that name, or make the table."""
        invitation = read_invitation(command.table)
        watch = command.watch or invitation.is_to_watch
        may_make = command.may_make and not watch and invitation.verb == "join"
        found = None if invitation.verb == "tournament" else self._finder.find(guest, invitation, command.code)
        if found:
            self._go_to(guest, found, watch=watch)
            return
        name = text.slug(invitation.words)
        tournament = tournaments.find(self._store, name) if isinstance(command, c.Find) else None
        # One that is over does not keep a table from having its name.
        if tournament and not (may_make and tournament.stage is Stage.FINISHED):
            guest.send(TournamentFound(name, watch))
            return
        require(invitation.verb != "tournament", Code.NO_SUCH_TOURNAMENT)
        require(name and may_make, Code.NO_SUCH_TABLE)
        self.open_table(guest, c.NewTable(invitation.words))
        guest.send(TableMade(text.clean(invitation.words, text.MAX_TITLE)))

    def _go_to(self, guest: Guest, found: Found, *, watch: bool) -> None:
        player = guest.player.id
        table = self._tables.find(found.table)
        if table is None:
            raise Refusal(Code.NO_SUCH_TABLE)
        if table is guest.table:
            table.refresh()
            return
        state = table.state
        if player not in state.players:
            self._check_entry(guest, table, found.codes)
            if not (watch or state.fixture or state.stage is Stage.PLAYING) and len(state.seats) < MAX_SEATS:
                state = seating.add(seating.reopen(state), handlers.seat_for(table, guest))
            else:
                require(len(table.presence.here - state.players) < limits.MAX_WATCHERS, Code.TABLE_FULL)
        self.move(guest, table, state)
        self._people.remember(guest, found.table)

    def move(self, guest: Guest, table: Table, state: TableState) -> None:
        """In at the new table first, so that a refusal leaves the guest where they were."""
        old = guest.table
        table.enter(guest, state)
        # A TV keeps an eye on the other tables.
        if not guest.tv:
            self._tables.listing.stop_browsing(guest)
        guest.table = table if guest in table.presence.visitors else None
        guest.tournament = state.fixture.tournament if state.fixture else None
        if old:
            old.exit(guest, on_purpose=True)

    def _check_entry(self, guest: Guest, table: Table, offered: tuple[str, ...]) -> None:
        require(guest.player.id not in table.state.banned, Code.REMOVED)
        require(offered or not table.state.code, Code.CODE_NEEDED)
        if offered:
            # An invitation to a private table must not lead to a stranger's that has since taken its name.
            pairs = product(map(codes.normal, offered), table.state.valid_codes)
            with self._guesses.of(guest.peer.address, "table code"):
                require(any(secrets.compare_digest(given, valid) for given, valid in pairs), Code.WRONG_CODE)

    def open_table(self, guest: Guest, command: c.NewTable | c.QuickGame) -> None:
        allowance = self._new_tables[guest.peer.address]
        require(allowance.tokens >= 1, Code.TOO_FAST)
        title = command.title if isinstance(command, c.NewTable) else ""
        require(not (title and people.has_flag(self._store, guest.player.id, Flag.MUTED)), Code.MUTED)
        table = self._tables.make(title)
        try:
            seat = handlers.seat_for(table, guest)
            state = seating.add(table.state, replace(seat, ready=isinstance(command, c.QuickGame)))
            if isinstance(command, c.QuickGame):
                state = replace(state, sprint=command.sprint)
                for _ in range(_QUICK_BOTS):
                    state = seating.add(state, seating.bot(state, command.level))
            elif command.private:
                state = replace(state, code=codes.new_code())
            self.move(guest, table, state)
        except Refusal:
            self._tables.put_away(table)
            raise
        allowance.take()
