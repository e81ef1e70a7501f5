"""Keeps the lobby's list of tables and tournaments up to date, and carries the lobby's chat."""

from typing import NamedTuple

from msgspec.structs import replace

from wc_core.components import MAX_SEATS
from wc_net.clock import Timer
from wc_net.host import chat, gathering
from wc_net.host.guest import Guest
from wc_net.host.place import AtTable, FollowingTournament, InLobby, Place
from wc_net.host.places import Places
from wc_net.host.registry import TableChange, Tables
from wc_net.host.services import Services
from wc_net.host.table import updates
from wc_net.host.table.table import Table
from wc_net.host.tournament.tournaments import Tournaments
from wc_net.protocol import commands as c
from wc_net.protocol.messages import Listing, Lobby, Stage
from wc_net.protocol.tournaments import TournamentListing
from wc_net.storage import endings, people, tables
from wc_net.storage.people import Flag
from wc_net.storage.table_state import TableState

_MAX_LISTED = 60
_MAX_LISTED_FROM_STORAGE = 20
_SEND_DELAY_SECONDS = 0.25


class _ListedTable(NamedTuple):
    """The facts about a table that affect anyone's lobby. The lists are sent again when they change."""

    listing: Listing
    is_for_everyone: bool
    """If not, only its own players are shown it."""
    is_open: bool
    """Whether it takes guests who want to play with the others."""
    awaited: str | None
    """The absent player whose turn it is."""


class _Shared(NamedTuple):
    """The part of the lobby that is the same for every guest."""

    tables: list[Listing]
    open_tables: list[Table]
    tournaments: tuple[TournamentListing, ...]


class LobbyFeed:
    """Sends the list of tables and tournaments to guests in the lobby, and to TVs, whenever it changes."""

    def __init__(self, services: Services, all_tables: Tables, places: Places, tournaments: Tournaments) -> None:
        self._store = services.store
        self._tables = all_tables
        self._tournaments = tournaments
        self._listings: dict[str, _ListedTable] = {}
        """What the lobby shows of each table that is in memory."""
        self._subscribers: dict[Guest, Lobby | None] = {}
        """The guests who are sent the list, each with the last one that they were sent."""
        self._timer: Timer | None = None
        all_tables.changed.add(self._handle_table_change)
        places.moved.add(self._handle_move)
        tournaments.changed.add(self._send_soon)

    def stop(self) -> None:
        """Drop every subscriber, and cancel any list that is about to be sent."""
        self._subscribers.clear()
        if self._timer:
            self._timer.cancel()

    def say(self, guest: Guest, command: c.Say | c.React) -> None:
        """Send a chat message or a reaction to everyone in the lobby."""
        audience = [subscriber for subscriber in self._subscribers if not subscriber.tv]
        chat.say(self._store, chat.LOBBY, guest, guest.player.name, command, audience)

    def listings_for(self, player: str) -> list[Listing]:
        """Return a listing of each table at which a player has a seat, the one visited last first."""
        states = filter(None, map(self._tables.state_of, tables.of_player(self._store, player)))
        return [replace(self._listing(state), mine=True, your_turn=state.awaited == player) for state in states]

    def table_to_gather_at(self, player: str) -> str | None:
        """Return the name of the table for a player who wants to play with the others, or None if there is none."""
        return gathering.choose(player, self.listings_for(player), gathering.open_tables(self._tables.loaded.values()))

    def table_to_return_to(self, player: str) -> str | None:
        """Return the name of the table that a player visited last, leaving out those whose end they have seen."""
        unseen = {ending.table for ending in endings.of_player(self._store, player)}
        for listing in self.listings_for(player):
            if listing.stage is not Stage.FINISHED or listing.name in unseen:
                return listing.name
        return None

    def all_listings(self, limit: int) -> tuple[Listing, ...]:
        """Return listings of the most recently used tables, for an operator.

        Private ones are included, without codes.
        """
        states = filter(None, map(self._tables.state_of, tables.latest(self._store, limit)))
        return tuple(map(self._listing, states))

    def _handle_move(self, guest: Guest, _before: Place) -> None:
        """Subscribe or unsubscribe a guest who has moved. One who enters the lobby is sent its list and its chat."""
        place = guest.place
        # A TV stays subscribed wherever it goes, so that it can switch to another table.
        if isinstance(place, InLobby) or (guest.tv and isinstance(place, FollowingTournament)):
            self._subscribers[guest] = None
            self._send(guest, self._shared())
        elif not (guest.tv and isinstance(place, AtTable)):
            self._subscribers.pop(guest, None)
        if isinstance(place, InLobby):
            chat.send_recent(self._store, chat.LOBBY, guest)

    def _handle_table_change(self, change: TableChange) -> None:
        """Update a table's listing, and schedule the lists to be sent if it has changed."""
        name = change.name
        table = change.table
        if table is None or table.is_closed:
            self._listings.pop(name, None)
            self._send_soon()
            return
        state = table.state
        here = table.presence.here
        absent_awaited = None if state.awaited in here else state.awaited
        listed = _ListedTable(
            updates.listing(state, here), _is_for_everyone(state, here), gathering.is_open(table), absent_awaited
        )
        if listed != self._listings.get(name):
            self._listings[name] = listed
            self._send_soon()

    def _send_soon(self) -> None:
        """Schedule the lists to be sent after a short delay, so that a burst of changes makes one message."""
        if self._subscribers and not self._timer:
            self._timer = self._store.clock.after(_SEND_DELAY_SECONDS, self._send_to_all)

    def _send_to_all(self) -> None:
        """Send every subscriber their list, if it has changed."""
        self._timer = None
        shared = self._shared()
        for guest in list(self._subscribers):
            self._send(guest, shared)

    def _shared(self) -> _Shared:
        """Work out the part of the lobby that every guest gets."""
        open_tables = gathering.open_tables(self._tables.loaded.values())
        return _Shared(self._public_listings(), open_tables, self._tournaments.listings())

    def _public_listings(self) -> list[Listing]:
        """Return listings of the public tables that are in memory or were left unfinished this evening."""
        listings = [each.listing for each in self._listings.values() if each.is_for_everyone]
        for name in tables.unfinished_this_evening(self._store, _MAX_LISTED_FROM_STORAGE):
            state = None if name in self._listings else self._tables.state_of(name)
            if state and _is_for_everyone(state, set()):
                listings.append(updates.listing(state, set()))
        return sorted(listings, key=_easiest_to_join_first)[:_MAX_LISTED]

    def _listing(self, state: TableState) -> Listing:
        """Return a table's listing. If the table is not in memory, nobody is at it."""
        table = self._tables.loaded.get(state.name)
        return updates.listing(state, table.presence.here if table else set())

    def _send(self, guest: Guest, shared: _Shared) -> None:
        """Send a subscriber their own tables followed by the public ones, unless that is what they were last sent."""
        mine = {listing.name: listing for listing in self.listings_for(guest.player.id)}
        listings = (*mine.values(), *(listing for listing in shared.tables if listing.name not in mine))
        is_operator = people.has_flag(self._store, guest.player.id, Flag.OPERATOR)
        gather_at = gathering.choose(guest.player.id, mine.values(), shared.open_tables)
        lobby = Lobby(listings, is_operator, shared.tournaments, gather_at)
        if guest in self._subscribers and lobby != self._subscribers[guest]:
            self._subscribers[guest] = lobby
            guest.send(lobby)


def _is_for_everyone(state: TableState, here: set[str]) -> bool:
    """Return whether every guest is shown a table. A game whose only person has left it is theirs alone."""
    is_abandoned_solo_game = state.game is not None and len(state.players) == 1 and not here & state.players
    return state.is_public and not is_abandoned_solo_game


def _easiest_to_join_first(listing: Listing) -> tuple[bool, bool, bool]:
    """Return a sort key that prefers tables with people present, then with no game running, then with a free seat."""
    is_full = len(listing.players) + listing.bots == MAX_SEATS
    return not listing.present, listing.stage is Stage.PLAYING, is_full
