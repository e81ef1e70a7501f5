"""The host's tables: making and finding them, putting idle ones to sleep, and the live list."""

import secrets
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from wc_core.components import MAX_SEATS
from wc_core.state import Game
from wc_net import text
from wc_net.clock import Timer
from wc_net.host import updates
from wc_net.host.services import Services, Visitor
from wc_net.host.table import Table
from wc_net.log import log
from wc_net.protocol.errors import Code, Refusal, require
from wc_net.protocol.messages import Listing, Lobby, Stage
from wc_net.storage.rows import TableState
from wc_net.storage.store import Unreadable

SLEEP_AFTER = 60
_LISTED = 60
_LIST_DELAY = 0.25


class Tables:
    """A table is in memory only while it is in use. The database has them all."""

    def __init__(self, services: Services) -> None:
        self._services, self._store = services, services.store
        self.awake: dict[str, Table] = {}
        self._sleep_timers: dict[str, Timer] = {}
        self._listings: dict[str, Listing | None] = {}
        self._browsers: dict[Visitor, Lobby | None] = {}
        self._list_timer: Timer | None = None

    def find(self, name: str) -> Table | None:
        if name in self.awake:
            return self.awake[name]
        try:
            state = self._store.table(name)
            return self._wake(state, self._store.game_at(state)) if state else None
        except Unreadable as error:
            log.error("table %r cannot be read, and was left as it is: %s", name, error)
            raise Refusal(Code.UNREADABLE) from None

    def is_free(self, name: str) -> bool:
        """Whether a new table may have this name. Last week's empty waiting room gives its name up."""
        with suppress(Unreadable):
            return name not in self.awake and (self._store.is_forsaken(name) or not self._store.table(name))
        return False

    def make(self, title: str) -> Table:
        """A new table. It is stored once someone sits at it."""
        title = text.clean(title, text.MAX_TITLE)
        name = text.slug(title)
        require(not name or self.is_free(name), Code.TABLE_EXISTS)
        while not name or not self.is_free(name):
            name = f"table-{secrets.randbelow(90_000) + 10_000}"
        return self._wake(TableState(name, title or name), None)

    def _wake(self, state: TableState, game: Game | None) -> Table:
        if self._sleep_timers and len(self.awake) >= self._services.limits.tables:
            self.put_away(self.awake[next(iter(self._sleep_timers))])
        require(len(self.awake) < self._services.limits.tables, Code.HOST_FULL)
        table = self.awake[state.name] = Table(self._services, state, game, self._changed)
        self._sleep_timers[state.name] = self._services.clock.after(SLEEP_AFTER, partial(self.put_away, table))
        return table

    def put_away(self, table: Table) -> None:
        name = table.state.name
        table.steward.stop()
        if self.awake.get(name) is table:
            del self.awake[name]
            self._listings.pop(name, None)
            if timer := self._sleep_timers.pop(name, None):
                timer.cancel()
            self._relist_soon()

    def stop(self) -> None:
        self._browsers.clear()
        for table in list(self.awake.values()):
            table.visitors.clear()
            self.put_away(table)
        if self._list_timer:
            self._list_timer.cancel()

    def _changed(self, table: Table) -> None:
        name = table.state.name
        if not table.state.players:
            self.put_away(table)
            while table.visitors:
                table.visitors.pop().show_out(Code.TABLE_CLOSED)
            return
        if table.visitors and name in self._sleep_timers:
            self._sleep_timers.pop(name).cancel()
        elif not table.visitors and name not in self._sleep_timers:
            self._sleep_timers[name] = self._services.clock.after(SLEEP_AFTER, partial(self.put_away, table))
        listing = None if table.state.code else updates.listing(table.state, table.present)
        if listing != self._listings.get(name):
            self._listings[name] = listing
            self._relist_soon()

    def browse(self, visitor: Visitor) -> None:
        self._browsers[visitor] = None
        self._tell(visitor, self._public())

    def stop_browsing(self, visitor: Visitor) -> None:
        self._browsers.pop(visitor, None)

    def _relist_soon(self) -> None:
        if self._browsers and not self._list_timer:
            self._list_timer = self._services.clock.after(_LIST_DELAY, self._relist)

    def _relist(self) -> None:
        self._list_timer = None
        public = self._public()
        for visitor in list(self._browsers):
            self._tell(visitor, public)

    def _state(self, name: str) -> TableState | None:
        with suppress(Unreadable):
            return self.awake[name].state if name in self.awake else self._store.table(name)
        return None

    def _public(self) -> list[Listing]:
        listings = [listing for listing in self._listings.values() if listing]
        for name in self._store.recent_tables(_LISTED // 3):
            if name not in self._listings and (state := self._state(name)) and not state.code:
                listings.append(updates.listing(state, set()))

        def use(listing: Listing) -> tuple[bool, bool, bool]:
            full = len(listing.players) + listing.bots == MAX_SEATS
            return not listing.present, listing.stage is Stage.PLAYING, full

        return sorted(listings, key=use)[:_LISTED]

    def _tell(self, visitor: Visitor, public: list[Listing]) -> None:
        mine = {}
        for name in self._store.tables_of(visitor.player.id):
            if state := self._state(name):
                present = self.awake[name].present if name in self.awake else set()
                mine[name] = replace(updates.listing(state, present), mine=True)
        lobby = Lobby((*mine.values(), *(listing for listing in public if listing.name not in mine)))
        if visitor in self._browsers and lobby != self._browsers[visitor]:
            self._browsers[visitor] = lobby
            visitor.send(lobby)
