"""Moving each table's players out of its JSON, and into rows."""

import secrets
import sqlite3
from collections.abc import Iterator
from typing import Any

from wc_net.storage.migrations.to_4 import old
from wc_net.storage.migrations.to_4.names import NameOwners
from wc_net.storage.migrations.to_4.old import dump

_Note = tuple[str, str | None, dict[str, Any]]


def copy(db: sqlite3.Connection, tables: dict[str, old.OldTable], names: NameOwners) -> None:
    """Copy every table to the new layout. One that cannot be read stays unreadable."""
    tournaments = {name for (name,) in db.execute("SELECT name FROM old_tournaments")}
    for name, stage, state, updated in db.execute("SELECT * FROM old_tables").fetchall():
        table = tables.get(name)
        if table is None:
            # The prefix keeps it unreadable, so that it is not taken for an empty table.
            sql = "INSERT INTO tables VALUES (?1, ?1, NULL, NULL, NULL, NULL, ?2, 0, 'unreadable: ' || ?3, ?4)"
            db.execute(sql, (name, stage, state, updated))
        # Deleting a tournament could leave its tables behind, and those are dropped.
        elif table.fixture is None or table.fixture.tournament in tournaments:
            _copy_table(db, table, names, updated)


def _copy_table(db: sqlite3.Connection, table: old.OldTable, names: NameOwners, updated: float) -> None:
    """Insert one table with its seats and notes. If it is named after someone erased, it gets a neutral name."""
    visits = dict(db.execute("SELECT player, visited FROM old_seats WHERE table_name = ?", [table.name]))
    if names.is_named_after_the_erased(table.name):
        neutral = f"table-{secrets.token_hex(4)}"
        db.execute("UPDATE chat SET room = ? WHERE room = ?", (neutral, table.name))
        table.name = neutral
        table.title = neutral
    named_after = names.named_after(table.name)
    group = table.fixture.tournament if table.fixture else None
    is_over = group is not None and table.stage == "finished"
    row = (table.name, table.title, table.owner, named_after, group, table.code, table.stage, is_over)
    db.execute("INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (*row, dump(_state_json(table)), updated))
    for index, seat in enumerate(table.seats):
        is_erased = seat.player is not None and seat.player not in names.players
        details = {
            "level": seat.level,
            "program": seat.program,
            "ready": seat.ready,
            "wins": seat.wins,
            "taken_over": seat.taken_over,
            "hints_allowed": seat.helped,
            "in_browser": seat.dozes,
        }
        name = None if is_erased else seat.name
        visited = visits.get(seat.player, updated)
        db.execute(
            "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?)",
            (table.name, index, seat.player, name, dump(details), visited),
        )
    for path, player, fields in _notes(table):
        db.execute("INSERT INTO table_notes VALUES (NULL, ?, ?, ?, ?)", (table.name, path, player, dump(fields)))


def _state_json(table: old.OldTable) -> dict[str, Any]:
    """Return the part of a table that data folder 4 still stores as JSON."""
    state: dict[str, Any] = {
        "options": {
            "clock": table.clock,
            "odds": bool(table.odds),
            "wait": table.wait,
            "take_backs": table.take_backs,
            "sprint": table.sprint,
            "variants": table.variants,
        },
        "odds_were_chosen": table.odds is not None,
        "deck": table.deck,
        "old_codes": table.old_codes,
        "games": table.games,
        "seq": table.seq,
    }
    if table.fixture:
        state["policy"] = {
            "is_listed": False,
            "has_fixed_seats": True,
            "allows_rematch": False,
            "offers_ready_after_the_game": not table.fixture.last_round,
            "limits_delays": True,
        }
    if table.ended:
        state["last_game"] = {"id": table.ended.game, "stood_in": table.ended.stood_in}
    if table.game:
        state["game"] = {
            "id": table.game,
            "began": table.began,
            "is_finished": table.stage == "finished",
            "is_paused": table.paused,
            "race": table.race,
            "next_seat": next((at for at, seat in enumerate(table.seats) if seat.player == table.awaited), 0),
            "rolls_due": table.rolls_due,
            "stood_in": table.stood_in,
        }
    return state


def _notes(table: old.OldTable) -> Iterator[_Note]:
    """Yield a table's rows of `table_notes`: the path of a list, a player, and that item's other fields."""
    for player in table.banned:
        yield "removals", player, {}
    for player, wins in table.wins_away.items():
        yield "kept_wins", player, {"wins": wins}
    if table.ended:
        for player, seen in table.ended.seen.items():
            yield "last_game.absences", player, {"seen": seen}
    if table.game:
        yield from _notes_of_the_game(table)


def _notes_of_the_game(table: old.OldTable) -> Iterator[_Note]:
    """Yield the rows of `table_notes` that are about a table's present game."""
    for spell in table.spells:
        yield "game.tenures", spell.pop("player", None), spell
    for ask in table.asks:
        yield "game.take_back_requests", ask.pop("player", None), ask
    for departure in table.departures:
        yield "game.departures", departure.player, {"seat": departure.seat, "gave_up": not departure.taken_by}
        if departure.taken_by:
            yield "game.conduct", departure.taken_by, {"reason": "removed-a-rival"}
    for player in table.advantaged:
        yield "game.conduct", player, {"reason": "had-help"}
    for player in dict.fromkeys(seat.player for seat in table.seats if seat.player):
        yield "game.absences", player, {"seen": table.seen.get(player, 0)}
        # Who took the move back was not stored, and all were told that the game could not raise their rating.
        if table.unrated:
            yield "game.conduct", player, {"reason": "took-back"}
