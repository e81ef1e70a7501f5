"""Samples of each released format. They are never edited: whatever a release wrote must open for good."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgpack
import pytest
from msgspec.structs import astuple

from tests.harness.venue import Venue, play, play_round, reaches, until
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


@pytest.mark.parametrize("name", ["record-1", "record-2"])
def test_records(name):
    assert replay((HERE / f"{name}.json").read_bytes()) == json.loads((HERE / f"{name}.result.json").read_text())


async def test_data_folder_1(tmp_path):
    shutil.copytree(HERE / "data-folder-1", tmp_path, dirs_exist_ok=True)
    expected, venue = json.loads((tmp_path / "expected.json").read_text()), Venue(tmp_path)
    ann = await venue.guest("x", c.AskHistory(), c.Join("friday"), key="ann")
    bo = await venue.guest("y", c.Rejoin(expected["code"]), c.Join("friday"), key=None)
    assert (ann.me.name, ann.me.settings, bo.me.name) == ("安", {"theme": "light"}, "bo")
    assert holds(decoded(frames.encode(ann.update)), expected["update"])
    assert holds(decoded(frames.encode(ann.last(m.History))), expected["history"])
    await ann.do(c.AskRecord(ann.last(m.History).games[0].id))
    assert replay(ann.last(m.GameRecord).json) == replay((HERE / "record-1.json").read_bytes())
    assert await (await venue.guest("eve")).ask(c.Join("friday", ann.table.code)) == "removed"
    await play([ann, bo])
    await venue.close()
    assert KnownHosts(tmp_path).fingerprint(Target("barn", 2222)) == "SHA256:sample"


async def test_data_folder_1_is_copied_and_then_migrated_whole(tmp_path):
    shutil.copytree(HERE / "data-folder-1", tmp_path, dirs_exist_ok=True)
    venue = Venue(tmp_path)
    with closing(sqlite3.connect(tmp_path / "host.sqlite3.v1")) as old:
        players = old.execute("SELECT id, name, key, code FROM players").fetchall()
        assert [astuple(venue.store.player(row[0]))[:4] for row in players] == players != []
        for table in ("ratings", "actions"):
            assert venue.store.query(f"SELECT * FROM {table}") == old.execute(f"SELECT * FROM {table}").fetchall() != []
    await venue.close()


async def test_data_folder_2(tmp_path):
    shutil.copytree(HERE / "data-folder-2", tmp_path, dirs_exist_ok=True)
    expected, venue = json.loads((tmp_path / "expected.json").read_text()), Venue(tmp_path)
    ann = await venue.guest("x", c.AskHistory(), c.AskProfile(), c.Join("friday"), key="web:phone")
    for name, kind in (("update", m.Update), ("history", m.History), ("profile", m.Profile)):
        assert holds(decoded(frames.encode(ann.last(kind))), expected[name])
    assert (ann.me.name, ann.me.muting, ann.last(m.Chat).phrase) == ("安", ("op",), "ouch")
    bo = await venue.guest("y", c.Rejoin(expected["code"]), c.Join("friday"), key=None)
    await play([ann, bo], lambda: bo.view.turn == 1 and bo.view.roll)
    assert bo.view.roll == expected["roll"]
    club = (await venue.guest("op", c.AskClub())).last(m.Club)
    assert (club.banned, club.knock) == (("troll",), True)
    await play([ann, bo])
    await venue.close()


async def test_data_folder_3(tmp_path):
    shutil.copytree(HERE / "data-folder-3", tmp_path, dirs_exist_ok=True)
    expected, venue = json.loads((tmp_path / "expected.json").read_text()), Venue(tmp_path)
    ann = await venue.guest("x", c.AskHistory(), c.AskSeason(1), c.Enter("cup"), key="ann")
    await until(lambda: ann.update)
    for kind in (m.Update, m.History, m.Season, m.Tournament):
        assert holds(decoded(frames.encode(ann.last(kind))), expected[kind.__name__.lower()])
    await ann.do(c.AskReview(expected["game"]))
    await reaches(lambda: len(ann.all(m.Review)), 1)
    await play_round([ann, *[await venue.guest(name, c.Enter("cup")) for name in ("bo", "cy", "di")]])
    assert (ann.last(m.Tournament).stage, ann.table.deck) == ("finished", "ponies")
    await venue.close()


async def test_data_folder_4(tmp_path):
    shutil.copytree(HERE / "data-folder-4", tmp_path, dirs_exist_ok=True)
    expected = json.loads((tmp_path / "expected.json").read_text())
    venue = Venue(tmp_path)
    ann = await venue.guest("x", c.Join("安 friday"), key="ann")
    linked = await venue.guest("x", c.AskHistory(), c.Enter("cup"), key="p1")
    assert holds(decoded(frames.encode(ann.update)), expected["update"])
    assert holds(decoded(frames.encode(linked.last(m.Tournament))), expected["tournament"])
    assert holds(decoded(frames.encode(linked.last(m.History))), expected["history"])
    assert ann.last(m.Chat).text == "你好"
    assert await (await venue.guest("di")).ask(c.Join(ann.table.name, ann.table.code)) == "removed"
    bo = await venue.guest("bo", c.Join(ann.table.name))
    await ann.do(c.Configure(paused=False))
    await play([ann, bo])
    assert (ann.update.result_reason, bo.update.result_reason) == ("removed-a-rival", "had-help")
    await venue.close()


def decoded(frame):
    return msgpack.unpackb(frame[4:])


def holds(now, frozen):
    """Whether everything that was there is there still. Maps may have gained keys."""
    if isinstance(frozen, dict):
        return isinstance(now, dict) and all(key in now and holds(now[key], value) for key, value in frozen.items())
    if isinstance(frozen, list):
        return isinstance(now, list) and len(now) == len(frozen) and all(map(holds, now, frozen))
    return now == frozen


@pytest.mark.parametrize("line", (HERE / "protocol-1.txt").read_text().splitlines(), ids=lambda line: line.split()[1])
def test_protocol_1(line):
    sender, kind, digits = line.split()
    frame = bytes.fromhex(digits)
    if sender == "client":
        read = frames.to_command(frames.unpack(frame[4:]))
    else:
        read = frames.to_message(msgpack.packb(ALWAYS_SENT_NOW.get(kind, {}) | decoded(frame)), remote=True)
    assert int.from_bytes(frame[:4], "big") == len(frame) - 4
    assert holds(decoded(frames.encode(read)), decoded(frame))
