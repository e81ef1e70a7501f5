"""The places where a guest can be. Each guest is in exactly one, and only `Places.move` changes which.

Unidentified  ── hello ──▶  Outside, if newcomers must knock  ── let-in ──▶  Nowhere
                            Nowhere, otherwise
Nowhere, InLobby, AtTable or FollowingTournament
              ── browse ──▶  InLobby
              ── join, gather, new-table, quick-game, enter, or a round's draw ──▶  AtTable
              ── follow, enter, withdraw or new-tournament ──▶  FollowingTournament
AtTable       ── the table closes, or removes them ──▶  FollowingTournament its tournament, or else Nowhere
Any place     ── rejoin, or the end of the connection ──▶  Unidentified
"""

from dataclasses import dataclass

from wc_net.host.table.table import Table
from wc_net.protocol.commands import Going


@dataclass(frozen=True)
class Unidentified:
    """The guest has not said hello, or has disconnected."""


@dataclass(frozen=True)
class Outside:
    """The guest is a newcomer whom no operator has let in yet."""

    request: Going | None = None
    """Where they asked to go, once they have knocked."""


@dataclass(frozen=True)
class Nowhere:
    """The guest has been let in, but is not in the lobby, at a table or following a tournament."""


@dataclass(frozen=True)
class InLobby:
    """The guest is sent the lobby's list and its chat."""


@dataclass(frozen=True)
class AtTable:
    """The guest is playing at this table, or watching it."""

    table: Table


@dataclass(frozen=True)
class FollowingTournament:
    """The guest is at no table, and is sent this tournament's standings."""

    tournament: str


Place = Unidentified | Outside | Nowhere | InLobby | AtTable | FollowingTournament


def tournament_of(place: Place) -> str | None:
    """Return the name of the tournament that a guest in this place is told about."""
    if isinstance(place, AtTable):
        return place.table.state.group
    return place.tournament if isinstance(place, FollowingTournament) else None
