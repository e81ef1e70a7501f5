"""Defines an alert, which reaches a player who is not connected, and what the host needs of whatever sends it."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple, Protocol


class AlertKind(Enum):
    """What an alert is about."""

    TURN = auto()
    GAME_OVER = auto()
    TEST = auto()


class Alert(NamedTuple):
    """One alert for one player. It has no words yet, and nothing of a table but its name and title."""

    kind: AlertKind
    topic: str
    language: str
    table: str = ""
    title: str = ""


class AlertSender(Protocol):
    """Delivers alerts."""

    def url_of(self, topic: str) -> str:
        """Return the address at which a player subscribes to their topic."""

    def send(self, alert: Alert, is_wanted: Callable[[], bool]) -> None:
        """Begin to deliver an alert, and return at once. It is dropped as soon as `is_wanted` returns False."""
