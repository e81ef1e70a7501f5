"""Renames, bans, merges and erases players, in all of their tables and tournaments.

Each change is one transaction, so it happens everywhere or nowhere.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from wc_net.host.people import People
from wc_net.host.registry import Tables
from wc_net.host.services import Services, transaction_or_refuse
from wc_net.host.table import seating
from wc_net.host.tournament.tournaments import Tournaments
from wc_net.protocol.errors import Reason
from wc_net.protocol.values import Stage
from wc_net.storage import people, tables
from wc_net.storage.people import Flag
from wc_net.storage.rows import Player

_FLAGS_THAT_BLOCK_MERGING = {
    Flag.BANNED: Reason.DEVICE_IS_BANNED,
    Flag.MUTED: Reason.DEVICE_IS_MUTED,
    Flag.OPERATOR: Reason.DEVICE_IS_OPERATOR,
}


class Accounts:
    """Makes the changes to a player that also affect their seats and their tournament entries."""

    def __init__(self, services: Services, all_tables: Tables, connected: People, tournaments: Tournaments) -> None:
        self._store = services.store
        self._tables = all_tables
        self._people = connected
        self._tournaments = tournaments

    def rename(self, player: Player, *, even_in_a_game: bool) -> None:
        """Store a player under their new name, and rename their seats in waiting rooms.

        With `even_in_a_game`, their seats at every other table are renamed too.
        """
        with transaction_or_refuse(self._store):
            self._people.save(player)
            for table in self._tables.of_player(player.id):
                if even_in_a_game or table.state.stage is Stage.WAITING:
                    table.change(seating.rename(table.state, player.id, player.name))
        self._tournaments.reload()

    def ban(self, player: Player, operator: Player) -> None:
        """Mark a player as banned, and take them out of every open tournament and every seat."""
        with transaction_or_refuse(self._store):
            self._store.save_player(player)
            people.set_flag(self._store, player.id, Flag.BANNED, True)
            self._tournaments.withdraw_everywhere(player.id)
            for table in self._tables.of_player(player.id):
                table.change(seating.unseat(table.state, player.id, taken_by=operator.id))
        self._tournaments.reload()

    def unban(self, players: list[Player]) -> None:
        """Lift the ban on these players, which puts them back in the standings."""
        with transaction_or_refuse(self._store):
            for player in players:
                people.set_flag(self._store, player.id, Flag.BANNED, False)
        # Followers need to be sent the new standings.
        self._tournaments.reload()

    def flag_blocking_merge(self, old: str) -> Reason | None:
        """Return why a flag stops this player from being merged into another, or None if none does.

        A merge would either lose a ban, a mute or an operator's rights, or pass them to someone else.
        """
        for flag, reason in _FLAGS_THAT_BLOCK_MERGING.items():
            if people.has_flag(self._store, old, flag):
                return reason
        return None

    def obstacle_to_merging(self, old: str, new: str) -> Reason | None:
        """Return why the player `old` cannot be merged into `new`, or None if they can be."""
        if self._tournaments.are_in_different_tournaments(old, new):
            return Reason.TWO_TOURNAMENTS
        return self.flag_blocking_merge(old)

    def merge(self, old: str, new: str) -> None:
        """Give the seats, entries and history of `old` to `new`. The caller has checked `obstacle_to_merging`."""
        with self._transaction_then_reload(old):
            for table in self._tables.of_player(old):
                table.change(seating.prepare_merge(table.state, old, new))
            self._tournaments.merge_entries(old, new)
            people.merge(self._store, old, new)

    def erase(self, player: Player) -> None:
        """Delete a player, and remove their name from the titles of tables and tournaments.

        Their seats and entries are given up first, so that nothing waits for them.
        """
        with self._transaction_then_reload(player.id):
            self._tournaments.withdraw_everywhere(player.id)
            for table in self._tables.of_player(player.id):
                table.change(seating.unseat(table.state, player.id))
            self._tournaments.remove_name_from_titles(player.id)
            for name in tables.named_after(self._store, player.id):
                neutral = self._tables.unused_name()
                self._tables.rename(name, neutral, neutral)
            people.erase(self._store, player.id)
        self._store.empty_log()

    @contextmanager
    def _transaction_then_reload(self, player: str) -> Iterator[None]:
        """Open a transaction, and after its commit reload whatever in memory refers to this player.

        Merging and erasing change rows directly in SQL, which leaves the copies in memory out of date.
        """
        affected = tables.referring_to(self._store, player)

        def reload() -> None:
            self._tournaments.reload()
            for name in affected:
                self._tables.reload(name)
            for guest in self._people.everyone:
                if player in guest.ignored:
                    self._people.reload_ignored(guest)

        with transaction_or_refuse(self._store):
            yield
            self._store.after_commit(reload)
