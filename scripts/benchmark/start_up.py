"""How long a host takes to start, with an empty data folder and with a large one."""

import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmark.servers import running_server

_GAMES = 10_000
_RECORD = Path(__file__).parents[2] / "tests/records/game-classic.json"


async def _median_start_seconds(folder):
    """Start a host five times, and return the median time until it says that it is listening."""
    times = []
    for _ in range(5):
        began = time.monotonic()
        async with running_server("ours", folder):
            times.append(time.monotonic() - began)
    return statistics.median(times)


def _store_finished_games(folder):
    """Put many copies of one finished game in a data folder's database."""
    record = _RECORD.read_text()
    sql = "INSERT INTO games (id, table_name, started, ended, record) VALUES (?, 't', 0, 1, ?)"
    with closing(sqlite3.connect(Path(folder, "host.sqlite3"))) as database, database:
        database.executemany(sql, ((f"game-{number}", record) for number in range(_GAMES)))


async def measure_start_up():
    """Print the time that a host takes to start, before and after its folder is filled with games."""
    with tempfile.TemporaryDirectory() as folder:
        print(f"a host with no finished games starts in {await _median_start_seconds(folder):.2f} s")
        _store_finished_games(folder)
        print(f"a host with {_GAMES} finished games starts in {await _median_start_seconds(folder):.2f} s")
