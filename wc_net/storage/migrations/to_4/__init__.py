"""The migration from data folder 3 to 4, in which whatever refers to a player is a row with a foreign key.

Like every step, it uses none of the structs that the host uses today, since those will change.
"""

import sqlite3
from contextlib import suppress

import msgspec

from wc_net.storage.migrations.to_4 import games, layout, old, tables, tournaments
from wc_net.storage.migrations.to_4.names import NameOwners

_REPLACED = (
    *("players", "devices", "flags", "ignores", "ratings", "results", "chat"),
    *("tables", "seats", "games", "actions", "reviews", "tournaments", "titles"),
)
_COPIES = """
INSERT INTO players SELECT id, name, folded, code, settings FROM old_players;
INSERT INTO devices SELECT * FROM old_devices;
INSERT INTO flags SELECT * FROM old_flags;
INSERT INTO ignores SELECT * FROM old_ignores;
INSERT INTO ratings SELECT * FROM old_ratings;
INSERT OR IGNORE INTO results SELECT * FROM old_results WHERE game IN (SELECT id FROM old_games);
INSERT INTO actions SELECT * FROM old_actions WHERE game IN (SELECT id FROM old_games);
INSERT INTO reviews SELECT * FROM old_reviews WHERE game IN (SELECT id FROM old_games);
INSERT OR IGNORE INTO titles SELECT * FROM old_titles WHERE tournament IN (SELECT name FROM old_tournaments)
"""


def migrate(db: sqlite3.Connection) -> None:
    """Rename the old SQL tables to `old_*`, create the new ones, copy everything across, and drop the old ones."""
    for table in _REPLACED:
        for (index,) in db.execute("SELECT name FROM pragma_index_list(?) WHERE origin = 'c'", [table]).fetchall():
            db.execute(f"DROP INDEX {index}")
        db.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    for statement in (*layout.TABLES.split(";"), *_COPIES.split(";")):
        db.execute(statement)
    _copy_chat(db)
    stored_tables = old.read_tables(db)
    names = NameOwners(db, stored_tables)
    games.copy(db, names)
    tables.copy(db, stored_tables, names)
    tournaments.copy(db, stored_tables, names)
    for table in _REPLACED:
        db.execute(f"DROP TABLE old_{table}")
    _add_nameless_players(db)


def _copy_chat(db: sqlite3.Connection) -> None:
    """Copy each chat message from its JSON into columns. One that cannot be read is dropped."""
    for id, room, player, stored in db.execute("SELECT * FROM old_chat").fetchall():
        with suppress(msgspec.DecodeError):
            line = msgspec.json.decode(stored, type=old.OldChat)
            row = (id, room, player, line.name, line.text, line.reaction, line.phrase)
            db.execute("INSERT INTO chat VALUES (?, ?, ?, ?, ?, ?, ?)", row)


def _add_nameless_players(db: sqlite3.Connection) -> None:
    """Add a row for each erased player and each passing guest that something still refers to."""
    references = """SELECT tables.name, keys."from"
                    FROM sqlite_master AS tables, pragma_foreign_key_list(tables.name) AS keys
                    WHERE tables.type = 'table' AND keys."table" = 'players'"""
    for table, column in db.execute(references).fetchall():
        db.execute(f"INSERT OR IGNORE INTO players (id) SELECT {column} FROM {table} WHERE {column} IS NOT NULL")
