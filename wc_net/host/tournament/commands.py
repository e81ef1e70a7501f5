"""Handles the commands about a tournament. Each is answered with a snapshot of how it now stands."""

from msgspec.structs import replace

from wc_net import limits, text
from wc_net.host.guest import Guest
from wc_net.host.people import People
from wc_net.host.place import FollowingTournament
from wc_net.host.places import Places
from wc_net.host.services import Services, transaction_or_refuse
from wc_net.host.table import seating, votes
from wc_net.host.table.table import Table
from wc_net.host.tournament import corrections, dismissing, entries, snapshot, standings
from wc_net.host.tournament.director import Director
from wc_net.host.tournament.tournaments import Tournaments
from wc_net.limits import Buckets
from wc_net.log import log
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, Reason, require, require_now
from wc_net.protocol.tournaments import MIN_ENTRANTS, Dismissal
from wc_net.protocol.values import Stage
from wc_net.storage import people, seasons
from wc_net.storage import tournaments as stored
from wc_net.storage.people import Flag
from wc_net.storage.tournament_state import Entrant, RoundTable, TournamentState

# A name leaves room for a number after it.
_LONGEST_STEM = text.MAX_TITLE - 6


class TournamentCommands:
    """Handles the commands of a tournament's organiser, entrants and followers."""

    def __init__(self, services: Services, tournaments: Tournaments, connected: People, places: Places) -> None:
        self._services = services
        self._store = services.store
        self._tournaments = tournaments
        self._people = connected
        self._places = places
        self._new_tournament_allowances = Buckets(
            services.clock, limits.TOURNAMENTS_AT_ONCE, limits.TOURNAMENTS_PER_SECOND
        )

    def create(self, guest: Guest, command: c.NewTournament) -> None:
        """Make a tournament with the guest as its organiser, and have them follow it."""
        player = guest.player
        title = text.clean(command.title, text.MAX_TITLE)
        require(not (title and people.has_flag(self._store, player.id, Flag.MUTED)), Code.MUTED)
        own = sum(each.state.organiser == player.id for each in self._tournaments.open)
        require(own < limits.MAX_TOURNAMENTS_EACH, Code.TOO_MANY_TOURNAMENTS)
        require(len(self._tournaments.open) < limits.MAX_TOURNAMENTS, Code.TOO_MANY_TOURNAMENTS)
        allowance = self._new_tournament_allowances[guest.peer.address]
        require(allowance.tokens >= 1, Code.TOO_FAST)
        name = self._unused_name(text.slug(title) or "cup")
        named_after = player.id if text.has_name(title, player.name) else None
        state = TournamentState(name, title or name, player.id, command.rounds, named_after=named_after)
        with transaction_or_refuse(self._store):
            self._store.save_player(player)
            standings.save(self._store, entries.configure(self._services, state, command), None)
        allowance.take()
        log.info("%r has made tournament %r", player.name, name)
        self._follow(guest, self._tournaments.find(name))

    def _unused_name(self, stem: str) -> str:
        """Return `stem` as a tournament's name, with a number after it if that name is taken."""
        taken = {each.name for each in stored.headings(self._store)}
        name = stem
        number = 1
        while name in taken:
            number += 1
            name = text.slug(f"{stem[:_LONGEST_STEM]} {number}")
        return name

    def follow(self, guest: Guest, command: c.Follow) -> None:
        """Have the guest follow the named tournament, without entering it."""
        self._follow(guest, self._tournaments.find(command.tournament))

    def _follow(self, guest: Guest, director: Director) -> None:
        """Move a guest to following a tournament, and send them its snapshot."""
        self._places.move(guest, FollowingTournament(director.state.name))
        self._tournaments.send_snapshot(director, guest)

    def enter(self, guest: Guest, command: c.Enter) -> None:
        """Enter the guest in a tournament if they are not in it, and take them to their game if it is not over."""
        director = self._tournaments.find(command.tournament)
        player = guest.player
        if not director.state.has_entered(player.id):
            state = entries.enter(director.state, Entrant(player.id))
            with transaction_or_refuse(self._store):
                self._store.save_player(player)
                self._withdraw_from_others(player.id, director)
                director.save(state)
            # With no game to finish, they are ready for the next.
            director.set_ready(player.id, state.stage is Stage.PLAYING)
        table = None if director.state.stage is Stage.FINISHED else director.table_of(player.id)
        # A program goes to a finished table too, since its update there is what offers it `ready`.
        if table and (guest.program or table.state.stage is not Stage.FINISHED):
            self._places.take_to(guest, table)
            self._tournaments.send_snapshot(director, guest)
        else:
            self._follow(guest, director)

    def _withdraw_from_others(self, player: str, director: Director) -> None:
        """Withdraw a player from any other tournament. That is refused if it has started."""
        for other in self._tournaments.entered_by(player):
            if other is not director:
                require(other.state.stage is Stage.WAITING, Code.ENTERED_ELSEWHERE)
                other.save(entries.withdraw(other.state, [player]))

    def withdraw(self, guest: Guest, command: c.Withdraw) -> None:
        """Withdraw the guest from a tournament, and give any seat of theirs to a bot. They go on following it."""
        director = self._find_director(guest, command.tournament)
        player = guest.player.id
        require_now(director.state.stage is not Stage.FINISHED, Reason.OVER)
        require_now(director.state.has_entered(player), Reason.NOT_ENTERED)
        table = director.table_of(player)
        with transaction_or_refuse(self._store):
            director.save(entries.withdraw(director.state, [player]))
            if table:
                table.change(seating.unseat(table.state, player))
        self._follow(guest, director)

    def set_ready(self, guest: Guest, command: c.Ready) -> None:
        """Note whether an entrant is ready for the next round."""
        director = self._find_director(guest)
        player = guest.player.id
        require_now(director.state.stage is not Stage.WAITING, Reason.NOT_STARTED)
        require_now(director.state.stage is not Stage.FINISHED, Reason.OVER)
        require_now(director.state.has_entered(player), Reason.NOT_ENTERED)
        table = director.table_of(player)
        require_now(not (table and table.state.stage is Stage.PLAYING), Reason.GAME_RUNNING)
        director.set_ready(player, command.ready)
        self._tournaments.send_snapshot(director, guest)

    def answer(self, table: Table, guest: Guest, command: c.Answer) -> None:
        """Answer a vote at one of a tournament's tables. If a seat passes to a newcomer, its entry goes with it."""
        transfer = votes.pending_transfer(table, guest, command)
        if transfer is None:
            votes.answer(table, guest, command)
            return
        director = self._find_director(guest)
        with transaction_or_refuse(self._store):
            votes.answer(table, guest, command)
            self._withdraw_from_others(transfer.new, director)
            director.save(entries.merge(director.state, transfer.old, transfer.new))

    def start(self, guest: Guest, command: c.StartTournament) -> None:
        """Start a tournament by drawing its first round."""
        director = self._find_director(guest, command.tournament)
        require_now(director.state.stage is Stage.WAITING, Reason.STARTED)
        require(snapshot.may_start(self._store, director, guest.player.id), Code.NOT_ORGANISER)
        require_now(not director.state.is_held, Reason.HELD)
        require(len(director.state.active) >= MIN_ENTRANTS, Code.TOO_FEW)
        director.draw()
        self._tournaments.send_snapshot(director, guest)

    def end(self, guest: Guest, command: c.EndTournament) -> None:
        """End a running tournament, or delete one that has not begun. An operator can also delete one that is over."""
        director = self._find_managed_director(guest, command.tournament)
        state = director.state
        if state.stage is Stage.FINISHED:
            require(people.has_flag(self._store, guest.player.id, Flag.OPERATOR), Code.NOT_OPERATOR)
        if state.stage is Stage.PLAYING:
            director.end()
            self._tournaments.send_snapshot(director, guest)
        else:
            self._tournaments.delete(director, guest)
        log.info("%r has ended tournament %r", guest.player.name, state.name)

    def add_bot(self, guest: Guest, command: c.AddBot) -> None:
        """Enter a bot in the tournament that the guest manages."""
        director = self._find_managed_director(guest)
        names = standings.names(self._store, director.state)
        director.save(entries.add_bot(director.state, command.level, names.values()))
        self._tournaments.send_snapshot(director, guest)

    def remove(self, guest: Guest, command: c.Remove) -> None:
        """Remove the named entrant from a tournament that has not started."""
        director = self._find_managed_director(guest)
        # Once it has begun, an organiser who plays could otherwise remove a rival.
        require_now(director.state.stage is Stage.WAITING, Reason.STARTED)
        named = [who for who, name in standings.names(self._store, director.state).items() if name == command.name]
        require(named, Code.NO_SUCH_PERSON)
        with transaction_or_refuse(self._store):
            others = set(named) - {guest.player.id}
            dismissing.dismiss(self._store, self._people, director.state, others, Dismissal.REMOVED)
            director.save(entries.withdraw(director.state, named))
        self._tournaments.send_snapshot(director, guest)

    def configure(self, guest: Guest, command: c.Configure) -> None:
        """Change a tournament's rounds, or before it starts any of its options."""
        director = self._find_managed_director(guest)
        with transaction_or_refuse(self._store):
            director.save(entries.configure(self._services, director.state, command))
        self._tournaments.send_snapshot(director, guest)

    def hold(self, guest: Guest, command: c.Hold) -> None:
        """Keep a tournament's next round from being drawn, or release it."""
        director = self._find_managed_director(guest, command.tournament)
        require_now(director.state.stage is not Stage.FINISHED, Reason.OVER)
        director.save(replace(director.state, is_held=command.on))
        log.info(
            "%r has %s tournament %r", guest.player.name, "held" if command.on else "released", director.state.name
        )
        self._tournaments.send_snapshot(director, guest)

    def strike(self, guest: Guest, command: c.Strike) -> None:
        """Strike out one table's result. If its game is running, that ends with no result."""
        director = self._find_managed_director(guest, command.tournament)
        state, position = self._begin_correction(guest, director, command)
        director.save(corrections.strike(state, position), is_a_correction=True)
        self._report_correction(guest, director, position, "struck out")

    def await_cardboard(self, guest: Guest, command: c.Cardboard) -> None:
        """End a table's game here, and have its round wait for the result from cardboard."""
        director = self._find_managed_director(guest, command.tournament)
        state, position = self._begin_correction(guest, director, command)
        director.save(corrections.await_cardboard(state, position))
        self._report_correction(guest, director, position, "moved to cardboard")

    def score_cardboard(self, guest: Guest, command: c.Cardboard) -> None:
        """Score a table that played on cardboard."""
        director = self._find_managed_director(guest, command.tournament)
        state, position = self._begin_correction(guest, director, command)
        names = standings.names(self._store, state)
        ids = {text.folded(names[each.id]): each.id for each in state.entrants if not each.level}
        require(all(text.folded(name) in ids for name in command.money), Code.NO_SUCH_PERSON)
        money = {ids[text.folded(name)]: amount for name, amount in command.money.items()}
        require(len(money) == len(command.money), Code.BAD_MESSAGE)
        season = self._season_of(corrections.table_at(state, position))
        director.save(corrections.score_cardboard(state, position, money, season), is_a_correction=True)
        self._report_correction(guest, director, position, f"played on cardboard: {command.money!r}")

    def _begin_correction(
        self, guest: Guest, director: Director, command: c.Strike | c.Cardboard
    ) -> tuple[TournamentState, corrections.Position]:
        """Return the state to correct, and the table's position. Only an operator may change an earlier season."""
        position = corrections.find(director.state, command.round, command.number)
        table = corrections.table_at(director.state, position)
        if self._season_of(table) != seasons.count(self._store):
            require(people.has_flag(self._store, guest.player.id, Flag.OPERATOR), Code.NOT_OPERATOR)
        return corrections.with_game(director.state, position, director.game_at(table)), position

    def _season_of(self, table: RoundTable) -> int:
        """Return the season in which a drawn table's result counts. For one with no result, that is the present one."""
        of_game = seasons.of_game(self._store, table.game) if table.game else None
        return table.season or of_game or seasons.count(self._store)

    def _report_correction(self, guest: Guest, director: Director, position: corrections.Position, done: str) -> None:
        """Log a change to a table's result, and send its maker the tournament as it now stands."""
        log.info(
            "tournament %r, round %d, table %d: %s, by %r", director.state.name, *position, done, guest.player.name
        )
        self._tournaments.send_snapshot(director, guest)

    def _find_director(self, guest: Guest, name: str = "") -> Director:
        """Return the director of the named tournament, or else of the one that the guest follows or has entered."""
        return self._tournaments.find(name or guest.tournament or self._tournaments.of_player(guest.player.id) or "")

    def _find_managed_director(self, guest: Guest, name: str = "") -> Director:
        """Return what `_find_director` does, but raise Refusal unless the guest is its organiser or an operator."""
        director = self._find_director(guest, name)
        require(snapshot.may_manage(self._store, director, guest.player.id), Code.NOT_ORGANISER)
        return director
