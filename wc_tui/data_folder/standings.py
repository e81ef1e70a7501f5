"""Finding the standings of a season or a tournament in a data folder."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from wc_net import text
from wc_net.host import stats
from wc_net.host.tournament.standings import corrected_tables, names, placings
from wc_net.protocol.tournaments import Placing
from wc_net.protocol.values import CountedGames, Stage
from wc_net.storage import seasons, tournaments
from wc_net.storage.store import Store, Unreadable
from wc_net.storage.tournament_state import TournamentState
from wc_net.storage.tournaments import HeadingRow
from wc_tui.data_folder.stores import read_only_stores, storage_errors_explained
from wc_tui.errors import CommandError
from wc_tui.text.i18n import ENGLISH, translator
from wc_tui.text.profile import day
from wc_tui.text.tournament import describe_corrections, season_games, season_notes, season_rule

_MAX_SUGGESTIONS = 10


class TitledStandings(NamedTuple):
    """The standings of a season or a tournament, with a line that says which."""

    title: str
    rows: Sequence[Placing]
    notes: Sequence[str] = ()
    """Sentences to print under the table."""


def find_season_standings(folder: Path, number: int | None) -> TitledStandings:
    """Return a season's standings, or the current season's for None. They are the host's, or else those of `play`."""
    with storage_errors_explained():
        for store in read_only_stores(folder):
            return _season_standings(store, number)
    return TitledStandings("Season 1", ())


def find_tournament_standings(folder: Path, typed_name: str) -> TitledStandings:
    """Return the standings of the tournament with this name or title, or raise CommandError listing the latest."""
    others: list[str] = []
    with storage_errors_explained():
        for store in read_only_stores(folder):
            stored = tournaments.headings(store)
            if match := _best_match(stored, typed_name):
                return _tournament_standings(store, match)
            others.extend(
                f"{tournament.name} ({day(translator(ENGLISH), tournament.changed)})" for tournament in stored
            )
    suggestions = f" The latest are: {', '.join(others[:_MAX_SUGGESTIONS])}." if others else ""
    raise CommandError(f"there is no tournament {typed_name!r} in {folder}.{suggestions}")


def _season_standings(store: Store, number: int | None) -> TitledStandings:
    """Read one season's standings from a store. Raises CommandError if that season has not begun."""
    current = seasons.count(store)
    if number and number > current:
        raise CommandError(f"there is no season {number}. The present one is season {current}.")
    season = stats.season(store, number or 0, listed=None)
    title = f"Season {season.number}"
    if season.title:
        title += f": {season.title}"
    _ = translator(ENGLISH)
    dropped = [f"{each.name}, {season_games(_, season, each)}" for each in season.standings if each.dropped]
    has_a_chosen_rule = season.best or season.counts is not CountedGames.ALL
    rule = [season_rule(_, season), *dropped] if has_a_chosen_rule else []
    return TitledStandings(title, season.standings, [*rule, *season_notes(_, season)])


def _best_match(stored: list[HeadingRow], typed_name: str) -> HeadingRow | None:
    """Find the tournament with exactly this name, or else the latest with this title."""
    slug = text.slug(typed_name)
    matches = [
        *(tournament for tournament in stored if tournament.name == typed_name),
        *(tournament for tournament in stored if text.slug(tournament.title) == slug),
        *(tournament for tournament in stored if tournament.name == slug),
    ]
    return matches[0] if matches else None


def _tournament_standings(store: Store, heading: HeadingRow) -> TitledStandings:
    """Read one tournament's standings from a store."""
    state = tournaments.find(store, heading.name)
    if state is None:
        raise Unreadable(f"tournament {heading.name} has gone")
    rows = placings(store, state, names(store, state))
    title = f"{state.title} ({state.name}, {day(translator(ENGLISH), heading.changed)}): {_describe_progress(state)}"
    note = describe_corrections(translator(ENGLISH), corrected_tables(state))
    return TitledStandings(title, list(rows.values()), [note] if note else ())


def _describe_progress(state: TournamentState) -> str:
    """Return words for how far a tournament has got, such as "round 2 of 3"."""
    if state.stage is not Stage.FINISHED:
        return f"round {len(state.drawn)} of {state.rounds}"
    if not state.drawn:
        return "ended before any round was played"
    return "final standings"
