"""The data folder and the SQLite databases in it."""
