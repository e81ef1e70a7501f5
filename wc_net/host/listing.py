"""The live list of tables, for those who are in the lobby."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from msgspec.structs import replace

from wc_core.components import MAX_SEATS
from wc_net.clock import Timer
from wc_net.host.services import Services, Visitor
from wc_net.host.table import updates
from wc_net.host.table.table import Table
from wc_net.protocol.messages import Listing, Lobby, Stage
from wc_net.protocol.tournaments import TournamentListing
from wc_net.storage import people
from wc_net.storage.people import Flag
from wc_net.storage.rows import TableState
from wc_net.storage.store import Unreadable

_LISTED = 60
_LIST_DELAY = 0.25


class TableList:
    def __init__(self, services: Services, awake: Mapping[str, Table]) -> None:
        self._services, self._store, self._awake = services, services.store, awake
        self._listings: dict[str, Listing | None] = {}
        self._awaited: dict[str, str | None] = {}
        self._browsers: dict[Visitor, Lobby | None] = {}
        self._list_timer: Timer | None = None
        self.tournaments: Callable[[], tuple[TournamentListing, ...]] = tuple

    def follow(self, table: Table) -> None:
        listing = None if table.state.code or table.state.fixture else updates.listing(table.state, table.presence.here)
        name, awaited = table.state.name, table.state.awaited
        # The lobby marks a turn only for someone who is in the lobby.
        if self._awaited.get(name) != (awaited := awaited if awaited not in table.presence.here else None):
            self._awaited[name] = awaited
            self.relist_soon()
        if listing != self._listings.get(name):
            self._listings[name] = listing
            self.relist_soon()

    def forget(self, name: str) -> None:
        self._listings.pop(name, None)
        self._awaited.pop(name, None)
        self.relist_soon()

    def stop(self) -> None:
        self._browsers.clear()
        if self._list_timer:
            self._list_timer.cancel()

    def browse(self, visitor: Visitor) -> None:
        self._browsers[visitor] = None
        self._tell(visitor, self._public(), self.tournaments())

    def is_browsing(self, visitor: Visitor) -> bool:
        return visitor in self._browsers

    @property
    def browsers(self) -> list[Visitor]:
        return [visitor for visitor in self._browsers if not visitor.tv]

    def stop_browsing(self, visitor: Visitor) -> None:
        self._browsers.pop(visitor, None)

    def relist_soon(self) -> None:
        if self._browsers and not self._list_timer:
            self._list_timer = self._services.clock.after(_LIST_DELAY, self._relist)

    def _relist(self) -> None:
        self._list_timer = None
        public, tournaments = self._public(), self.tournaments()
        for visitor in list(self._browsers):
            self._tell(visitor, public, tournaments)

    def _state(self, name: str) -> TableState | None:
        with suppress(Unreadable):
            return self._awake[name].state if name in self._awake else self._store.table(name)
        return None

    def _public(self) -> list[Listing]:
        listings = [listing for listing in self._listings.values() if listing]
        for name in self._store.recent_tables(_LISTED // 3):
            if name not in self._listings and (state := self._state(name)) and not (state.code or state.fixture):
                listings.append(updates.listing(state, set()))

        def use(listing: Listing) -> tuple[bool, bool, bool]:
            full = len(listing.players) + listing.bots == MAX_SEATS
            return not listing.present, listing.stage is Stage.PLAYING, full

        return sorted(listings, key=use)[:_LISTED]

    def _listing(self, state: TableState) -> Listing:
        return updates.listing(state, self._awake[state.name].presence.here if state.name in self._awake else set())

    def of_player(self, player: str) -> list[Listing]:
        states = filter(None, map(self._state, self._store.tables_of(player)))
        kept = (state for state in states if not (state.fixture and state.stage is Stage.FINISHED))
        return [replace(self._listing(state), mine=True, your_turn=state.awaited == player) for state in kept]

    def everything(self, limit: int) -> tuple[Listing, ...]:
        """Private tables too, without their codes."""
        return tuple(map(self._listing, filter(None, map(self._state, self._store.all_tables(limit)))))

    def _tell(self, visitor: Visitor, public: list[Listing], tournaments: tuple[TournamentListing, ...]) -> None:
        mine = {listing.name: listing for listing in self.of_player(visitor.player.id)}
        listings = (*mine.values(), *(listing for listing in public if listing.name not in mine))
        lobby = Lobby(listings, people.has_flag(self._store, visitor.player.id, Flag.OPERATOR), tournaments)
        if visitor in self._browsers and lobby != self._browsers[visitor]:
            self._browsers[visitor] = lobby
            visitor.send(lobby)
