"""Which of a host's tables and tournaments the room cares about most, for a TV that was told to follow none."""

from collections.abc import Iterable

from wc_core.components import HOME
from wc_core.view import View
from wc_net.protocol.messages import Listing, TableInfo
from wc_net.protocol.tournaments import TournamentListing
from wc_net.protocol.values import Stage

_SPACES_TO_GO_NEAR_A_FINISH = 8
# This is less than that of any table with a person at it, and more than that of an empty lobby.
_ACTIVITY_WITH_NO_ENTRANTS = 0.5


def is_near_a_finish(view: View | None) -> bool:
    """Return whether a race's leader is home or almost there, and the race has yet to end."""
    if view is None or view.payout:
        return False
    return HOME - max(view.positions) <= _SPACES_TO_GO_NEAR_A_FINISH


def _table_activity(table: Listing) -> int:
    """Return how much there is to see at a table: its people, counted twice if their game is under way."""
    return table.present * (2 if table.stage is Stage.PLAYING else 1)


def _entry_activity(tournament: TournamentListing) -> float:
    """Return how much there is to see of a tournament that has not started: its entrants who are here."""
    return min(tournament.present, tournament.entrants) or _ACTIVITY_WITH_NO_ENTRANTS


def _activity_to_beat(tables: Iterable[Listing], shown: TableInfo | None) -> int:
    """Return the activity that would be worth leaving the table on show for. A running game's counts double."""
    if shown is None:
        return 0
    activity = next((_table_activity(each) for each in tables if each.name == shown.name), 0)
    return activity * 2 if shown.stage is Stage.PLAYING else activity


def busier_table(tables: list[Listing], shown: TableInfo | None) -> str | None:
    """Return the busiest table's name, if it is worth leaving the table on show for."""
    busiest = max(tables, key=_table_activity, default=None)
    if busiest and _table_activity(busiest) > _activity_to_beat(tables, shown):
        return busiest.name
    return None


def tournament_to_show(
    tournaments: Iterable[TournamentListing], tables: list[Listing], shown: TableInfo | None
) -> str | None:
    """Return the name of a running tournament, or else of one that is about to start and is busier than any table."""
    attended = [each for each in tournaments if each.present]
    if running := [each for each in attended if each.stage is Stage.PLAYING]:
        return max(running, key=lambda each: each.present).name
    busiest = max((each for each in attended if each.stage is Stage.WAITING), key=_entry_activity, default=None)
    to_beat = max((_activity_to_beat(tables, shown), *map(_table_activity, tables)))
    return busiest.name if busiest and _entry_activity(busiest) > to_beat else None
