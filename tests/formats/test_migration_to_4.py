"""Data folder 4 keeps all that the earlier ones hold, and mends what 0.2.0 left wrong.

`data-folder-3-with-faults` was made by 0.2.0. In it Zebedee, Yolanda, Wilbur and Xerxes have erased themselves.
"Old Cup" is over and still has its table. Two entrants were linked between the rounds of "Break Cup", and two more
during "Spin Cup".
"""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.harness.host import HostHarness, until
from wc_core.record import read_record, write_record
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.storage import games, tables, tournaments
from wc_tui.cli import main

HERE = Path(__file__).parent
WITH_FAULTS = "data-folder-3-with-faults"
EXPECTED = json.loads((HERE / WITH_FAULTS / "expected.json").read_text())
ERASED = re.compile("Zebedee|Yolanda|Wilbur|Xerxes", re.IGNORECASE)


@pytest.fixture
async def open_sample(tmp_path):
    """Yield a function that starts a host on a copy of a sample, after running any SQL in `damage` on it."""
    harnesses = []

    def open_sample(name, damage=None):
        shutil.copytree(HERE / name, tmp_path, dirs_exist_ok=True)
        if damage:
            with closing(sqlite3.connect(tmp_path / "host.sqlite3")) as db, db:
                db.execute(damage)
        harnesses.append(HostHarness(tmp_path))
        return harnesses[0]

    yield open_sample
    await harnesses[0].close()


@pytest.mark.parametrize("name", ["data-folder-1", "data-folder-2", "data-folder-3", WITH_FAULTS])
async def test_every_player_seat_rating_result_and_record_is_kept(open_sample, name):
    store = open_sample(name).store
    with closing(sqlite3.connect(f"{(HERE / name / 'host.sqlite3').as_uri()}?immutable=1", uri=True)) as old:
        for sql in (
            "SELECT id, name, code, settings FROM players WHERE name IS NOT NULL",
            "SELECT * FROM ratings",
            "SELECT player, game, ended, seat, place, money FROM results",
            "SELECT * FROM actions",
            "SELECT id, started, ended FROM games",
        ):
            assert sorted(store.query(sql)) == sorted(old.execute(sql))
        seats = "SELECT DISTINCT player, table_name FROM seats WHERE player IS NOT NULL"
        assert len(store.query(seats)) == len(old.execute(seats).fetchall())
        for game, record in old.execute("SELECT id, record FROM games WHERE record IS NOT NULL"):
            before = read_record(record.encode())
            after = games.record(store, game)
            assert after.game == before.game
            assert all(was == now or ERASED.match(was) for was, now in zip(before.players, after.players, strict=True))
    assert store.query("PRAGMA foreign_key_check") == []


async def test_export_gives_the_same_record_before_and_after(open_sample, tmp_path, capsys):
    ((game, record),) = EXPECTED["records"].items()
    shutil.copytree(HERE / WITH_FAULTS, tmp_path / "unmigrated")
    assert main(["export", game, "--data-dir", str(tmp_path / "unmigrated")]) == 0
    assert json.loads(capsys.readouterr().out) == record
    assert json.loads(write_record(games.record(open_sample(WITH_FAULTS).store, game))) == record


async def test_the_names_of_erased_people_are_removed_from_the_files(open_sample, tmp_path):
    assert ERASED.search((HERE / WITH_FAULTS / "host.sqlite3").read_text(errors="ignore"))
    open_sample(WITH_FAULTS)
    for name in ("host.sqlite3", "host.sqlite3-wal"):
        assert not ERASED.search((tmp_path / name).read_text(errors="ignore"))


async def test_someone_who_erases_themselves_later_leaves_no_earlier_name(open_sample):
    harness = open_sample(WITH_FAULTS)
    await (await harness.guest("x", key="Ann")).ask(c.Erase())
    assert not re.search(r"\bann(a)?\b", "".join(harness.db.iterdump()), re.IGNORECASE)


async def test_a_passing_guests_chat_is_kept(open_sample):
    newcomer = await open_sample(WITH_FAULTS).guest("new", c.Browse())
    assert newcomer.last(m.Chat) == m.Chat("passer", "bye", lobby=True, earlier=True)


async def test_a_finished_tournaments_table_is_closed(open_sample):
    store = open_sample(WITH_FAULTS).store
    assert tables.in_group(store, "old-cup")
    await until(lambda: not tables.in_group(store, "old-cup"))


async def test_entrants_who_were_linked_between_rounds_get_their_points_back(open_sample):
    linked = await open_sample(WITH_FAULTS).guest("x", c.Follow("break-cup"), key=EXPECTED["linked"]["key"])
    assert len(linked.last(m.Tournament).standings) == 7
    assert linked.last(m.Tournament).mine.points == EXPECTED["linked"]["points"]


async def test_entrants_who_were_linked_during_a_round_have_one_entry_again(open_sample):
    harness = open_sample(WITH_FAULTS)
    linked = await harness.guest("x", c.Follow("spin-cup"), key="s0")
    assert len(linked.last(m.Tournament).standings) == 7
    assert linked.last(m.Tournament).entered
    drawn = [who for table in tournaments.find(harness.store, "spin-cup").latest_round for who in table.entrants]
    assert len(drawn) == 7
    assert len(set(drawn)) == 7


@pytest.mark.parametrize(
    ("damage", "command"),
    [
        ("UPDATE tables SET state = x'00ff' WHERE name = 'ann'", c.Join("ann")),
        ("UPDATE tables SET state = '{}' WHERE name = 'ann'", c.Join("ann")),
        ("UPDATE tournaments SET state = '{' WHERE name = 'spin-cup'", c.Follow("spin-cup")),
    ],
)
async def test_one_damaged_row_stays_unreadable_and_the_rest_is_migrated(open_sample, damage, command):
    guest = await open_sample(WITH_FAULTS, damage).guest("new", c.Follow("break-cup"))
    assert await guest.ask(command) == "unreadable"


async def test_a_title_is_kept_if_the_erased_person_whose_name_it_has_was_never_there(open_sample):
    damage = "UPDATE tournaments SET state = json_set(state, '$.title', 'Yolanda Cup') WHERE name = 'spin-cup'"
    assert tournaments.find(open_sample(WITH_FAULTS, damage).store, "spin-cup").title == "Yolanda Cup"


async def test_the_name_of_a_rival_who_was_linked_after_the_game_is_kept(open_sample):
    # Linking Zebedee to Cy would have left what erasing did, but with one more game counted in Cy's rating.
    linked = "UPDATE ratings SET games = games + 1 WHERE player = (SELECT id FROM players WHERE name = 'Cy')"
    store = open_sample(WITH_FAULTS, linked).store
    assert ["Zebedee", "Cy"] in [game.players for game in games.every_game(store)]
