"""The commands that take a guest to a table, or to the lobby."""

import secrets
from itertools import product

from msgspec.structs import replace

from wc_core.components import MAX_SEATS
from wc_net import codes, limits, text
from wc_net.admission import CodeGuesses
from wc_net.host.finding import FoundTable, TableFinder
from wc_net.host.guest import Guest
from wc_net.host.people import People
from wc_net.host.place import InLobby
from wc_net.host.places import Places
from wc_net.host.registry import Tables
from wc_net.host.services import Services, transaction_or_refuse
from wc_net.host.table import handlers, seating, votes
from wc_net.host.table.table import Table
from wc_net.invitation import read_invitation
from wc_net.limits import Buckets
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, Refusal, require
from wc_net.protocol.messages import Stage, TableMade, TournamentFound
from wc_net.protocol.options import TableOptions
from wc_net.storage import people, tournaments
from wc_net.storage.people import Flag
from wc_net.storage.table_state import TableState

_BOTS_IN_A_QUICK_GAME = 3


class Joining:
    def __init__(
        self,
        services: Services,
        all_tables: Tables,
        connected: People,
        places: Places,
        guesses: CodeGuesses,
        finder: TableFinder,
    ) -> None:
        self._services = services
        self._store = services.store
        self._tables = all_tables
        self._people = connected
        self._places = places
        self._guesses = guesses
        self._finder = finder
        self._new_table_allowances = Buckets(
            services.clock, services.limits.guests_per_address, limits.NEW_TABLES_PER_SECOND
        )

    def browse(self, guest: Guest, command: c.Browse) -> None:
        if guest.table and command.give_up:
            guest.table.change(seating.unseat(guest.table.state, guest.player.id))
        self._places.move(guest, InLobby())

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
        self.new_table(guest, c.NewTable(invitation.words))
        guest.send(TableMade(text.clean(invitation.words, text.MAX_TITLE)))

    def claim(self, guest: Guest, _command: c.Claim) -> None:
        """Go to the namesake's table as a watcher, and ask for their seat. A private table still needs its code."""
        theirs = self._tables.of_player(guest.namesake) if guest.namesake else []
        if guest.namesake is None or not theirs:
            raise Refusal(Code.NO_SUCH_SEAT)
        attended = [table for table in theirs if table.presence.here & table.state.players]
        table = guest.table if guest.table and guest.table in theirs else (attended or theirs)[0]
        vote = votes.seat_vote(table, guest, table.state.seats_of(guest.namesake)[0])
        if table is not guest.table:
            self._go_to(guest, FoundTable(table.state.name), watch=True)
        table.presence.open_vote(vote)
        table.refresh()

    def new_table(self, guest: Guest, command: c.NewTable) -> None:
        title = text.clean(command.title, text.MAX_TITLE)
        require(not (title and people.has_flag(self._store, guest.player.id, Flag.MUTED)), Code.MUTED)
        name = text.slug(title) or self._tables.unused_name()
        state = TableState(
            name,
            title or name,
            named_after=guest.player.id if text.has_name(title, guest.player.name) else None,
            code=codes.new_code() if command.private else None,
        )
        self._create_and_join(guest, seating.add(state, handlers.new_seat_for(self._store, guest)))

    def quick_game(self, guest: Guest, command: c.QuickGame) -> None:
        name = self._tables.unused_name()
        state = TableState(name, name, TableOptions(sprint=command.sprint))
        state = seating.add(state, replace(handlers.new_seat_for(self._store, guest), ready=True))
        for _ in range(_BOTS_IN_A_QUICK_GAME):
            state = seating.add(state, seating.bot_seat(state, command.level))
        self._create_and_join(guest, state)

    def _create_and_join(self, guest: Guest, state: TableState) -> None:
        """Store a new table that this guest owns, and take them to it."""
        allowance = self._new_table_allowances[guest.peer.address]
        require(allowance.tokens >= 1, Code.TOO_FAST)
        with transaction_or_refuse(self._store):
            deck = self._services.own_deck() if self._services.deck_by_default else None
            self._store.save_player(guest.player)
            self._tables.add(replace(state, owner=guest.player.id, deck=deck))
        allowance.take()
        self._go_to(guest, FoundTable(state.name), watch=False)

    def _go_to(self, guest: Guest, found: FoundTable, *, watch: bool) -> None:
        table = self._tables.find(found.table)
        if table is None:
            raise Refusal(Code.NO_SUCH_TABLE)
        state = table.state
        if table is not guest.table and guest.player.id not in state.players:
            self._check_entry(guest, table, found.codes)
            has_room = state.stage is not Stage.PLAYING and len(state.seats) < MAX_SEATS
            if has_room and not watch and not state.policy.has_fixed_seats:
                state = seating.add(seating.reopen(state), handlers.new_seat_for(self._store, guest))
            else:
                require(len(table.presence.here - state.players) < limits.MAX_WATCHERS, Code.TABLE_FULL)
        self._places.take_to(guest, table, state)
        self._people.save_if_possible(guest, found.table)

    def _check_entry(self, guest: Guest, table: Table, offered: tuple[str, ...]) -> None:
        require(not table.state.keeps_out(guest.player.id), Code.REMOVED)
        require(offered or not table.state.code, Code.CODE_NEEDED)
        if offered:
            # An invitation to a private table must not lead to a stranger's that has since taken its name.
            pairs = product(map(codes.normal, offered), table.state.valid_codes)
            with self._guesses.of(guest.peer.address, "table code"):
                require(any(secrets.compare_digest(given, valid) for given, valid in pairs), Code.WRONG_CODE)
