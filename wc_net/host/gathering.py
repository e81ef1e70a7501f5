"""Chooses the table for a guest who wants to play with the others."""

from collections.abc import Iterable

from wc_core.components import MAX_SEATS, Variant
from wc_net.clock import Speed
from wc_net.host.table.table import Table
from wc_net.protocol.messages import Listing, Stage

RACECOURSES = (
    *("Ascot", "Epsom", "Saratoga", "Belmont", "Longchamp", "Flemington"),
    *("Aintree", "Goodwood", "Chantilly", "Keeneland", "Newmarket", "Pimlico"),
)
"""The titles for the tables that are opened this way. They are easier to call across a room than a number is."""


def is_open(table: Table) -> bool:
    """Return whether a table is public, has people at it, and has a seat for one more."""
    state = table.state
    if not state.is_public or state.policy.has_fixed_seats or not table.presence.here & state.players:
        return False
    has_a_free_seat = len(state.seats) < MAX_SEATS
    has_a_bot = any(not seat.player for seat in state.seats)
    if state.gathering is None:
        return state.stage is Stage.WAITING and has_a_free_seat
    has_room = has_a_free_seat or has_a_bot
    return has_room and (state.stage is not Stage.PLAYING or _has_only_just_begun(table))


def _has_only_just_begun(table: Table) -> bool:
    """Return whether someone who comes now has missed a table's countdown by seconds, and could still be dealt in."""
    state = table.state
    had_a_countdown = table.services.speed is not Speed.INSTANT
    are_chips_hidden = Variant.HIDDEN_BETS in state.options.variants
    return had_a_countdown and state.is_before_the_first_roll and not are_chips_hidden


def open_tables(tables: Iterable[Table]) -> list[Table]:
    """Return the open tables: waiting rooms first, and then those with the most people."""

    def best_first(table: Table) -> tuple[bool, int]:
        return table.state.stage is not Stage.WAITING, -len(table.presence.here & table.state.players)

    return sorted(filter(is_open, tables), key=best_first)


def choose(player: str, own: Iterable[Listing], open_to_all: Iterable[Table]) -> str | None:
    """Return the name of a table of the player's own that has people at it, or else of the best open one, or None."""
    names = [listing.name for listing in own if listing.present]
    names += [table.state.name for table in open_to_all if not table.state.keeps_out(player)]
    return names[0] if names else None
