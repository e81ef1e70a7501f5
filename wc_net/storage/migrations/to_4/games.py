"""Moving each game's names out of its record, and into rows."""

import json
import sqlite3
from functools import cache

from wc_net.storage.migrations.to_4.names import NameOwners
from wc_net.storage.migrations.to_4.old import dump


def copy(db: sqlite3.Connection, names: NameOwners) -> None:
    """Copy every game to the new layout, with a row for each of its seats."""

    @cache
    def table_and_namesake(table: str) -> tuple[str, str | None]:
        """Return the table name to store, which is neutral if it names someone erased, and whom it is named after."""
        return ("table", None) if names.is_named_after_the_erased(table) else (table, names.named_after(table))

    sql = "SELECT id, table_name, started, ended, money, stood_in, record FROM old_games"
    for id, table, started, ended, money, stood_in, record in db.execute(sql):
        row = (id, *table_and_namesake(table), started, ended, money, stood_in, _without_names(record))
        db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
        for seat, holder in enumerate(names.seats.get(id, ())):
            db.execute("INSERT INTO game_seats VALUES (?, ?, ?, ?)", (id, seat, *holder))


def _without_names(stored: str | None) -> str | None:
    """Put seat numbers in place of a record's names. One that is damaged is kept as it is."""
    if stored is None:
        return None
    try:
        record = json.loads(stored)
        numbers = {name: str(number) for number, name in enumerate(record["players"], 1)}
        record["players"] = list(numbers.values())
        for race in record["races"]:
            race["starter"] = numbers[race["starter"]]
    except (ValueError, KeyError, TypeError):
        return stored
    return dump(record)
