"""Keeps the host's tournaments, and passes on to each director the events that concern it."""

import secrets
from contextlib import suppress
from functools import partial

from wc_net import text
from wc_net.host.guest import Guest
from wc_net.host.listeners import Listeners
from wc_net.host.people import People
from wc_net.host.place import AtTable, FollowingTournament, InLobby, Nowhere, Place, Unidentified, tournament_of
from wc_net.host.places import Places
from wc_net.host.registry import TableChange, Tables
from wc_net.host.services import Services, transaction_or_refuse
from wc_net.host.tournament import dismissing, entries, standings
from wc_net.host.tournament.director import Director
from wc_net.host.tournament.snapshot import StandingsBroadcaster
from wc_net.protocol.errors import Code, Refusal
from wc_net.protocol.tournaments import Dismissal, TournamentListing
from wc_net.protocol.values import Stage
from wc_net.storage import tables, tournaments
from wc_net.storage.store import Unreadable
from wc_net.storage.tournament_state import TournamentState

# An unfinished tournament that has not changed for this long is left in storage until someone asks for it.
_ABANDONED_AFTER_SECONDS = 14 * 24 * 3600
_MAX_FINISHED_LISTED = 3


class Tournaments:
    """All of the host's tournaments. Each has a director, which is made when the tournament is first needed."""

    def __init__(self, services: Services, all_tables: Tables, connected: People, places: Places) -> None:
        self._services = services
        self._store = services.store
        self._tables = all_tables
        self._people = connected
        self._places = places
        self._directors: dict[str, Director] = {}
        self._broadcaster = StandingsBroadcaster(services.store, connected, all_tables.loaded)
        self._is_stopped = False
        self.changed: Listeners[[]] = Listeners()
        all_tables.changed.add(self._handle_table_change)
        places.moved.add(self._handle_move)

    def start(self) -> None:
        """Reconcile each tournament that may have work to do."""
        now = self._services.clock.date()
        with suppress(Unreadable):
            recent = [
                each for each in tournaments.headings(self._store) if now - each.changed < _ABANDONED_AFTER_SECONDS
            ]
            unfinished = [each.name for each in recent if each.stage is not Stage.FINISHED]
            for name in (*unfinished, *tournaments.finished_with_tables(self._store)):
                with suppress(Unreadable):
                    self.find(name).schedule_step()

    def stop(self) -> None:
        """Stop every director, and send no more snapshots."""
        self._is_stopped = True
        while self._directors:
            _name, director = self._directors.popitem()
            director.stop()
        self._broadcaster.stop()

    @property
    def open(self) -> list[Director]:
        """The directors of the loaded tournaments that are not over."""
        return [each for each in self._directors.values() if each.state.stage is not Stage.FINISHED]

    def find(self, typed: str) -> Director:
        """Return the director of the tournament with this name, loading it if need be.

        Raises Refusal if there is none.
        """
        name = text.slug(typed)
        if name not in self._directors:
            state = tournaments.find(self._store, name)
            if state is None:
                raise Refusal(Code.NO_SUCH_TOURNAMENT)
            director = Director(self._services, self._tables, self._people, self._places, state, self._broadcast)
            self._directors[name] = director
        return self._directors[name]

    def entered_by(self, player: str) -> list[Director]:
        """Return the directors of the open tournaments that a player has entered."""
        return [each for each in self.open if each.state.has_entered(player)]

    def of_player(self, player: str) -> str | None:
        """Return the name of an open tournament that a player has entered, or else organises."""
        organised = [each for each in self.open if each.state.organiser == player]
        return next((each.state.name for each in (*self.entered_by(player), *organised)), None)

    def listings(self) -> tuple[TournamentListing, ...]:
        """Return the lobby's rows for the open tournaments, and for a few finished ones that people still follow."""
        present = [guest.tournament for guest in self._people.everyone if guest.tournament and not guest.tv]
        states = [each.state for each in reversed(self._directors.values())]
        over = [state for state in states if state.stage is Stage.FINISHED and state.name in present]
        listed = [each.state for each in self.open] + over[:_MAX_FINISHED_LISTED]
        return tuple(
            TournamentListing(
                state.name,
                state.title,
                state.stage,
                len(state.drawn),
                state.rounds,
                len(state.active),
                present.count(state.name),
                state.is_on_hold,
            )
            for state in listed
        )

    def send_snapshot(self, director: Director, guest: Guest) -> None:
        """Send one guest how a tournament stands now."""
        self._broadcaster.send_now(director, [guest])

    def delete(self, director: Director, deleter: Guest) -> None:
        """Delete a tournament with its tables and titles, send its followers to the lobby, and tell its people."""
        state = director.state
        name = state.name
        to_tell = {guest.player.id for guest in self._followers(name)}
        if state.stage is not Stage.FINISHED:
            to_tell |= {state.organiser, *(each.id for each in state.active)}
        with transaction_or_refuse(self._store):
            dismissing.dismiss(self._store, self._people, state, to_tell - {deleter.player.id}, Dismissal.DELETED)
            self._store.after_commit(partial(self._forget, name, InLobby()))
            for table in tables.in_group(self._store, name):
                self._tables.close(table)
            tournaments.drop(self._store, name)

    def reload(self) -> None:
        """Read each tournament again, after a change to some player. A finished one with no followers is unloaded."""
        for name, director in list(self._directors.items()):
            if director.state.stage is Stage.FINISHED and not self._followers(name):
                self._directors.pop(name).stop()
                if tables.in_group(self._store, name):
                    self.find(name).schedule_step()
            else:
                director.reload()

    def are_in_different_tournaments(self, one: str, other: str) -> bool:
        """Return whether two players are in two different tournaments that have both started."""
        entered = {*self.entered_by(one), *self.entered_by(other)}
        return sum(each.state.stage is Stage.PLAYING for each in entered) > 1

    # The next three methods change only storage. `Accounts` calls them inside a transaction, and then calls `reload`.

    def withdraw_everywhere(self, player: str) -> None:
        """Take a player out of every open tournament. They stop organising those too."""
        organised = [each.state for each in self.open if each.state.organiser == player]
        by_name = {each.name: each for each in (*organised, *self._stored_entered_by(player))}
        for state in by_name.values():
            if state.stage is not Stage.FINISHED:
                without = entries.pass_on_organising(entries.withdraw(state, [player]), player)
                standings.save(self._store, without, state)

    def merge_entries(self, old: str, new: str) -> None:
        """Give one player's entries to another. They stay in one open tournament, which is a running one if any is."""
        entered = [*self.entered_by(new), *self.entered_by(old)]
        running_first = sorted(entered, key=lambda each: each.state.stage is not Stage.PLAYING)
        to_leave = {each.state.name for each in running_first if each is not running_first[0]}
        by_name = {each.name: each for each in (*self._stored_entered_by(old), *self._stored_entered_by(new))}
        for state in by_name.values():
            merged = entries.merge(state, old, new)
            if state.name in to_leave:
                merged = entries.withdraw(merged, [new])
            if merged != state:
                standings.save(self._store, merged, state)

    def remove_name_from_titles(self, player: str) -> None:
        """Give a neutral name to each tournament that is named after this player."""
        for name in tournaments.named_after(self._store, player):
            neutral = f"cup-{secrets.token_hex(4)}"
            tournaments.rename(self._store, name, neutral)
            self._store.after_commit(partial(self._handle_rename, name, neutral))

    def _stored_entered_by(self, player: str) -> list[TournamentState]:
        """Read from storage every readable tournament that a player has entered, including finished ones."""
        found = []
        for name in tournaments.entered_by(self._store, player):
            with suppress(Unreadable):
                found.append(tournaments.find(self._store, name))
        return [state for state in found if state]

    def _handle_rename(self, old: str, new: str) -> None:
        """Load a renamed tournament under its new name, and move its followers there."""
        if old in self._directors:
            self._directors.pop(old).stop()
            self.find(new).schedule_step()
        for guest in self._followers(old):
            if isinstance(guest.place, FollowingTournament):
                self._places.move(guest, FollowingTournament(new))

    def _forget(self, name: str, followers_go_to: Place) -> None:
        """Stop and drop a deleted tournament's director, and move its followers elsewhere."""
        self._directors.pop(name).stop()
        for guest in self._followers(name):
            self._places.move(guest, followers_go_to)
        self.changed.notify()

    def _followers(self, name: str) -> list[Guest]:
        """Return the guests who are following a tournament, or are at one of its tables."""
        return [guest for guest in self._people.everyone if guest.tournament == name]

    def _broadcast(self, director: Director) -> None:
        """Tell the listeners and a tournament's followers that it has changed."""
        self.changed.notify()
        self._broadcaster.send_to_all(director, self._followers(director.state.name))

    def _handle_table_change(self, change: TableChange) -> None:
        """Pass a table's change on to the director of its tournament, if it has one."""
        if change.group is None or self._is_stopped:
            return
        with suppress(Refusal, Unreadable):
            director = self.find(change.group)
            if change.is_gone:
                director.reload()
            elif change.table:
                director.handle_table_change(change.table)

    def _handle_move(self, guest: Guest, before: Place) -> None:
        """Schedule a step of each tournament that a guest's move affects.

        A guest who reaches a table gets a snapshot, and one who was dismissed while they were away is told.
        """
        if not isinstance(guest.place, Unidentified | Nowhere):
            dismissing.send_stored_dismissal(self._store, guest)
        followed = tournament_of(before)
        has_come_or_gone = Unidentified() in (before, guest.place)
        if followed == guest.tournament and not has_come_or_gone:
            return
        for name in (followed, guest.tournament, self.of_player(guest.player.id)):
            if name and name in self._directors:
                self._directors[name].schedule_step()
        if guest.tournament and isinstance(guest.place, AtTable):
            with suppress(Unreadable):
                self.send_snapshot(self.find(guest.tournament), guest)
