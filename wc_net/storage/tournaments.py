"""Stored tournaments, and who won them."""

from collections import defaultdict
from typing import NamedTuple

import msgspec

from wc_core.bots import Level
from wc_core.scoring import Score
from wc_net.protocol.options import TableOptions
from wc_net.protocol.values import Correction, Stage
from wc_net.storage import games, people, seasons
from wc_net.storage.rows import DeckChoice
from wc_net.storage.store import Store, dump, reading
from wc_net.storage.tournament_state import DrawnSeat, Entrant, RoundTable, TournamentState


class HeadingRow(NamedTuple):
    """A tournament's name, title and stage, and when it last changed."""

    name: str
    title: str
    stage: Stage
    changed: float


class WinnersRow(NamedTuple):
    """A finished tournament, and the names of its winners."""

    tournament: str
    title: str
    ended: float
    names: tuple[str, ...]


class _Terms(msgspec.Struct):
    """The part of a tournament that is stored as JSON."""

    rounds: int
    options: TableOptions
    deck: DeckChoice | None
    is_held: bool = False


def find(store: Store, name: str) -> TournamentState | None:
    """Load a tournament by its name, or return None if there is none. Raises Unreadable if it is damaged."""
    sql = "SELECT title, organiser, named_after, stage, terms FROM tournaments WHERE name = ?"
    for title, organiser, named_after, stage, stored_terms in store.query(sql, name):
        with reading():
            terms = msgspec.json.decode(stored_terms, type=_Terms)
            return TournamentState(
                name,
                title,
                organiser,
                terms.rounds,
                terms.options,
                terms.deck,
                named_after,
                Stage(stage),
                _read_entrants(store, name),
                _read_rounds(store, name),
                terms.is_held,
            )
    return None


def _read_entrants(store: Store, name: str) -> tuple[Entrant, ...]:
    """Load a tournament's entrants, in order of entry."""
    sql = "SELECT coalesce(player, bot), level, withdrawn FROM entries WHERE tournament = ? ORDER BY number"
    return tuple(
        Entrant(id, level and Level(level), bool(withdrawn)) for id, level, withdrawn in store.query(sql, name)
    )


def _read_rounds(store: Store, name: str) -> tuple[tuple[RoundTable, ...], ...]:
    """Load the tables of each of a tournament's rounds, with their seats and scores."""
    seats: dict[tuple[int, int], list[DrawnSeat]] = defaultdict(list)
    sql = """SELECT round, number, coalesce(player, bot), share, money, counts FROM round_seats
             WHERE tournament = ? ORDER BY round, number, seat"""
    for round, number, entrant, share, money, counts in store.query(sql, name):
        score = None if share is None else Score(share, money)
        seats[round, number].append(DrawnSeat(entrant, score, bool(counts)))
    rounds: dict[int, list[RoundTable]] = defaultdict(list)
    sql = """SELECT round, number, table_name, is_scored, game, correction, season FROM round_tables
             WHERE tournament = ? ORDER BY round, number"""
    for round, number, table, is_scored, game, stored_correction, season in store.query(sql, name):
        correction = Correction(stored_correction) if stored_correction else None
        rounds[round].append(RoundTable(table, tuple(seats[round, number]), bool(is_scored), game, correction, season))
    return tuple(map(tuple, rounds.values()))


def _save_own_row(store: Store, state: TournamentState) -> None:
    """Store all but the entrants and rounds. One that was already over keeps its date and its season."""
    row = {
        "name": state.name,
        "title": state.title,
        "organiser": state.organiser,
        "named_after": state.named_after,
        "stage": state.stage,
        "terms": dump(_Terms(state.rounds, state.options, state.deck, state.is_held)),
        "updated": store.clock.date(),
        "season": seasons.count(store),
    }
    if not store.query("SELECT 1 FROM tournaments WHERE name = ? AND stage = ?", state.name, Stage.FINISHED):
        store.upsert("tournaments", row, key="name")


def save(store: Store, state: TournamentState, before: TournamentState | None) -> None:
    """Store a tournament. Only what differs from `before`, which is how it is stored now, is written."""
    _save_own_row(store, state)
    if before is None or before.entrants != state.entrants:
        store.write("DELETE FROM entries WHERE tournament = ?", state.name)
        for number, entrant in enumerate(state.entrants):
            row = (state.name, number, *_player_and_bot(entrant), entrant.level, entrant.withdrawn)
            store.write("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", *row)
    stored = _by_position(before) if before else {}
    wanted = _by_position(state)
    for position, table in stored.items():
        if wanted.get(position) != table:
            store.write("DELETE FROM round_tables WHERE tournament = ? AND round = ? AND number = ?", *position)
    entrants = {entrant.id: entrant for entrant in state.entrants}
    for position, table in wanted.items():
        if stored.get(position) != table:
            _insert_round_table(store, position, table, entrants)


def _by_position(state: TournamentState) -> dict[tuple[str, int, int], RoundTable]:
    """Index a tournament's tables by their key in the database: its name, the round and the table's number."""
    return {
        (state.name, round, number): table
        for round, tables in enumerate(state.drawn, 1)
        for number, table in enumerate(tables, 1)
    }


def _insert_round_table(
    store: Store, position: tuple[str, int, int], table: RoundTable, entrants: dict[str, Entrant]
) -> None:
    """Insert one table of a round, and its seats."""
    facts = (table.table, table.is_scored, table.game, table.correction, table.season)
    store.write("INSERT INTO round_tables VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *position, *facts)
    if table.correction and table.game:
        games.strike(store, table.game)
    for index, seat in enumerate(table.seats):
        score = (seat.score.share, seat.score.money) if seat.score else (None, None)
        row = (*position, index, *_player_and_bot(entrants[seat.entrant]), *score, seat.counts)
        store.write("INSERT INTO round_seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", *row)


def _player_and_bot(entrant: Entrant) -> tuple[str | None, str | None]:
    """Return the values of the `player` and `bot` columns for an entrant. One of the two is None."""
    return (None, entrant.id) if entrant.level else (entrant.id, None)


def save_winners(store: Store, tournament: str, entrants: list[Entrant]) -> None:
    """Record these entrants as a tournament's winners, in place of any others."""
    store.write("DELETE FROM titles WHERE tournament = ?", tournament)
    for entrant in entrants:
        store.write("INSERT INTO titles VALUES (?, ?, ?)", tournament, *_player_and_bot(entrant))


def drop(store: Store, name: str) -> None:
    """Delete a tournament, with its entries, rounds and winners."""
    store.write("DELETE FROM tournaments WHERE name = ?", name)


def rename(store: Store, old: str, new: str) -> None:
    """Give a tournament a new name, which is also its title."""
    store.write("UPDATE tournaments SET name = ?1, title = ?1, named_after = NULL WHERE name = ?2", new, old)


def headings(store: Store) -> list[HeadingRow]:
    """List every tournament, the one that changed last first."""
    rows = store.query("SELECT name, title, stage, updated FROM tournaments ORDER BY updated DESC")
    return [HeadingRow(name, title, Stage(stage), updated) for name, title, stage, updated in rows]


def finished_with_tables(store: Store) -> list[str]:
    """List the finished tournaments that still have tables to be closed."""
    sql = 'SELECT name FROM tournaments WHERE stage = ? AND name IN (SELECT "group" FROM tables)'
    return store.column(sql, Stage.FINISHED)


def entered_by(store: Store, player: str) -> list[str]:
    """List the tournaments that a player has ever entered, including any that they withdrew from."""
    return store.column("SELECT tournament FROM entries WHERE player = ?", player)


def named_after(store: Store, player: str) -> list[str]:
    """List the tournaments that have a player's name in their titles."""
    return store.column("SELECT name FROM tournaments WHERE named_after = ?", player)


def winners(store: Store, season: int | None, limit: int) -> list[WinnersRow]:
    """Return who won each tournament of a season, or of all time, the latest first. The banned are left out."""
    sql = f"""SELECT tournament, title, updated, coalesce(players.name, bot)
              FROM titles JOIN tournaments ON tournaments.name = tournament LEFT JOIN players ON id = player
              WHERE season = coalesce(?, season) AND coalesce(player, '') NOT IN ({people.BANNED_IDS})
              ORDER BY updated DESC, titles.rowid"""
    names: dict[tuple[str, str, float], list[str]] = defaultdict(list)
    for tournament, title, ended, name in store.query(sql, season):
        names[tournament, title, ended].append(name)
    return [WinnersRow(*heading, tuple(won)) for heading, won in names.items()][:limit]
