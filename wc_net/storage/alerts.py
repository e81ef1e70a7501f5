"""Who has turned alerts on, and the turn of each game that they were last alerted to."""

from typing import NamedTuple

from wc_net.storage.store import Store


class Subscription(NamedTuple):
    """A player's secret topic, and the language in which they turned alerts on."""

    topic: str
    language: str


def find(store: Store, player: str) -> Subscription | None:
    """Return a player's subscription, or None if their alerts are off."""
    rows = store.query("SELECT topic, language FROM alert_topics WHERE player = ?", player)
    return Subscription(*rows[0]) if rows else None


def subscribers(store: Store) -> list[str]:
    """List the players whose alerts are on."""
    return store.column("SELECT player FROM alert_topics")


def save(store: Store, player: str, subscription: Subscription) -> None:
    store.write("INSERT OR REPLACE INTO alert_topics VALUES (?, ?, ?)", player, *subscription)


def drop(store: Store, player: str) -> None:
    store.write("DELETE FROM alert_topics WHERE player = ?", player)


def last_turn(store: Store, player: str, game: str) -> str | None:
    """Return the turn of a game that a player was last alerted to, or None."""
    return next(iter(store.column("SELECT turn FROM alerted_turns WHERE player = ? AND game = ?", player, game)), None)


def save_turn(store: Store, player: str, game: str, turn: str) -> None:
    store.write("INSERT OR REPLACE INTO alerted_turns VALUES (?, ?, ?)", player, game, turn)
