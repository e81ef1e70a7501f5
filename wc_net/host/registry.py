"""The host's tables: making and finding them, and putting idle ones to sleep."""

import secrets
from contextlib import suppress
from functools import partial

from wc_core.state import Game
from wc_net import text
from wc_net.clock import Timer
from wc_net.host.listing import TableList
from wc_net.host.services import Services
from wc_net.host.table.table import Table
from wc_net.log import log
from wc_net.protocol.errors import Code, Refusal, require
from wc_net.storage.rows import TableState
from wc_net.storage.store import Unreadable

SLEEP_AFTER = 60


class Tables:
    """A table is in memory only while it is in use. The database has them all."""

    def __init__(self, services: Services) -> None:
        self._services, self._store = services, services.store
        self.awake: dict[str, Table] = {}
        self._sleep_timers: dict[str, Timer] = {}
        self.listing = TableList(services, self.awake)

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
        table.timers.stop()
        if self.awake.get(name) is table:
            del self.awake[name]
            if timer := self._sleep_timers.pop(name, None):
                timer.cancel()
            self.listing.forget(name)

    def stop(self) -> None:
        self.listing.stop()
        for table in list(self.awake.values()):
            table.presence.clear()
            self.put_away(table)

    def _changed(self, table: Table) -> None:
        name = table.state.name
        if not table.state.players:
            self.put_away(table)
            for visitor in table.presence.clear():
                visitor.show_out(Code.TABLE_CLOSED)
            return
        if table.presence.visitors and name in self._sleep_timers:
            self._sleep_timers.pop(name).cancel()
        elif not table.presence.visitors and name not in self._sleep_timers:
            self._sleep_timers[name] = self._services.clock.after(SLEEP_AFTER, partial(self.put_away, table))
        self.listing.follow(table)
