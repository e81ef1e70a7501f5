"""Defines what all parts of the host share: its settings and resources, transactions, and the `Visitor` protocol."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Protocol

from wc_net.alerts import AlertSender
from wc_net.clock import Clock, Speed
from wc_net.limits import Bucket, Limits
from wc_net.protocol.errors import Code, Refusal
from wc_net.protocol.messages import Message
from wc_net.storage import decks
from wc_net.storage.rows import Deck, DeckChoice, Player
from wc_net.storage.store import Store, WriteFailed
from wc_net.workers import Workers


@dataclass
class Services:
    """The host's storage, workers, random generator and settings."""

    store: Store
    speed: Speed = Speed.NORMAL
    grace: float = 60
    """How many seconds a table waits for a disconnected player before a bot stands in."""
    limits: Limits = field(default_factory=Limits)
    shared_keyboard: bool = False
    """Whether a whole table may share one keyboard. Otherwise two people may."""
    workers: Workers = field(default_factory=Workers)
    rng: Random = field(default_factory=SystemRandom)
    reviews_running_games: bool = True
    """Whether each game's review is worked out as it goes, and not only when someone asks for it."""
    deck: Deck | None = None
    """The host's own horses, which a table may use in place of the standard ones."""
    deck_by_default: bool = False
    """Whether new tables use `deck` without being asked to."""
    alert_sender: AlertSender | None = None
    """Without one, the host sends nothing anywhere."""

    @property
    def clock(self) -> Clock:
        return self.store.clock

    def own_deck(self) -> DeckChoice:
        """Store a copy of the host's own deck, for a table to use. Call it inside a transaction."""
        if self.deck is None:
            raise Refusal(Code.NO_DECK)
        return decks.save(self.store, self.deck)


@contextmanager
def transaction_or_refuse(store: Store) -> Iterator[None]:
    """Open a transaction, and raise Refusal with `NOT_SAVED` if it cannot be written."""
    try:
        with store.transaction():
            yield
    except WriteFailed:
        raise Refusal(Code.NOT_SAVED) from None


class Visitor(Protocol):
    """A connected person, as a table sees them."""

    player: Player
    program: bool
    tv: bool
    is_browser: bool
    ignored: dict[str, str]
    """Those whom they have muted: names, by id."""
    chat_allowance: Bucket

    @property
    def is_connected(self) -> bool: ...

    def send(self, message: Message) -> None: ...
