"""Handles the commands that take a guest to a table, or to the lobby."""

import secrets
from itertools import product

from msgspec.structs import replace

from wc_core.components import MAX_SEATS
from wc_net import codes, limits, text
from wc_net.admission import CodeGuesses
from wc_net.host import gathering, options
from wc_net.host.daily import DailyRaces
from wc_net.host.finding import FoundTable, TableFinder
from wc_net.host.guest import Guest
from wc_net.host.lobby import LobbyFeed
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
from wc_net.protocol.errors import Code, Reason, Refusal, require
from wc_net.protocol.messages import Stage, TableMade, TournamentFound
from wc_net.protocol.options import TableOptions
from wc_net.storage import people, tournaments
from wc_net.storage.people import Flag
from wc_net.storage.table_state import Gathering, TableState


class Joining:
    """Takes guests to the lobby and to tables, and makes new tables for them."""

    def __init__(
        self,
        services: Services,
        all_tables: Tables,
        connected: People,
        places: Places,
        guesses: CodeGuesses,
        finder: TableFinder,
        lobby: LobbyFeed,
        daily_races: DailyRaces,
    ) -> None:
        self._services = services
        self._store = services.store
        self._tables = all_tables
        self._people = connected
        self._places = places
        self._guesses = guesses
        self._finder = finder
        self._lobby = lobby
        self._daily_races = daily_races
        self._new_table_allowances = Buckets(
            services.clock, services.limits.guests_per_address, limits.NEW_TABLES_PER_SECOND
        )

    def browse(self, guest: Guest, command: c.Browse) -> None:
        """Take the guest to the lobby, first giving up their seat if they ask to."""
        if guest.table and command.give_up:
            guest.table.change(seating.unseat(guest.table.state, guest.player.id))
        self._places.move(guest, InLobby())

    def join(self, guest: Guest, command: c.Join) -> None:
        """Take the guest to the table that they named.

        If there is none, tell them of a tournament of that name, or else make the table.
        """
        invitation = read_invitation(command.table)
        watch = command.watch or invitation.is_to_watch
        may_make = command.may_make and not watch and invitation.verb == "join"
        found = None if invitation.verb == "tournament" else self._finder.find(guest, invitation, command.code)
        if found:
            self._go_to(guest, found, watch=watch)
            return
        name = text.slug(invitation.words)
        tournament = tournaments.find(self._store, name) if isinstance(command, c.Find) else None
        # A tournament that is over does not keep a table from having its name.
        if tournament and not (may_make and tournament.stage is Stage.FINISHED):
            guest.send(TournamentFound(name, watch))
            return
        require(invitation.verb != "tournament", Code.NO_SUCH_TOURNAMENT)
        require(name and may_make, Code.NO_SUCH_TABLE)
        self.new_table(guest, c.NewTable(invitation.words))
        guest.send(TableMade(text.clean(invitation.words, text.MAX_TITLE)))

    def claim(self, guest: Guest, _command: c.Claim) -> None:
        """Start a vote on giving the guest the seat of the absent player whose name they gave.

        The guest is taken to that table as a watcher. A private table still needs its code.
        """
        if guest.namesake is None:
            raise Refusal(Code.NO_SUCH_SEAT)
        their_tables = self._tables.of_player(guest.namesake)
        their_tables = [table for table in their_tables if not (table.state.is_over or table.state.daily)]
        if not their_tables:
            is_an_entrant = tournaments.entered_by(self._store, guest.namesake)
            raise Refusal(Code.NO_SUCH_SEAT, Reason.BETWEEN_ROUNDS if is_an_entrant else None)
        if guest.table and guest.table in their_tables:
            table = guest.table
        else:
            with_voters = (table for table in their_tables if table.presence.here & table.state.players)
            table = next(with_voters, their_tables[0])
        vote = votes.seat_vote(table, guest, table.state.seats_of(guest.namesake)[0])
        if table is not guest.table:
            self._go_to(guest, FoundTable(table.state.name), watch=True)
        table.presence.open_vote(vote)
        table.refresh()

    def new_table(self, guest: Guest, command: c.NewTable) -> None:
        """Make a table with the title that the guest gave, and seat them at it as its owner."""
        title = text.clean(command.title, text.MAX_TITLE)
        require(not (title and people.has_flag(self._store, guest.player.id, Flag.MUTED)), Code.MUTED)
        name = text.slug(title) or self._tables.unused_name()
        state = TableState(
            name,
            title or name,
            TableOptions(sprint=command.sprint, variants=command.variants),
            named_after=guest.player.id if text.has_name(title, guest.player.name) else None,
            code=codes.new_code() if command.private else None,
        )
        self._create_and_join(guest, seating.add(state, handlers.new_seat_for(self._store, guest)))

    def gather(self, guest: Guest, command: c.Gather) -> None:
        """Take the guest to where the others are waiting, or else open a table that starts by itself."""
        if name := self._lobby.table_to_gather_at(guest.player.id):
            self._go_to(guest, FoundTable(name), watch=False)
            return
        free_titles = (title for title in gathering.RACECOURSES if self._tables.is_free(text.slug(title)))
        title = next(free_titles, None) or self._tables.unused_name()
        state = TableState(text.slug(title), title, gathering=Gathering(command.level))
        self._create_and_join(guest, seating.add(state, handlers.new_seat_for(self._store, guest)))

    def quick_game(self, guest: Guest, command: c.QuickGame) -> None:
        """Make a table with the guest and three bots, whose game starts at once."""
        name = self._tables.unused_name()
        state = TableState(name, name, TableOptions(sprint=command.sprint, variants=command.variants))
        state = seating.add(state, replace(handlers.new_seat_for(self._store, guest), ready=True))
        self._create_and_join(guest, seating.fill_with_bots(state, command.level))

    def daily_race(self, guest: Guest, _command: c.Daily) -> None:
        """Take the guest back to their try at today's race, or else start one."""
        if running := self._daily_races.running_try(guest.player.id, self._daily_races.today):
            self._go_to(guest, FoundTable(running.name), watch=False)
        else:
            seat = handlers.new_seat_for(self._store, guest)
            self._create_and_join(guest, self._daily_races.new_table(self._tables.unused_name(), seat))
            self._daily_races.free_old_seats(guest)

    def _create_and_join(self, guest: Guest, state: TableState) -> None:
        """Store a new table that this guest owns, and take them to it."""
        allowance = self._new_table_allowances[guest.peer.address]
        require(allowance.tokens >= 1, Code.TOO_FAST)
        with transaction_or_refuse(self._store):
            state = options.apply(self._services, state, {}, deck=self._services.deck_by_default and not state.daily)
            self._store.save_player(guest.player)
            self._tables.add(replace(state, owner=guest.player.id))
        allowance.take()
        self._go_to(guest, FoundTable(state.name), watch=False)

    def _go_to(self, guest: Guest, found: FoundTable, *, watch: bool) -> None:
        """Take a guest to a table, and seat them if there is room and they did not ask only to watch."""
        table = self._tables.find(found.table)
        if table is None:
            raise Refusal(Code.NO_SUCH_TABLE)
        state = table.state
        if table is not guest.table and guest.player.id not in state.players:
            self._check_entry(guest, table, found.codes)
            if _has_room(state) and not watch:
                add = seating.add_or_replace_a_bot if state.gathering else seating.add
                state = add(seating.reopen(state), handlers.new_seat_for(self._store, guest))
            else:
                require(len(table.presence.here - state.players) < limits.MAX_WATCHERS, Code.TABLE_FULL)
        wants_a_seat = not (watch or guest.tv or state.policy.has_fixed_seats or state.daily)
        self._places.take_to(guest, table, state, wants_a_seat=wants_a_seat)
        self._people.save_if_possible(guest, found.table)

    def _check_entry(self, guest: Guest, table: Table, offered: tuple[str, ...]) -> None:
        """Raise Refusal if the guest was removed from this table, may not see it yet, or lacks its code."""
        require(not table.state.keeps_out(guest.player.id), Code.REMOVED)
        self._daily_races.require_may_see(guest.player.id, table.state.daily.day if table.state.daily else None)
        require(offered or not table.state.code, Code.CODE_NEEDED)
        if offered:
            # An invitation to a private table must not lead to a stranger's that has since taken its name.
            pairs = product(map(codes.normalise, offered), table.state.valid_codes)
            with self._guesses.attempt(guest.peer.address, "table code"):
                require(any(secrets.compare_digest(given, valid) for given, valid in pairs), Code.WRONG_CODE)


def _has_room(state: TableState) -> bool:
    """Return whether a table can seat one more person now. At one that starts by itself, a bot makes way for them."""
    if state.stage is Stage.PLAYING or state.policy.has_fixed_seats or state.daily:
        return False
    taken = [seat for seat in state.seats if seat.player or not state.gathering]
    return len(taken) < MAX_SEATS
