"""Changes to a player that reach their tables and tournaments: renaming, banning, merging and erasing.

Each is one transaction, so it happens everywhere or nowhere.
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
    def __init__(self, services: Services, all_tables: Tables, connected: People, tournaments: Tournaments) -> None:
        self._store = services.store
        self._tables = all_tables
        self._people = connected
        self._tournaments = tournaments

    def rename(self, player: Player, *, even_in_a_game: bool) -> None:
        """Store a player under their new name, and give it to their seats in waiting rooms."""
        with transaction_or_refuse(self._store):
            self._people.save(player)
            for table in self._tables.of_player(player.id):
                if even_in_a_game or table.state.stage is Stage.WAITING:
                    table.change(seating.rename(table.state, player.id, player.name))
        self._tournaments.reload()

    def ban(self, player: Player, operator: Player) -> None:
        with transaction_or_refuse(self._store):
            self._store.save_player(player)
            people.set_flag(self._store, player.id, Flag.BANNED, True)
            self._tournaments.withdraw_everywhere(player.id)
            for table in self._tables.of_player(player.id):
                table.change(seating.unseat(table.state, player.id, taken_by=operator.id))
        self._tournaments.reload()

    def unban(self, players: list[Player]) -> None:
        with transaction_or_refuse(self._store):
            for player in players:
                people.set_flag(self._store, player.id, Flag.BANNED, False)
        # They are back in the standings.
        self._tournaments.reload()

    def flag_blocking_merge(self, old: str) -> Reason | None:
        """Return why a player may not become part of another, if they have a flag that would be passed on or lost."""
        reasons = (why for flag, why in _FLAGS_THAT_BLOCK_MERGING.items() if people.has_flag(self._store, old, flag))
        return next(reasons, None)

    def obstacle_to_merging(self, old: str, new: str) -> Reason | None:
        if self._tournaments.are_in_different_tournaments(old, new):
            return Reason.TWO_TOURNAMENTS
        return self.flag_blocking_merge(old)

    def merge(self, old: str, new: str) -> None:
        """Make all that was one player's another's. The caller has checked that there is no obstacle."""
        with self._transaction_then_reload(old):
            for table in self._tables.of_player(old):
                table.change(seating.prepare_merge(table.state, old, new))
            self._tournaments.merge_entries(old, new)
            people.merge(self._store, old, new)

    def erase(self, player: Player) -> None:
        """Give up a player's seats and entries, so that nothing waits for them, and then delete them."""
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
        """Open a transaction in which SQL changes the rows that refer to a player. Memory is then read again."""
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
