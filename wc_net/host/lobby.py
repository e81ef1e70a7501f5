"""Keeps the lobby's list of tables and tournaments up to date, and carries the lobby's chat."""

from typing import NamedTuple

from msgspec.structs import replace

from wc_core.components import MAX_SEATS
from wc_net.clock import Timer
from wc_net.host import chat
from wc_net.host.guest import Guest
from wc_net.host.place import AtTable, FollowingTournament, InLobby, Place
from wc_net.host.places import Places
from wc_net.host.registry import TableChange, Tables
from wc_net.host.services import Services
from wc_net.host.table import updates
from wc_net.host.tournament.tournaments import Tournaments
from wc_net.protocol import commands as c
from wc_net.protocol.messages import Listing, Lobby, Stage
from wc_net.protocol.tournaments import TournamentListing
from wc_net.storage import people, tables
from wc_net.storage.people import Flag
from wc_net.storage.table_state import TableState

_MAX_LISTED = 60
_MAX_LISTED_FROM_STORAGE = 20
_SEND_DELAY_SECONDS = 0.25


class _ListedTable(NamedTuple):
    """The facts about a table that affect anyone's lobby. The lists are sent again when they change."""

    listing: Listing
    is_public: bool
    """If not, only its own players are shown it."""
    awaited: str | None
    """The absent player whose turn it is."""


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
            self._send(guest, self._public_listings(), self._tournaments.listings())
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
        listed = _ListedTable(updates.listing(state, here), state.is_public, absent_awaited)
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
        public = self._public_listings()
        tournaments = self._tournaments.listings()
        for guest in list(self._subscribers):
            self._send(guest, public, tournaments)

    def _public_listings(self) -> list[Listing]:
        """Return listings of the public tables that are in memory or were left unfinished this evening."""
        listings = [each.listing for each in self._listings.values() if each.is_public]
        for name in tables.unfinished_this_evening(self._store, _MAX_LISTED_FROM_STORAGE):
            state = None if name in self._listings else self._tables.state_of(name)
            if state and state.is_public:
                listings.append(updates.listing(state, set()))
        return sorted(listings, key=_easiest_to_join_first)[:_MAX_LISTED]

    def _listing(self, state: TableState) -> Listing:
        """Return a table's listing. If the table is not in memory, nobody is at it."""
        table = self._tables.loaded.get(state.name)
        return updates.listing(state, table.presence.here if table else set())

    def _send(self, guest: Guest, public: list[Listing], tournaments: tuple[TournamentListing, ...]) -> None:
        """Send a subscriber their own tables followed by the public ones, unless that is what they were last sent."""
        mine = {listing.name: listing for listing in self.listings_for(guest.player.id)}
        listings = (*mine.values(), *(listing for listing in public if listing.name not in mine))
        lobby = Lobby(listings, people.has_flag(self._store, guest.player.id, Flag.OPERATOR), tournaments)
        if guest in self._subscribers and lobby != self._subscribers[guest]:
            self._subscribers[guest] = lobby
            guest.send(lobby)


def _easiest_to_join_first(listing: Listing) -> tuple[bool, bool, bool]:
    """Return a sort key that prefers tables with people present, then with no game running, then with a free seat."""
    is_full = len(listing.players) + listing.bots == MAX_SEATS
    return not listing.present, listing.stage is Stage.PLAYING, is_full
