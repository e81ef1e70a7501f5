"""Dismissals: why a player is no longer in a tournament, kept until they have been told."""

from collections.abc import Iterable

from wc_net.storage.store import Store
from wc_net.storage.tournament_state import TournamentState


def save(store: Store, state: TournamentState, entrants: Iterable[str], code: str) -> None:
    """Store a dismissal for those of these entrants who are people, in place of any that they had."""
    # A title with someone's name in it would outlast their being erased.
    title = "" if state.named_after else state.title
    sql = "INSERT OR REPLACE INTO dismissals SELECT id, ?, ? FROM players WHERE id = ? AND name NOT NULL"
    for entrant in entrants:
        store.write(sql, code, title, entrant)


def find(store: Store, player: str) -> tuple[str, str] | None:
    """Return the code and the tournament's title of a player's dismissal, or None if there is none."""
    return next(iter(store.query("SELECT code, title FROM dismissals WHERE player = ?", player)), None)


def drop(store: Store, player: str) -> None:
    store.write("DELETE FROM dismissals WHERE player = ?", player)
