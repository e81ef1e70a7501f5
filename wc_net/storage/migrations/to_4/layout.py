"""The tables that data folder 4 replaces or adds."""

# A row that is one player's alone is deleted with them.
_OWN = "NOT NULL REFERENCES players ON DELETE CASCADE"
# A row that other people share outlives them, and then refers to a row of `players` that has no name.
_SHARED = "REFERENCES players DEFERRABLE INITIALLY DEFERRED"
_CASCADE = "ON UPDATE CASCADE ON DELETE CASCADE"

TABLES = f"""
CREATE TABLE players (
    id TEXT PRIMARY KEY, name TEXT, folded TEXT, code TEXT UNIQUE, settings TEXT NOT NULL DEFAULT '{{}}'
);
CREATE INDEX players_by_name ON players (folded);
CREATE TABLE devices (key TEXT PRIMARY KEY, player TEXT {_OWN}, added REAL, seen REAL) WITHOUT ROWID;
CREATE INDEX devices_by_player ON devices (player);
CREATE TABLE flags (player TEXT {_OWN}, flag TEXT NOT NULL, PRIMARY KEY (player, flag)) WITHOUT ROWID;
CREATE TABLE ignores (
    player TEXT {_OWN}, other TEXT {_OWN}, name TEXT NOT NULL, PRIMARY KEY (player, other)
) WITHOUT ROWID;
CREATE INDEX ignores_by_other ON ignores (other);
CREATE TABLE ratings (
    player TEXT {_OWN} PRIMARY KEY, mu REAL NOT NULL, sigma REAL NOT NULL, games INTEGER NOT NULL, wins INTEGER NOT NULL
);
CREATE TABLE chat (
    id INTEGER PRIMARY KEY, room TEXT NOT NULL, player TEXT {_OWN},
    name TEXT NOT NULL, text TEXT NOT NULL, reaction TEXT, phrase TEXT
);
CREATE INDEX chat_by_room ON chat (room);
CREATE INDEX chat_by_player ON chat (player);

CREATE TABLE tables (
    name TEXT PRIMARY KEY, title TEXT NOT NULL, owner TEXT {_SHARED}, named_after TEXT {_SHARED},
    "group" TEXT REFERENCES tournaments ON UPDATE CASCADE, code TEXT,
    stage TEXT NOT NULL, is_over INTEGER NOT NULL, state TEXT NOT NULL, updated REAL NOT NULL
);
CREATE INDEX tables_by_age ON tables (updated);
CREATE INDEX tables_by_group ON tables ("group");
CREATE TABLE seats (
    table_name TEXT NOT NULL REFERENCES tables {_CASCADE}, seat INTEGER NOT NULL,
    player TEXT {_SHARED}, name TEXT, details TEXT NOT NULL, visited REAL NOT NULL, PRIMARY KEY (table_name, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player);
CREATE TABLE table_notes (
    id INTEGER PRIMARY KEY, table_name TEXT NOT NULL REFERENCES tables {_CASCADE},
    path TEXT NOT NULL, player TEXT {_SHARED}, details TEXT NOT NULL
);
CREATE INDEX table_notes_by_table ON table_notes (table_name);
CREATE INDEX table_notes_by_player ON table_notes (player);

CREATE TABLE games (
    id TEXT PRIMARY KEY, table_name TEXT NOT NULL, named_after TEXT {_SHARED},
    started REAL NOT NULL, ended REAL, money TEXT, stood_in TEXT, record TEXT
);
CREATE INDEX games_by_named_after ON games (named_after);
CREATE TABLE game_seats (
    game TEXT NOT NULL REFERENCES games {_CASCADE}, seat INTEGER NOT NULL,
    player TEXT {_SHARED}, name TEXT, PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE INDEX game_seats_by_player ON game_seats (player);
CREATE TABLE actions (
    game TEXT NOT NULL REFERENCES games {_CASCADE}, seq INTEGER NOT NULL, action TEXT NOT NULL, PRIMARY KEY (game, seq)
) WITHOUT ROWID;
CREATE TABLE reviews (
    game TEXT PRIMARY KEY REFERENCES games {_CASCADE}, edition INTEGER NOT NULL, assessments BLOB NOT NULL
);
CREATE TABLE results (
    player TEXT {_OWN}, game TEXT NOT NULL REFERENCES games {_CASCADE}, ended REAL NOT NULL,
    seat INTEGER NOT NULL, place INTEGER NOT NULL, money INTEGER NOT NULL, early INTEGER NOT NULL, rating REAL,
    season INTEGER NOT NULL, share INTEGER NOT NULL, PRIMARY KEY (player, ended, game), UNIQUE (game, player)
) WITHOUT ROWID;
CREATE INDEX results_by_season ON results (season, player, share, money);

CREATE TABLE tournaments (
    name TEXT PRIMARY KEY, title TEXT NOT NULL, organiser TEXT NOT NULL {_SHARED}, named_after TEXT {_SHARED},
    stage TEXT NOT NULL, terms TEXT NOT NULL, updated REAL NOT NULL, season INTEGER NOT NULL
);
CREATE TABLE entries (
    tournament TEXT NOT NULL REFERENCES tournaments {_CASCADE}, number INTEGER NOT NULL,
    player TEXT {_SHARED}, bot TEXT, level TEXT, withdrawn INTEGER NOT NULL,
    PRIMARY KEY (tournament, number), UNIQUE (player, tournament)
);
CREATE TABLE round_tables (
    tournament TEXT NOT NULL REFERENCES tournaments {_CASCADE}, round INTEGER NOT NULL, number INTEGER NOT NULL,
    table_name TEXT REFERENCES tables ON UPDATE CASCADE ON DELETE SET NULL, is_scored INTEGER NOT NULL, game TEXT,
    PRIMARY KEY (tournament, round, number)
) WITHOUT ROWID;
CREATE INDEX round_tables_by_table ON round_tables (table_name);
CREATE TABLE round_seats (
    tournament TEXT NOT NULL, round INTEGER NOT NULL, number INTEGER NOT NULL, seat INTEGER NOT NULL,
    player TEXT {_SHARED}, bot TEXT, share INTEGER, money INTEGER, counts INTEGER NOT NULL,
    PRIMARY KEY (tournament, round, number, seat),
    FOREIGN KEY (tournament, round, number) REFERENCES round_tables {_CASCADE}
) WITHOUT ROWID;
CREATE INDEX round_seats_by_player ON round_seats (player);
CREATE TABLE titles (
    tournament TEXT NOT NULL REFERENCES tournaments {_CASCADE},
    player TEXT REFERENCES players ON DELETE CASCADE, bot TEXT, UNIQUE (player, tournament)
)
"""
