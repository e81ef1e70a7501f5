"""The steps that make the database's layout. The last to mention a table has its present columns."""

import sqlite3
from collections.abc import Callable

from wc_net.storage.migrations import to_4

# Step n takes a database from version n to n + 1. A released step is never edited: add another.
# A step is SQL, or a function that is called inside the transaction.
MIGRATIONS: list[str | Callable[[sqlite3.Connection], None]] = [
    """
    CREATE TABLE players (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, folded TEXT NOT NULL,
        key TEXT UNIQUE, code TEXT UNIQUE, settings TEXT NOT NULL
    );
    CREATE INDEX players_by_name ON players (folded);
    CREATE TABLE tables (name TEXT PRIMARY KEY, stage TEXT NOT NULL, state TEXT NOT NULL, updated REAL NOT NULL);
    CREATE INDEX tables_by_age ON tables (updated);
    CREATE TABLE seats (
        player TEXT NOT NULL, table_name TEXT NOT NULL, visited REAL NOT NULL, PRIMARY KEY (player, table_name)
    ) WITHOUT ROWID;
    CREATE INDEX seats_by_table ON seats (table_name);
    CREATE TABLE games (
        id TEXT PRIMARY KEY, table_name TEXT NOT NULL, players TEXT NOT NULL,
        started REAL NOT NULL, ended REAL, record TEXT
    );
    CREATE TABLE actions (
        game TEXT NOT NULL, seq INTEGER NOT NULL, action TEXT NOT NULL, PRIMARY KEY (game, seq)
    ) WITHOUT ROWID;
    CREATE TABLE results (
        player TEXT NOT NULL, game TEXT NOT NULL, ended REAL NOT NULL,
        seat INTEGER NOT NULL, place INTEGER NOT NULL, money INTEGER NOT NULL, PRIMARY KEY (player, ended, game)
    ) WITHOUT ROWID;
    CREATE TABLE ratings (
        player TEXT PRIMARY KEY, mu REAL NOT NULL, sigma REAL NOT NULL, games INTEGER NOT NULL, wins INTEGER NOT NULL
    );
    """,
    """
    CREATE TABLE devices (key TEXT PRIMARY KEY, player TEXT NOT NULL, added REAL, seen REAL) WITHOUT ROWID;
    CREATE INDEX devices_by_player ON devices (player);
    INSERT INTO devices (key, player) SELECT key, id FROM players WHERE key IS NOT NULL;
    UPDATE players SET key = NULL;
    CREATE TABLE present (id TEXT PRIMARY KEY, name TEXT NOT NULL, key TEXT, code TEXT) WITHOUT ROWID;
    CREATE TABLE flags (player TEXT NOT NULL, flag TEXT NOT NULL, PRIMARY KEY (player, flag)) WITHOUT ROWID;
    CREATE TABLE ignores (
        player TEXT NOT NULL, other TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (player, other)
    ) WITHOUT ROWID;
    CREATE TABLE options (name TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE chat (id INTEGER PRIMARY KEY, room TEXT NOT NULL, player TEXT NOT NULL, line TEXT NOT NULL);
    CREATE INDEX chat_by_room ON chat (room);
    ALTER TABLE games ADD COLUMN stood_in TEXT;
    ALTER TABLE results ADD COLUMN early INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE results ADD COLUMN rating REAL;
    CREATE INDEX results_by_game ON results (game);
    """,
    """
    CREATE TABLE decks (id TEXT PRIMARY KEY, deck TEXT NOT NULL);
    CREATE TABLE tournaments (
        name TEXT PRIMARY KEY, stage TEXT NOT NULL, state TEXT NOT NULL, updated REAL NOT NULL, season INTEGER NOT NULL
    );
    CREATE TABLE titles (tournament TEXT NOT NULL, player TEXT, bot TEXT);
    CREATE TABLE seasons (number INTEGER PRIMARY KEY, title TEXT NOT NULL);
    INSERT INTO seasons VALUES (1, '');
    CREATE TABLE reviews (game TEXT PRIMARY KEY, edition INTEGER NOT NULL, assessments BLOB NOT NULL);
    ALTER TABLE games ADD COLUMN money TEXT;
    ALTER TABLE results ADD COLUMN season INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE results ADD COLUMN share INTEGER NOT NULL DEFAULT 0;
    UPDATE results SET share = coalesce((
        SELECT (60 * sum(other.place > results.place) + 60 * sum(other.place >= results.place)) / count(*)
        FROM results AS other WHERE other.game = results.game AND other.player != results.player
    ), 0) WHERE NOT early;
    CREATE INDEX results_by_season ON results (season, player, share, money);
    """,
    to_4.migrate,
    """
    CREATE TABLE unseen_endings (
        player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
        game TEXT NOT NULL REFERENCES games ON UPDATE CASCADE ON DELETE CASCADE,
        details TEXT NOT NULL, PRIMARY KEY (player, game)
    ) WITHOUT ROWID;
    CREATE INDEX unseen_endings_by_game ON unseen_endings (game);
    """,
    """
    ALTER TABLE devices ADD COLUMN description TEXT;
    """,
    """
    ALTER TABLE games ADD COLUMN daily TEXT;
    ALTER TABLE game_seats ADD COLUMN bot TEXT;
    CREATE TABLE daily_tries (
        player TEXT NOT NULL REFERENCES players ON DELETE CASCADE, day TEXT NOT NULL,
        game TEXT NOT NULL, began REAL NOT NULL, money INTEGER, place INTEGER, PRIMARY KEY (player, day)
    ) WITHOUT ROWID;
    CREATE INDEX daily_tries_by_day ON daily_tries (day);
    CREATE TABLE puzzle_answers (
        player TEXT NOT NULL REFERENCES players ON DELETE CASCADE, puzzle TEXT NOT NULL,
        is_solved INTEGER NOT NULL, answered REAL NOT NULL, PRIMARY KEY (player, puzzle)
    ) WITHOUT ROWID;
    """,
    """
    ALTER TABLE round_tables ADD COLUMN correction TEXT;
    ALTER TABLE round_tables ADD COLUMN season INTEGER;
    ALTER TABLE seasons ADD COLUMN counted TEXT NOT NULL DEFAULT 'all';
    ALTER TABLE seasons ADD COLUMN best INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE chat ADD COLUMN said REAL;
    CREATE TABLE chat_seen (
        line INTEGER NOT NULL REFERENCES chat ON DELETE CASCADE,
        player TEXT NOT NULL REFERENCES players ON DELETE CASCADE, PRIMARY KEY (line, player)
    ) WITHOUT ROWID;
    CREATE INDEX chat_seen_by_player ON chat_seen (player);
    CREATE TABLE dismissals (
        player TEXT NOT NULL PRIMARY KEY REFERENCES players ON DELETE CASCADE, code TEXT NOT NULL, title TEXT NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE alert_topics (
        player TEXT NOT NULL PRIMARY KEY REFERENCES players ON DELETE CASCADE,
        topic TEXT NOT NULL, language TEXT NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE alerted_turns (
        player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
        game TEXT NOT NULL REFERENCES games ON UPDATE CASCADE ON DELETE CASCADE,
        turn TEXT NOT NULL, PRIMARY KEY (game, player)
    ) WITHOUT ROWID;
    CREATE INDEX alerted_turns_by_player ON alerted_turns (player);
    """,
    """
    ALTER TABLE games ADD COLUMN is_in_a_tournament INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN is_struck INTEGER NOT NULL DEFAULT 0;
    UPDATE games SET is_in_a_tournament = 1 WHERE id IN (SELECT game FROM round_tables)
        OR (ended IS NULL AND table_name IN (SELECT table_name FROM round_tables));
    UPDATE games SET is_struck = 1 WHERE id IN (SELECT game FROM round_tables WHERE correction NOT NULL);
    """,
]
