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
_NOBODYS = re.compile(r"(Dusty|Clover|Pepper|Maple|Biscuit|Juniper|Player)( \d+)*")


class Holder(NamedTuple):
    player: str | None
    name: str | None
    """None if they were erased."""


class Names:
    def __init__(self, db: sqlite3.Connection, tables: dict[str, old.Table]) -> None:
        self.players: dict[str, str] = dict(db.execute("SELECT id, name FROM old_players"))
        self.seats: dict[str, list[Holder]] = {}
        """Who sat in each seat of each game."""
        self._owners: dict[str, str | None] = {name: id for id, name in self.players.items()}
        """Every name that somebody has, or is known to have had. A companion's has no player."""
        self._erased: set[str] = set()
        self._finishers: dict[str, dict[int, str]] = defaultdict(dict)
        for game, seat, player in db.execute("SELECT game, seat, player FROM old_results WHERE NOT early"):
            self._finishers[game][seat] = player
        for table in tables.values():
            self._learn_from(table)
        names_by_game = _names_by_game(db)
        # A game with a companion in it was not rated for whoever shared their keyboard.
        sql = "SELECT game, player FROM old_results WHERE rating IS NULL AND NOT early"
        unrated = dict(db.execute(sql))
        for game, names in names_by_game.items():
            for seat, name in enumerate(names):
                if player := self._finishers[game].get(seat):
                    self._owners.setdefault(name, player)
        for game in unrated:
            for name in set(names_by_game.get(game, ())) - self._erased:
                self._owners.setdefault(name, None)
        for game, names in names_by_game.items():
            self.seats[game] = [self._holder(game, seat, name) for seat, name in enumerate(names)]
        self.at_table: dict[str, list[Holder]] = defaultdict(list)
        """Everyone who has played a game at a table of each name."""
        for game, table_name in db.execute("SELECT id, table_name FROM old_games"):
            self.at_table[table_name] += self.seats.get(game, [])

    def _learn_from(self, table: old.Table) -> None:
        for index, seat in enumerate(table.seats):
            if seat.player in self.players:
                self._owners.setdefault(seat.name, seat.player)
                self._finishers[table.game or ""][index] = seat.player
            elif seat.player:
                self._erased.add(seat.name)

    def _holder(self, game: str, seat: int, name: str) -> Holder:
        if player := self._finishers[game].get(seat):
            return Holder(player, name)
        if _NOBODYS.fullmatch(name):
            return Holder(None, name)
        if name in self._owners:
            return Holder(self._owners[name], name)
        self._erased.add(name)
        return Holder(None, None)

    def named_after(self, title: str, holders: list[Holder]) -> str | None:
        """Return the player, among these, whose name is in a title."""
        for player, name in holders:
            if player in self.players and name and text.has_name(title, name):
                return player
        return None

    def has_an_erased_name(self, title: str) -> bool:
        return any(text.has_name(title, name) for name in self._erased - self._owners.keys())


def _names_by_game(db: sqlite3.Connection) -> dict[str, list[str]]:
    found = {}
    for game, players in db.execute("SELECT id, players FROM old_games"):
        with suppress(msgspec.DecodeError, UnicodeError):
            found[game] = msgspec.json.decode(players, type=list[str])
    return found
