"""The host's tables: making and finding them, and putting idle ones to sleep."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from wc_core.state import Game
from wc_net import text
from wc_net.clock import Timer
from wc_net.host.listing import TableList
from wc_net.host.services import Services, saved
from wc_net.host.table.table import Table
from wc_net.log import log
from wc_net.protocol.errors import Code, Reason, Refusal, require
from wc_net.storage import chat
from wc_net.storage.rows import TableState
from wc_net.storage.store import Unreadable, WriteFailed

SLEEP_AFTER = 60


class Tables:
    """A table is in memory only while it is in use. The database has them all."""

    def __init__(self, services: Services) -> None:
        self._services, self._store = services, services.store
        self.awake: dict[str, Table] = {}
        self._sleep_timers: dict[str, Timer] = {}
        self.listing = TableList(services, self.awake)
        self.on_fixture_change: Callable[[Table], None] = lambda table: None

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
        # A table that gave its name up does not leave its chat to the next.
        with suppress(WriteFailed), self._store.transaction():
            chat.clear(self._store, name)
        deck = self._services.own_deck() if self._services.deck_by_default else None
        return self._wake(TableState(name, title or name, deck=deck), None)

    def _found(self, name: str) -> Table:
        if (table := self.find(name)) is None:
            raise Refusal(Code.NO_SUCH_TABLE)
        return table

    def rename(self, name: str, typed: str) -> str:
        """Its name changes with its title, since that shows in every invitation."""
        table, title = self._found(name), text.clean(typed, text.MAX_TITLE)
        state = replace(table.state, name=text.slug(title), title=title)
        require(state.name, Code.EMPTY_TEXT)
        if state.fixture:
            raise Refusal(Code.NOT_NOW, Reason.TOURNAMENT)
        require(state.name == name or self.is_free(state.name), Code.TABLE_EXISTS)
        with saved(self._store):
            self._store.rename_table(name, state)
        self._forget(name)
        table.state, self.awake[state.name] = state, table
        table.refresh()
        return title

    def close(self, name: str) -> None:
        """A game that is under way there ends with no result. Even a table that cannot be read can be closed."""
        require(name in self.awake or name in self._store.all_tables(-1), Code.NO_SUCH_TABLE)
        with saved(self._store):
            self._store.drop_table(name)
        self.listing.forget(name)
        if table := self.awake.get(name):
            self._show_all_out(table)
            if table.state.fixture:
                self.on_fixture_change(table)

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
            self._forget(name)

    def _forget(self, name: str) -> None:
        del self.awake[name]
        if timer := self._sleep_timers.pop(name, None):
            timer.cancel()
        self.listing.forget(name)

    def _show_all_out(self, table: Table) -> None:
        self.put_away(table)
        for visitor in table.presence.clear():
            visitor.show_out(Code.TABLE_CLOSED)

    def stop(self) -> None:
        self.listing.stop()
        for table in list(self.awake.values()):
            table.presence.clear()
            self.put_away(table)

    def _changed(self, table: Table) -> None:
        name = table.state.name
        if not table.state.in_use:
            self._show_all_out(table)
            return
        busy = table.presence.visitors or table.presence.driven
        if busy and name in self._sleep_timers:
            self._sleep_timers.pop(name).cancel()
        elif not busy and name not in self._sleep_timers:
            self._sleep_timers[name] = self._services.clock.after(SLEEP_AFTER, partial(self.put_away, table))
        self.listing.follow(table)
        if table.state.fixture:
            self.on_fixture_change(table)
