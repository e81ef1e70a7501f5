"""Stored people and decks. A deck is saved as JSON, so its fields' names are part of the data folder's format."""

from msgspec import Struct

from wc_core.components import Card


class Player(Struct, frozen=True):
    """A person, who is recognised by a device's key or by a rejoin `code`.

    `key` is one of their keys, if they have any.
    """

    id: str
    name: str
    key: str | None = None
    code: str | None = None
    settings: dict[str, str] = {}


class Deck(Struct, frozen=True):
    """A club's own horses."""

    title: str
    cards: tuple[Card, ...]


class DeckChoice(Struct, frozen=True):
    """The deck that a table uses. It names a stored copy, so a game does not depend on the file."""

    id: str
    title: str
    diverse: bool
    """Whether it can give three diverse fields."""
