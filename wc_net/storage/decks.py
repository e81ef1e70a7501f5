"""Copies of a club's decks, each kept for as long as the data folder is."""

import hashlib

import msgspec

from wc_core.chance import gives_diverse_fields
from wc_core.components import CARDS, Card
from wc_net.storage.rows import Deck, DeckChoice
from wc_net.storage.store import Store, Unreadable, dump, reading


def save(store: Store, deck: Deck) -> DeckChoice:
    """Store a copy of a deck unless it is there already, and return the reference to it that a table holds."""
    id = hashlib.sha256(dump(deck).encode()).hexdigest()[:16]
    store.write("INSERT OR IGNORE INTO decks VALUES (?, ?)", id, dump(deck))
    return DeckChoice(id, deck.title, gives_diverse_fields(deck.cards))


def cards(store: Store, choice: DeckChoice | None) -> tuple[Card, ...]:
    """Return the cards of a stored deck, or with None the standard ones. Raises Unreadable if the deck is missing."""
    if choice is None:
        return CARDS
    for (deck,) in store.query("SELECT deck FROM decks WHERE id = ?", choice.id):
        with reading():
            return msgspec.json.decode(deck, type=Deck).cards
    raise Unreadable("its deck is missing")
