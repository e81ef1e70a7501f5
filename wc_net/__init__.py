"""Hosting and joining games of Winner's Circle.

Only the names in `__all__` are public. docs/protocol.md shows them in use.
"""

from wc_net.client import Client, connect
from wc_net.connection import ConnectionFailed
from wc_net.protocol.commands import MoveHorse, PlaceBet
from wc_net.protocol.errors import Refusal
from wc_net.protocol.messages import Update

__all__ = ["Client", "ConnectionFailed", "MoveHorse", "PlaceBet", "Refusal", "Update", "connect"]
