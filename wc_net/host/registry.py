"""Makes, finds, renames and closes the host's tables, and unloads idle ones from memory."""

import secrets
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from wc_core.state import Game
from wc_net import text
from wc_net.clock import Timer
from wc_net.host.listeners import Listeners
from wc_net.host.services import Services, transaction_or_refuse
from wc_net.host.table import seating
from wc_net.host.table.table import Table
from wc_net.log import log
from wc_net.protocol.errors import Code, Reason, Refusal, require, require_now
from wc_net.storage import games, tables
from wc_net.storage.store import Unreadable
from wc_net.storage.table_state import TableState

_UNLOAD_AFTER_SECONDS = 60


class TableChange(NamedTuple):
    """Tells listeners that a table has changed, or has been unloaded, renamed or closed."""

    name: str
    group: str | None
    table: Table | None
    """None if no table of this name is in memory now."""
    is_gone: bool = False
    """Whether it has been closed, or has another name."""


class Tables:
    """All of the host's tables. The database has every one, and a table is loaded only while it is in use."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store
        self._unload_timers: dict[str, Timer] = {}
        """A timer for each loaded table that is idle, the longest idle first."""
        self.loaded: dict[str, Table] = {}
        """The tables that are loaded in memory, by name."""
        self.changed: Listeners[[TableChange]] = Listeners()

    def find(self, name: str) -> Table | None:
        """Return the table of this name, loading it if need be, or None if there is none.

        Raises Refusal if it cannot be read, or if there is no room to load it.
        """
        if name in self.loaded:
            return self.loaded[name]
        try:
            state = tables.find(self._store, name)
            return self._load(state, games.at_table(self._store, state)) if state else None
        except Unreadable as error:
            log.error("table %r cannot be read, and was left as it is: %s", name, error)
            raise Refusal(Code.UNREADABLE) from None

    def find_readable(self, name: str) -> Table | None:
        """Return the table of this name, or None if there is none or it cannot be read."""
        try:
            return self.find(name)
        except Refusal as refusal:
            if refusal.code != Code.UNREADABLE:
                raise
            return None

    def of_player(self, player: str) -> list[Table]:
        """Return the readable tables at which a player has a seat."""
        found = map(self.find_readable, tables.of_player(self._store, player))
        return [table for table in found if table]

    def state_of(self, name: str) -> TableState | None:
        """Return a table's state without loading the table, or None if there is none or it cannot be read."""
        with suppress(Unreadable):
            return self.loaded[name].state if name in self.loaded else tables.find(self._store, name)
        return None

    def is_free(self, name: str) -> bool:
        """Return whether a new table may have this name. An abandoned waiting room gives its name up."""
        if name in self.loaded:
            return False
        return not tables.exists(self._store, name) or tables.is_abandoned(self._store, name)

    def unused_name(self) -> str:
        """Return a random name that is free, such as `table-48213`."""
        while True:
            name = f"table-{secrets.randbelow(90_000) + 10_000}"
            if self.is_free(name):
                return name

    def add(self, state: TableState) -> None:
        """Store a new table, in place of any abandoned one of its name. Call it inside a transaction."""
        require(self.is_free(state.name), Code.TABLE_EXISTS)
        require(self._unload_timers or len(self.loaded) < self._services.limits.tables, Code.HOST_FULL)
        tables.drop(self._store, state.name)
        tables.save(self._store, state)

    def retitle(self, name: str, typed: str) -> str:
        """Give a table the title that an operator typed, and return that title as it was cleaned.

        The table's name changes too, since that is in every invitation.
        """
        table = self.find(name)
        if table is None:
            raise Refusal(Code.NO_SUCH_TABLE)
        title = text.clean(typed, text.MAX_TITLE)
        new_name = text.slug(title)
        require(new_name, Code.EMPTY_TEXT)
        require_now(not table.state.policy.has_fixed_seats, Reason.TOURNAMENT)
        require(new_name == name or self.is_free(new_name), Code.TABLE_EXISTS)
        self.rename(name, new_name, title, seating.player_named_in(table.state, title))
        return title

    def rename(self, old: str, new: str, title: str, named_after: str | None = None) -> None:
        """Store a table's new name and title. `named_after` is the player whose name is in the title, if any."""
        with transaction_or_refuse(self._store):
            tables.rename(self._store, old, new, title, named_after)
            self._store.after_commit(partial(self._handle_rename, old, new))

    def _handle_rename(self, old: str, new: str) -> None:
        """Keep a loaded table under its new name, and tell the listeners that the old name is gone."""
        table = self.loaded.get(old)
        self._forget(old)
        if table:
            self.loaded[new] = table
            self.reload(new)
        self.changed.notify(TableChange(old, None, None, is_gone=True))

    def reload(self, name: str) -> None:
        """Read a loaded table's state again, after SQL has changed its rows."""
        if name not in self.loaded:
            return
        state = tables.find(self._store, name)
        if state:
            self.loaded[name].reload(state)

    def close(self, name: str) -> None:
        """Delete a table, even one that cannot be read. A game that is under way there ends with no result."""
        require(tables.exists(self._store, name), Code.NO_SUCH_TABLE)
        group = tables.group_of(self._store, name)
        with transaction_or_refuse(self._store):
            tables.drop(self._store, name)
            self._store.after_commit(partial(self._handle_closing, name, group))

    def stop(self) -> None:
        """Unload every table, without telling the listeners."""
        self.changed.clear()
        for name, table in list(self.loaded.items()):
            table.close()
            self._forget(name)

    def _load(self, state: TableState, game: Game | None) -> Table:
        """Put a table in memory. If memory is full, the table that has been idle longest is unloaded first."""
        if self._unload_timers and len(self.loaded) >= self._services.limits.tables:
            self._unload(next(iter(self._unload_timers)))
        require(len(self.loaded) < self._services.limits.tables, Code.HOST_FULL)
        table = Table(self._services, state, game, self._handle_change)
        self.loaded[state.name] = table
        self._start_unload_timer(state.name)
        return table

    def _start_unload_timer(self, name: str) -> None:
        self._unload_timers[name] = self._services.clock.after(_UNLOAD_AFTER_SECONDS, partial(self._unload, name))

    def _unload(self, name: str) -> None:
        """Take an idle table out of memory, and tell the listeners. It stays in storage."""
        self.loaded[name].close()
        self._forget(name)
        self.changed.notify(TableChange(name, None, None))

    def _forget(self, name: str) -> None:
        """Drop a table and its unload timer from the registry."""
        self.loaded.pop(name, None)
        if timer := self._unload_timers.pop(name, None):
            timer.cancel()

    def _handle_closing(self, name: str, group: str | None) -> None:
        """Take a table that has been deleted from storage out of memory, and tell the listeners."""
        table = self.loaded.get(name)
        if table:
            table.close()
        self._forget(name)
        self.changed.notify(TableChange(name, group, table, is_gone=True))

    def _handle_change(self, table: Table) -> None:
        """Pass a table's change on to the listeners, and start or cancel its unload timer.

        A table with no players closes.
        """
        state = table.state
        if not state.in_use:
            self._handle_closing(state.name, state.group)
            return
        is_busy = table.presence.visitors or table.presence.supervision.keeps_going
        if is_busy and state.name in self._unload_timers:
            self._unload_timers.pop(state.name).cancel()
        elif not is_busy and state.name not in self._unload_timers:
            self._start_unload_timer(state.name)
        self.changed.notify(TableChange(state.name, state.group, table))
