"""Moving each tournament's entrants and scores out of its JSON, and into rows."""

import secrets
import sqlite3

import msgspec

from wc_net import text
from wc_net.storage.migrations.to_4 import old
from wc_net.storage.migrations.to_4.names import NameOwners
from wc_net.storage.migrations.to_4.old import dump


def copy(db: sqlite3.Connection, tables: dict[str, old.OldTable], names: NameOwners) -> None:
    """Copy every tournament to the new layout. One that cannot be read stays unreadable."""
    for name, stage, state, updated, season in db.execute("SELECT * FROM old_tournaments").fetchall():
        try:
            tournament = msgspec.json.decode(state, type=old.OldTournament)
        except (msgspec.DecodeError, UnicodeError):
            sql = "INSERT INTO tournaments VALUES (?1, ?1, 'unknown', NULL, ?2, 'unreadable: ' || ?3, ?4, ?5)"
            db.execute(sql, (name, stage, state, updated, season))
            continue
        own_tables = {key: each for key, each in tables.items() if each.fixture and each.fixture.tournament == name}
        linked = _linked_entrants(db, tournament, own_tables, names)
        organiser = linked.get(tournament.organiser, tournament.organiser)
        if organiser not in names.players and names.has_an_erased_name(tournament.title):
            _give_a_neutral_name(db, tournament)
        named_after = organiser if text.has_name(tournament.title, names.players.get(organiser, "")) else None
        row = (tournament.name, tournament.title, organiser, named_after, stage, _terms(tournament), updated, season)
        db.execute("INSERT INTO tournaments VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
        _copy_entries(db, tournament, own_tables, linked)
        _copy_rounds(db, tournament, own_tables, linked)


def _terms(tournament: old.OldTournament) -> str:
    """Return the JSON that holds a tournament's number of rounds, options and deck."""
    options = {name: getattr(tournament, name) for name in ("clock", "odds", "take_backs", "sprint", "variants")}
    return dump({"rounds": tournament.rounds, "options": options, "deck": tournament.deck})


def _give_a_neutral_name(db: sqlite3.Connection, tournament: old.OldTournament) -> None:
    """Give a tournament a random name and title, and point its tables and winners at that name."""
    neutral = f"cup-{secrets.token_hex(4)}"
    db.execute('UPDATE tables SET "group" = ? WHERE "group" = ?', (neutral, tournament.name))
    db.execute("UPDATE titles SET tournament = ? WHERE tournament = ?", (neutral, tournament.name))
    tournament.name = neutral
    tournament.title = neutral


def _linked_entrants(
    db: sqlite3.Connection, tournament: old.OldTournament, tables: dict[str, old.OldTable], names: NameOwners
) -> dict[str, str]:
    """Map the id of each entrant who was linked to another entrant to that other's id.

    Linking moved their seats and results, but not their entry.
    """
    gone = {each.id for each in tournament.entrants if not each.level and each.id not in names.players}
    entered = {each.id for each in tournament.entrants} & names.players.keys()
    linked = {}
    for heat in (heat for heats in tournament.drawn for heat in heats):
        holders = dict(db.execute("SELECT seat, player FROM old_results WHERE game = ?", [heat.game]))
        if heat.table in tables:
            holders |= {at: seat.player for at, seat in enumerate(tables[heat.table].seats) if seat.player}
        for seat, entrant in enumerate(heat.entrants):
            if entrant in gone and holders.get(seat) in entered:
                linked[entrant] = holders[seat]
    return linked


def _copy_entries(
    db: sqlite3.Connection, tournament: old.OldTournament, tables: dict[str, old.OldTable], linked: dict[str, str]
) -> None:
    """Insert a tournament's entries, with only one for a person whose two entries were linked."""
    # Linking two entrants during a round withdrew them both.
    playing = {seat.player for table in tables.values() if table.stage == "playing" for seat in table.seats}
    wrongly_withdrawn = playing & set(linked.values())
    for number, entrant in enumerate(tournament.entrants):
        if entrant.id not in linked:
            player_and_bot = (None, entrant.id) if entrant.level else (entrant.id, None)
            withdrawn = entrant.withdrawn and entrant.id not in wrongly_withdrawn
            row = (tournament.name, number, *player_and_bot, entrant.level, withdrawn)
            db.execute("INSERT OR IGNORE INTO entries VALUES (?, ?, ?, ?, ?, ?)", row)


def _copy_rounds(
    db: sqlite3.Connection, tournament: old.OldTournament, tables: dict[str, old.OldTable], linked: dict[str, str]
) -> None:
    """Insert the tables and seats of each round, with their scores."""
    bots = {entrant.id for entrant in tournament.entrants if entrant.level}
    totals = _totals(tournament)
    for round, heats in enumerate(tournament.drawn, 1):
        # Of one person's two entries, the one with more points counts in each round that has both.
        drawn = sorted((entrant for heat in heats for entrant in heat.entrants), key=totals.__getitem__)
        counted = {linked.get(entrant, entrant): entrant for entrant in drawn}.values()
        for number, heat in enumerate(heats, 1):
            position = (tournament.name, round, number)
            table = tables[heat.table].name if heat.table in tables and round == len(tournament.drawn) else None
            db.execute(
                "INSERT INTO round_tables VALUES (?, ?, ?, ?, ?, ?)", (*position, table, bool(heat.scores), heat.game)
            )
            for seat, entrant in enumerate(heat.entrants):
                player_and_bot = (None, entrant) if entrant in bots else (linked.get(entrant, entrant), None)
                score = heat.scores[seat] if heat.scores else None
                row = (*position, seat, *player_and_bot, *(score or (None, None)), entrant in counted)
                db.execute("INSERT INTO round_seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)


def _totals(tournament: old.OldTournament) -> dict[str, int]:
    """Return each entrant's total share over all rounds."""
    totals = {entrant: 0 for heats in tournament.drawn for heat in heats for entrant in heat.entrants}
    for heat in (heat for heats in tournament.drawn for heat in heats):
        for entrant, score in zip(heat.entrants, heat.scores or (), strict=False):
            totals[entrant] += score[0] if score else 0
    return totals
