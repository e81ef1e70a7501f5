"""Working out whose each stored name is. Data folder 3 does not say, and its erasing missed some."""

import re
import sqlite3
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

import msgspec

from wc_net import text
from wc_net.storage.migrations.to_4 import old

# The names of bots, and the name that erasing left in a seat.
_NOT_A_PERSON = re.compile(r"(Dusty|Clover|Pepper|Maple|Biscuit|Juniper|Player)( \d+)*")
# Finishers who may have had a second seat, which has no result. A shared keyboard was not rated. Linking two
# players deleted one of their results in a game, but not its count in their rating.
_MAY_HAVE_HAD_TWO_SEATS = """
    SELECT game, player FROM old_results WHERE NOT early AND (rating IS NULL OR player IN (
        SELECT player FROM old_ratings
        WHERE games > (SELECT count(rating) FROM old_results AS own WHERE own.player = old_ratings.player)
    ))"""


class Holder(NamedTuple):
    """Who sat in a seat. `player` is None for a bot, and for someone who is erased or unknown."""

    player: str | None
    name: str | None
    """None if they were erased."""


class NameOwners:
    """Works out from the old tables, games and results who had each name, and which names were erased people's."""

    def __init__(self, db: sqlite3.Connection, tables: dict[str, old.OldTable]) -> None:
        self.players: dict[str, str] = dict(db.execute("SELECT id, name FROM old_players"))
        self.seats: dict[str, list[Holder]] = {}
        """Who sat in each seat of each game."""
        self._known_seats: dict[tuple[str, int], str] = {}
        """The player in a game's seat, where a result or a table says so."""
        self._owners: dict[str, str | None] = {name: id for id, name in self.players.items()}
        """Every name that somebody has, or is known to have had. It has no player if it is not known whose it was."""
        self._holders_at: dict[str, set[Holder]] = defaultdict(set)
        """Everyone who has sat at a table of each name."""
        self._erased_at: dict[str, set[str]] = defaultdict(set)
        """The names that were used at each table, and are nobody's now."""
        games = _read_games(db)
        self._learn_from_tables(tables)
        self._learn_from_results(db, games)
        for game, (table, names) in games.items():
            self.seats[game] = [self._holder(game, table, seat, name) for seat, name in enumerate(names)]
            self._holders_at[table].update(self.seats[game])

    def _learn_from_tables(self, tables: dict[str, old.OldTable]) -> None:
        """Record the name and the player in each seat of the stored tables."""
        for table in tables.values():
            for index, seat in enumerate(table.seats):
                if seat.player in self.players:
                    self._owners.setdefault(seat.name, seat.player)
                    self._known_seats[table.game or "", index] = seat.player
                    self._holders_at[table.name].add(Holder(seat.player, seat.name))
                elif seat.player:
                    self._erased_at[table.name].add(seat.name)

    def _learn_from_results(self, db: sqlite3.Connection, games: dict[str, tuple[str, list[str]]]) -> None:
        """Record who sat where according to the games' results, and so whose the names in those seats were."""
        for game, seat, player in db.execute("SELECT game, seat, player FROM old_results WHERE NOT early"):
            self._known_seats[game, seat] = player
        with_two_seats: dict[str, list[str]] = defaultdict(list)
        for game, player in db.execute(_MAY_HAVE_HAD_TWO_SEATS):
            with_two_seats[game].append(player)
        for game, (_table, names) in games.items():
            for seat, name in enumerate(names):
                if (game, seat) in self._known_seats:
                    self._owners.setdefault(name, self._known_seats[game, seat])
        for game, players in with_two_seats.items():
            table, names = games.get(game, ("", []))
            for name in set(names) - self._erased_at[table]:
                self._owners.setdefault(name, players[0] if len(players) == 1 else None)

    def _holder(self, game: str, table: str, seat: int, name: str) -> Holder:
        """Decide who sat under this name in one seat of a game.

        A name that nobody is known to have had counts as erased.
        """
        if (game, seat) in self._known_seats:
            return Holder(self._known_seats[game, seat], name)
        if _NOT_A_PERSON.fullmatch(name):
            return Holder(None, name)
        if name in self._owners:
            return Holder(self._owners[name], name)
        self._erased_at[table].add(name)
        return Holder(None, None)

    def named_after(self, table: str) -> str | None:
        """Return a player who has sat at a table, and whose name is in the table's."""
        return next(
            (player for player, name in self._holders_at[table] if player and text.has_name(table, name or "")), None
        )

    def is_named_after_the_erased(self, table: str) -> bool:
        """Return whether a table's name has in it the name of someone who sat there and has been erased."""
        return any(text.has_name(table, name) for name in self._erased_at[table] - self._owners.keys())

    def has_an_erased_name(self, title: str) -> bool:
        """Return whether a title has in it the name of anyone who has been erased."""
        return any(
            text.has_name(title, name) for names in self._erased_at.values() for name in names - self._owners.keys()
        )


def _read_games(db: sqlite3.Connection) -> dict[str, tuple[str, list[str]]]:
    """Return each game's table, and the name in each of its seats."""
    found = {}
    for game, table, players in db.execute("SELECT id, table_name, players FROM old_games"):
        with suppress(msgspec.DecodeError, UnicodeError):
            found[game] = table, msgspec.json.decode(players, type=list[str])
    return found
