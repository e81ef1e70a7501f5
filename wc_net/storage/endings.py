"""The finished games whose players have yet to be shown the last payout and the standings."""

from typing import NamedTuple

import msgspec
from msgspec import Struct

from wc_core.bots import Level
from wc_core.results import ResultReason
from wc_net.storage.store import Store, dump, reading


class FinalSeat(Struct, frozen=True):
    """What a game's standings show about a seat, besides its name and its money."""

    bot: Level | None
    mark: int
    wins: int


class EndingDetails(Struct, frozen=True):
    """What one player is shown at a game's end that is not in its record. The table may have changed or closed."""

    seats: tuple[FinalSeat, ...]
    mine: tuple[int, ...]
    games: int
    """How many games had been finished at the table."""
    result_reason: ResultReason | None


class UnseenEnding(NamedTuple):
    """A game that a player has yet to see the end of, and the name of the table at which it was played."""

    game: str
    table: str


def save(store: Store, player: str, game: str, details: EndingDetails) -> None:
    """Note that a player has yet to see the end of a game."""
    store.write("INSERT OR REPLACE INTO unseen_endings VALUES (?, ?, ?)", player, game, dump(details))


def of_player(store: Store, player: str) -> list[UnseenEnding]:
    """List the games that a player has yet to see the end of, the earliest first."""
    sql = "SELECT game, table_name FROM unseen_endings JOIN games ON id = game WHERE player = ? ORDER BY ended"
    return [UnseenEnding(*row) for row in store.query(sql, player)]


def details(store: Store, player: str, game: str) -> EndingDetails:
    """Return what was saved with one of a player's unseen endings. Raises Unreadable if it is damaged."""
    (stored,) = store.column("SELECT details FROM unseen_endings WHERE player = ? AND game = ?", player, game)
    with reading():
        return msgspec.json.decode(stored, type=EndingDetails)


def yet_to_see(store: Store, game: str) -> set[str]:
    """Return the players who have yet to see the end of a game."""
    return set(store.column("SELECT player FROM unseen_endings WHERE game = ?", game))


def mark_seen(store: Store, player: str, game: str) -> None:
    """Note that a player has seen the end of a game."""
    store.write("DELETE FROM unseen_endings WHERE player = ? AND game = ?", player, game)


def mark_seen_at(store: Store, player: str, table: str) -> None:
    """Note that a player has seen the end of every game that they played at a table."""
    for ending in of_player(store, player):
        if ending.table == table:
            mark_seen(store, player, ending.game)
