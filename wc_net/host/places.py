"""Moves guests from one place to another."""

from wc_net.host.guest import Guest
from wc_net.host.listeners import Listeners
from wc_net.host.people import People
from wc_net.host.place import AtTable, FollowingTournament, Nowhere, Place
from wc_net.host.registry import TableChange, Tables
from wc_net.host.table.table import Table
from wc_net.protocol.errors import Code
from wc_net.protocol.messages import Left
from wc_net.storage.table_state import TableState


class Places:
    """Moves guests between places, and tells its listeners about each move."""

    def __init__(self, tables: Tables, people: People) -> None:
        self._people = people
        self.moved: Listeners[[Guest, Place]] = Listeners()
        """These are called with each guest who has moved, and the place where they were before."""
        tables.changed.add(self._handle_table_change)

    def move(self, guest: Guest, place: Place, *, on_purpose: bool = True) -> None:
        """Put a guest in a place, taking them away from any table that they were at.

        A table does not wait for someone who has left it `on_purpose`.
        """
        before = guest.place
        guest.place = place
        if isinstance(before, AtTable) and before != place:
            before.table.exit(guest, on_purpose=on_purpose)
        self.moved.notify(guest, before)

    def take_to(
        self, guest: Guest, table: Table, state: TableState | None = None, *, wants_a_seat: bool = False
    ) -> None:
        """Take a guest to a table. `state` has their new seat in it, if they are to have one.

        They enter it before they leave their old one, so that a refusal leaves them where they were.
        """
        if table is guest.table:
            table.refresh()
            return
        table.enter(guest, state or table.state, wants_a_seat=wants_a_seat)
        self.move(guest, AtTable(table))
        self._eject_if_closed_or_removed(guest, table)

    def _handle_table_change(self, change: TableChange) -> None:
        """Eject the visitors of a table that has closed, and any whom its owner has removed."""
        table = change.table
        if table and (table.is_closed or table.state.removals):
            for visitor in table.presence.visitors:
                guest = self._people.guest_of(visitor.player.id)
                if guest:
                    self._eject_if_closed_or_removed(guest, table)

    def _eject_if_closed_or_removed(self, guest: Guest, table: Table) -> None:
        """Move a guest away from a table, and tell them why, if it has closed or they have been removed from it."""
        if guest.table is table and (table.is_closed or table.state.keeps_out(guest.player.id)):
            group = table.state.group
            guest.send(Left(Code.TABLE_CLOSED if table.is_closed else Code.REMOVED))
            self.move(guest, FollowingTournament(group) if group else Nowhere(), on_purpose=False)
