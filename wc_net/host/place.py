"""Where a guest is. Each is in exactly one of these places, and only `Places.move` changes which.

Unidentified  ── hello ──▶  Outside, if newcomers must knock  ── let-in ──▶  Nowhere
                            Nowhere, otherwise
Nowhere, InLobby, AtTable or FollowingTournament
              ── browse ──▶  InLobby
              ── join, new-table, quick-game, enter, or a round's draw ──▶  AtTable
              ── follow, enter, withdraw or new-tournament ──▶  FollowingTournament
AtTable       ── the table closes, or removes them ──▶  FollowingTournament its tournament, or else Nowhere
Any place     ── rejoin, or the end of the connection ──▶  Unidentified
"""

from dataclasses import dataclass

from wc_net.host.table.table import Table
from wc_net.protocol.commands import Going


@dataclass(frozen=True)
class Unidentified:
    pass


@dataclass(frozen=True)
class Outside:
    """A newcomer whom no operator has let in."""

    request: Going | None = None
    """Where they asked to go, once they have knocked."""


@dataclass(frozen=True)
class Nowhere:
    pass


@dataclass(frozen=True)
class InLobby:
    pass


@dataclass(frozen=True)
class AtTable:
    table: Table


@dataclass(frozen=True)
class FollowingTournament:
    """At no table, and told how a tournament goes."""

    tournament: str


Place = Unidentified | Outside | Nowhere | InLobby | AtTable | FollowingTournament


def tournament_of(place: Place) -> str | None:
    """Return the name of the tournament that a guest in this place is told about."""
    if isinstance(place, AtTable):
        return place.table.state.group
    return place.tournament if isinstance(place, FollowingTournament) else None
