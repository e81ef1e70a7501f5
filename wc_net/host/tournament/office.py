"""A host's tournaments: finding them, and obeying commands about them."""

from contextlib import suppress

from wc_net import limits, text
from wc_net.host.guest import Guest
from wc_net.host.identity import People
from wc_net.host.joining import Joining
from wc_net.host.registry import Tables
from wc_net.host.services import Services, saved
from wc_net.host.table.table import Table
from wc_net.host.tournament import bulletin, entries, standings
from wc_net.host.tournament.bulletin import Crier
from wc_net.host.tournament.director import Director
from wc_net.limits import Buckets
from wc_net.log import log
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, Reason, Refusal, require
from wc_net.protocol.tournaments import MIN_ENTRANTS, TournamentListing
from wc_net.protocol.values import Stage
from wc_net.storage import people, tournaments
from wc_net.storage.people import Flag
from wc_net.storage.rows import Entrant, TournamentState
from wc_net.storage.store import Unreadable

_FORSAKEN_AFTER = 14 * 24 * 3600
_LISTED_WHEN_OVER = 3


class Office:
    def __init__(self, services: Services, tables: Tables, here: People, joining: Joining) -> None:
        self._services, self._store = services, services.store
        self._tables, self._people, self._joining = tables, here, joining
        self._directors: dict[str, Director] = {}
        self._crier = Crier(services.store, here, tables.awake)
        self._made = Buckets(services.clock, limits.TOURNAMENTS_AT_ONCE, limits.TOURNAMENTS_PER_SECOND)
        tables.on_fixture_change, tables.listing.tournaments = self._table_changed, self._listings
        joining.tournament_of = self.of_player
        with suppress(Unreadable):
            for name, (stage, changed) in tournaments.last_changed(self._store).items():
                if stage is not Stage.FINISHED and services.clock.date() - changed < _FORSAKEN_AFTER:
                    with suppress(Refusal, Unreadable):
                        self._find(name)

    def stop(self) -> None:
        self._tables.on_fixture_change = lambda table: None
        while self._directors:
            self._directors.popitem()[1].stop()
        self._crier.stop()

    @property
    def _open(self) -> list[Director]:
        return [each for each in self._directors.values() if each.state.stage is not Stage.FINISHED]

    def of_player(self, player: str) -> str | None:
        entered = (each.state.name for each in self._open if each.state.has_entered(player))
        return next(entered, None) or next((d.state.name for d in self._open if d.state.organiser == player), None)

    def notice(self, guest: Guest) -> None:
        """They have come or gone."""
        for name in {self.of_player(guest.player.id), guest.tournament} & self._directors.keys():
            self._directors[name or ""].look_soon()

    def moved(self, guest: Guest, followed: str | None) -> None:
        """They follow another tournament now, or none."""
        if followed in self._directors:
            self._tables.listing.relist_soon()
        if guest.tournament and guest.table:
            self._crier.tell(self._find(guest.tournament), [guest])

    def reload(self) -> None:
        """After people have been merged, renamed, banned or erased."""
        for director in self._open:
            director.state = tournaments.find(self._store, director.state.name) or director.state
            gone = [each.id for each in director.state.active if not each.level and not self._is_welcome(each.id)]
            director.save(entries.withdraw(director.state, gone))

    def _is_welcome(self, player: str) -> bool:
        return bool(self._store.player(player)) and not people.has_flag(self._store, player, Flag.BANNED)

    def obey(self, guest: Guest, command: c.Command) -> bool:
        """Returns whether the command was for a tournament."""
        player, in_the_hall = guest.player.id, guest.tournament and not guest.table
        match command:
            case c.NewTournament():
                director = self._make(guest, command)
            case c.Follow():
                self._follow(guest, director := self._find(command.tournament))
            case c.Enter():
                self._enter(guest, director := self._find(command.tournament))
            case c.Withdraw():
                director = self._meant(guest, command.tournament)
                require(director.state.has_entered(player) and director in self._open, Code.NOT_NOW)
                director.withdraw(player)
                self._follow(guest, director)
            case c.StartTournament():
                self._start(guest, director := self._meant(guest, command.tournament))
            case c.EndTournament():
                self._end(guest, director := self._meant(guest, command.tournament))
            case c.Ready() if guest.tournament:
                director = self._find(guest.tournament)
                require(director.state.stage is Stage.PLAYING and director.state.has_entered(player), Code.NOT_NOW)
                require(not ((table := director.table_of(player)) and table.state.stage is Stage.PLAYING), Code.NOT_NOW)
                director.set_ready(player, command.ready)
            case c.AddBot() | c.Remove() | c.Configure() if in_the_hall:
                self._manage(guest, director := self._meant(guest, ""), command)
            case _:
                return False
        if director.state.name in self._directors:
            self._crier.tell(director, [guest])
        return True

    def _find(self, typed: str) -> Director:
        name = text.slug(typed)
        if name not in self._directors:
            if (state := tournaments.find(self._store, name)) is None:
                raise Refusal(Code.NO_SUCH_TOURNAMENT)
            self._directors[name] = Director(
                self._services, self._tables, self._people, self._joining, state, self._changed
            )
        return self._directors[name]

    def _meant(self, guest: Guest, name: str) -> Director:
        return self._find(name or guest.tournament or self.of_player(guest.player.id) or "")

    def _make(self, guest: Guest, command: c.NewTournament) -> Director:
        player, title = guest.player, text.clean(command.title, text.MAX_TITLE)
        if guest.tv:
            raise Refusal(Code.NOT_NOW, Reason.TV)
        require(not (title and people.has_flag(self._store, player.id, Flag.MUTED)), Code.MUTED)
        own = sum(each.state.organiser == player.id for each in self._open)
        require(
            own < limits.MAX_TOURNAMENTS_EACH and len(self._open) < limits.MAX_TOURNAMENTS, Code.TOO_MANY_TOURNAMENTS
        )
        require(self._made[guest.peer.address].tokens >= 1, Code.TOO_FAST)
        name = stem = text.slug(title) or "cup"
        taken, number = tournaments.last_changed(self._store), 1
        while name in taken:
            number += 1
            name = text.slug(f"{stem[: text.MAX_TITLE - 6]} {number}")
        state = TournamentState(name, title or name, player.id, command.rounds, entries.USUAL_CLOCK)
        state = entries.configure(self._services, state, command)
        with saved(self._store):
            self._store.save_player(player)
            standings.save(self._store, state)
        self._made[guest.peer.address].take()
        log.info("%r has made tournament %r", player.name, name)
        self._follow(guest, director := self._find(name))
        return director

    def _follow(self, guest: Guest, director: Director) -> None:
        self._joining.step_out(guest, on_purpose=True)
        if guest.tv:
            self._tables.listing.browse(guest)
        guest.tournament = director.state.name
        director.look_soon()

    def _enter(self, guest: Guest, director: Director) -> None:
        player = guest.player
        if guest.tv:
            raise Refusal(Code.NOT_NOW, Reason.TV)
        if not director.state.has_entered(player.id):
            state = entries.enter(director.state, Entrant(player.id))
            others = [each for each in self._open if each.state.has_entered(player.id)]
            require(all(each.state.stage is Stage.WAITING for each in others), Code.ENTERED_ELSEWHERE)
            with saved(self._store):
                self._store.save_player(player)
            director.save(state)
            for other in others:
                other.withdraw(player.id)
            # With no game to finish, they are ready for the next.
            director.set_ready(player.id, state.stage is Stage.PLAYING)
        table = director.table_of(player.id) if director in self._open else None
        if table is None:
            self._follow(guest, director)
        elif table is guest.table:
            table.refresh()
        else:
            self._joining.move(guest, table, table.state)

    def _start(self, guest: Guest, director: Director) -> None:
        require(director.state.stage is Stage.WAITING, Code.NOT_NOW)
        require(bulletin.may_start(self._store, director, guest.player.id), Code.NOT_ORGANISER)
        require(len(director.state.active) >= MIN_ENTRANTS, Code.TOO_FEW)
        director.draw()

    def _end(self, guest: Guest, director: Director) -> None:
        """One that has not begun is forgotten. An operator can also strike out one that is over."""
        state, player = director.state, guest.player
        require(bulletin.may_manage(self._store, director, player.id), Code.NOT_ORGANISER)
        is_operator = people.has_flag(self._store, player.id, Flag.OPERATOR)
        require(state.stage is not Stage.FINISHED or is_operator, Code.NOT_OPERATOR)
        log.info("%r has ended tournament %r", player.name, state.name)
        if state.stage is Stage.PLAYING:
            director.end()
            return
        with saved(self._store):
            tournaments.drop(self._store, state.name)
        self._forget(director)
        for follower in self._followers(state.name):
            self._joining.browse(follower, give_up=False)

    def _manage(self, guest: Guest, director: Director, command: c.AddBot | c.Remove | c.Configure) -> None:
        state = director.state
        require(bulletin.may_manage(self._store, director, guest.player.id), Code.NOT_ORGANISER)
        names = standings.names(self._store, state)
        if isinstance(command, c.Configure):
            director.save(entries.configure(self._services, state, command))
        elif isinstance(command, c.AddBot):
            director.save(entries.add_bot(state, command.level, names.values()))
        else:
            # Once it has begun, an organiser who plays could otherwise remove a rival.
            require(state.stage is Stage.WAITING, Code.NOT_NOW)
            require(named := [who for who, name in names.items() if name == command.name], Code.NO_SUCH_PERSON)
            director.withdraw(named[0])

    def _table_changed(self, table: Table) -> None:
        with suppress(Refusal, Unreadable):
            self._find(table.state.fixture.tournament if table.state.fixture else "").note(table)

    def _followers(self, name: str) -> list[Guest]:
        return [guest for guest in self._people.everyone if guest.tournament == name]

    def _changed(self, director: Director) -> None:
        self._tables.listing.relist_soon()
        self._crier.tell_all(director, self._followers(director.state.name))

    def _forget(self, director: Director) -> None:
        name = director.state.name
        self._directors.pop(name).stop()
        self._tables.listing.relist_soon()

    def _listings(self) -> tuple[TournamentListing, ...]:
        present = [guest.tournament for guest in self._people.everyone if guest.tournament and not guest.tv]
        states = [each.state for each in reversed(self._directors.values())]
        over = [state for state in states if state.stage is Stage.FINISHED and state.name in present]
        return tuple(
            TournamentListing(s.name, s.title, s.stage, len(s.drawn), s.rounds, len(s.active), present.count(s.name))
            for s in (*(each.state for each in self._open), *over[:_LISTED_WHEN_OVER])
        )
