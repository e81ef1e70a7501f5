"""Samples of each released format. They are never edited: whatever a release wrote must open for good."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgpack
import pytest
from msgspec.structs import astuple

from tests.harness.alerts import KeptAlerts
from tests.harness.host import HostHarness, play, play_round, until, until_reaches
from wc_core import replay
from wc_net.protocol import commands as c
from wc_net.protocol import frames
from wc_net.protocol import messages as m
from wc_net.ssh.client_keys import KnownHosts
from wc_net.ssh.target import Target

HERE = Path(__file__).parent
# Fields that a host's messages have gained since the sample was made, and that a client may count on.
ALWAYS_SENT_NOW = {
    "history": {
        "season": {"type": "season", "number": 1, "seasons": 1, "title": "", "standings": [], "titles": []},
        "titles": [],
    }
}


def decoded(frame):
    """Return the map that is in a whole frame."""
    return msgpack.unpackb(frame[4:])


def contains(now, frozen):
    """Return whether everything that is in `frozen` is also in `now`, whose maps may have gained keys."""
    if isinstance(frozen, dict):
        return isinstance(now, dict) and all(key in now and contains(now[key], value) for key, value in frozen.items())
    if isinstance(frozen, list):
        return isinstance(now, list) and len(now) == len(frozen) and all(map(contains, now, frozen))
    return now == frozen


def copy_sample(name, folder):
    """Copy a sample data folder into `folder`, and return what its expected.json holds."""
    shutil.copytree(HERE / name, folder, dirs_exist_ok=True)
    return json.loads((folder / "expected.json").read_text())


@pytest.mark.parametrize("name", ["record-1", "record-2"])
def test_an_old_record_replays_to_the_same_result(name):
    assert replay((HERE / f"{name}.json").read_bytes()) == json.loads((HERE / f"{name}.result.json").read_text())


async def test_data_folder_1_opens_and_its_game_can_be_finished(tmp_path):
    expected = copy_sample("data-folder-1", tmp_path)
    harness = HostHarness(tmp_path)
    ann = await harness.guest("x", c.AskHistory(), c.Join("friday"), key="ann")
    bo = await harness.guest("y", c.Rejoin(expected["code"]), c.Join("friday"), key=None)
    assert ann.me.name == "安"
    assert ann.me.settings == {"theme": "light"}
    assert bo.me.name == "bo"
    assert contains(decoded(frames.encode(ann.update)), expected["update"])
    assert contains(decoded(frames.encode(ann.last(m.History))), expected["history"])
    await ann.do(c.AskRecord(ann.last(m.History).games[0].id))
    assert replay(ann.last(m.GameRecord).json) == replay((HERE / "record-1.json").read_bytes())
    assert await (await harness.guest("eve")).ask(c.Join("friday", ann.table.code)) == "removed"
    await play([ann, bo])
    await harness.close()
    assert KnownHosts(tmp_path).fingerprint(Target("barn", 2222)) == "SHA256:sample"


async def test_data_folder_1_is_copied_and_then_migrated_whole(tmp_path):
    shutil.copytree(HERE / "data-folder-1", tmp_path, dirs_exist_ok=True)
    harness = HostHarness(tmp_path)
    with closing(sqlite3.connect(tmp_path / "host.sqlite3.v1")) as old:
        players = old.execute("SELECT id, name, key, code FROM players").fetchall()
        assert players
        assert [astuple(harness.store.player(row[0]))[:4] for row in players] == players
        for table in ("ratings", "actions"):
            old_rows = old.execute(f"SELECT * FROM {table}").fetchall()
            assert old_rows
            assert harness.store.query(f"SELECT * FROM {table}") == old_rows
    await harness.close()


async def test_data_folder_2_opens_with_its_devices_chat_and_bans(tmp_path):
    expected = copy_sample("data-folder-2", tmp_path)
    harness = HostHarness(tmp_path)
    ann = await harness.guest("x", c.AskHistory(), c.AskProfile(), c.Join("friday"), key="web:phone")
    for name, kind in (("update", m.Update), ("history", m.History), ("profile", m.Profile)):
        assert contains(decoded(frames.encode(ann.last(kind))), expected[name])
    assert ann.me.name == "安"
    assert ann.me.muting == ("op",)
    assert ann.last(m.Chat).phrase == "ouch"
    bo = await harness.guest("y", c.Rejoin(expected["code"]), c.Join("friday"), key=None)
    await play([ann, bo], lambda: bo.view.turn == 1 and bo.view.roll)
    assert bo.view.roll == expected["roll"]
    club = (await harness.guest("op", c.AskClub())).last(m.Club)
    assert club.banned == ("troll",)
    assert club.knock
    await play([ann, bo])
    await harness.close()


async def test_data_folder_3_opens_and_its_tournament_can_be_finished(tmp_path):
    expected = copy_sample("data-folder-3", tmp_path)
    harness = HostHarness(tmp_path)
    ann = await harness.guest("x", c.AskHistory(), c.AskSeason(1), c.Enter("cup"), key="ann")
    await until(lambda: ann.update)
    for kind in (m.Update, m.History, m.Season, m.Tournament):
        assert contains(decoded(frames.encode(ann.last(kind))), expected[kind.__name__.lower()])
    await ann.do(c.AskReview(expected["game"]))
    await until_reaches(lambda: len(ann.all(m.Review)), 1)
    await play_round([ann, *[await harness.guest(name, c.Enter("cup")) for name in ("bo", "cy", "di")]])
    assert ann.last(m.Tournament).stage == "finished"
    assert ann.table.deck == "ponies"
    await harness.close()


async def test_data_folder_4_opens_with_its_links_removals_and_result_reasons(tmp_path):
    expected = copy_sample("data-folder-4", tmp_path)
    harness = HostHarness(tmp_path)
    ann = await harness.guest("x", c.Join("安 friday"), key="ann")
    linked = await harness.guest("x", c.AskHistory(), c.Enter("cup"), key="p1")
    assert contains(decoded(frames.encode(ann.update)), expected["update"])
    assert contains(decoded(frames.encode(linked.last(m.Tournament))), expected["tournament"])
    assert contains(decoded(frames.encode(linked.last(m.History))), expected["history"])
    assert ann.last(m.Chat).text == "你好"
    assert await (await harness.guest("di")).ask(c.Join(ann.table.name, ann.table.code)) == "removed"
    bo = await harness.guest("bo", c.Join(ann.table.name))
    await ann.do(c.Configure(paused=False))
    await play([ann, bo])
    assert ann.update.result_reason == "removed-a-rival"
    assert bo.update.result_reason == "had-help"
    await harness.close()


async def test_data_folder_5_opens_with_its_unseen_ending_marks_speed_and_hold(tmp_path):
    expected = copy_sample("data-folder-5", tmp_path)
    harness = HostHarness(tmp_path)
    bo = await harness.guest("x", c.Join("ascot"), key="bo")
    assert contains(decoded(frames.encode(bo.update)), expected["update"])
    assert contains(decoded(frames.encode(bo.last(m.Ending))), expected["ending"])
    await harness.close()


async def test_data_folder_6_opens_with_its_devices_descriptions(tmp_path):
    expected = copy_sample("data-folder-6", tmp_path)
    harness = HostHarness(tmp_path)
    ann = await harness.guest("x", c.AskProfile(), key="ann")
    assert sorted(device.description or "" for device in ann.last(m.Profile).devices) == expected["descriptions"]
    await harness.close()


async def test_data_folder_7_opens_with_its_daily_race_and_answers_to_puzzles(tmp_path):
    expected = copy_sample("data-folder-7", tmp_path)
    harness = HostHarness(tmp_path)
    ann = await harness.guest("x", c.AskDaily(), c.AskPuzzles(), key="ann")
    assert contains(decoded(frames.encode(ann.last(m.DailyResults))), expected["daily"])
    assert contains(decoded(frames.encode(ann.last(m.Puzzles))), expected["puzzles"])
    await harness.close()


async def test_data_folder_8_opens_with_its_hold_cardboard_season_chat_and_alerts(tmp_path):
    expected = copy_sample("data-folder-8", tmp_path)
    harness = HostHarness(tmp_path, alert_sender=KeptAlerts())
    ann = await harness.guest("x", c.Browse(), c.Follow("cup"), c.AskSeason(), c.SetAlerts(), key="p0")
    # A season's standings now mark results from cardboard.
    for placing in expected["Season"]["standings"]:
        placing["corrected"] = True
    for kind in (m.Tournament, m.Season, m.Chat, m.Alerts):
        assert contains(decoded(frames.encode(ann.last(kind))), expected[kind.__name__])
    await harness.close()


async def test_data_folder_9_opens_with_the_season_of_a_deleted_tournament(tmp_path):
    expected = copy_sample("data-folder-9", tmp_path)
    harness = HostHarness(tmp_path)
    ann = await harness.guest("x", c.AskSeason(), key="p0")
    assert contains(decoded(frames.encode(ann.last(m.Season))), expected)
    await harness.close()


@pytest.mark.parametrize("line", (HERE / "protocol-1.txt").read_text().splitlines(), ids=lambda line: line.split()[1])
def test_a_frame_of_protocol_1_is_read_with_no_field_lost(line):
    sender, kind, digits = line.split()
    frame = bytes.fromhex(digits)
    if sender == "client":
        read = frames.to_command(frames.unpack(frame[4:]))
    else:
        read = frames.to_message(msgpack.packb(ALWAYS_SENT_NOW.get(kind, {}) | decoded(frame)), remote=True)
    assert int.from_bytes(frame[:4], "big") == len(frame) - 4
    assert contains(decoded(frames.encode(read)), decoded(frame))
