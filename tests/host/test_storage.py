"""The host commits before it broadcasts, and copes with a full disk or a damaged database."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.harness.host import play, until
from wc_core import replay
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.storage import games as stored_games
from wc_net.storage import schema
from wc_net.storage.folder import FolderError
from wc_tui.cli import main


async def test_an_action_is_committed_before_anyone_sees_it(harness, tmp_path):
    (ann,) = await harness.game("ann", setup=[c.AddBot()])
    stored = []
    guest = harness.table().presence.visitors[0]
    with closing(sqlite3.connect(tmp_path / "host.sqlite3")) as other:

        def send(message, send=guest.send):
            if isinstance(message, m.Update):
                stored.append(other.execute("SELECT max(seq) FROM actions").fetchone() == (message.seq,))
            send(message)

        guest.send = send
        await play([ann], lambda: ann.view.phase == "payout")
        del guest.send
    assert len(stored) > 50
    assert all(stored)


async def test_a_full_disk_pauses_the_table_until_writing_works(harness):
    ann, bo = await harness.game("ann", "bo")
    mover = ann if ann.update.actions else bo
    action = mover.update.actions[0]
    before = mover.view
    harness.db.execute("PRAGMA query_only = ON")
    assert await mover.ask(action) == "not-saved"
    await until(lambda: ann.table.trouble == bo.table.trouble == "not-saved")
    assert mover.view == before
    assert mover.update.actions == ()
    cy = await harness.guest("cy", c.Join("friday"))
    assert await cy.ask(c.QuickGame()) == "not-saved"
    harness.clock.advance(600)
    harness.db.execute("PRAGMA query_only = OFF")
    harness.clock.advance(2)
    await until(lambda: mover.update.actions)
    await play([ann, bo])
    assert stored_games.record(harness.store, ann.table.game).game.money == ann.view.money


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE actions SET action = 'x' WHERE game = :game",
        """UPDATE actions SET action = '{"type": "move", "horse": 1}' WHERE game = :game""",
        "DELETE FROM actions WHERE game = :game",
        "UPDATE tables SET state = x'00ff' WHERE instr(state, :game)",
    ],
)
async def test_one_unreadable_game_leaves_the_others(harness, damage):
    ann = await harness.guest("ann", c.QuickGame())
    bo = await harness.guest("bo", c.QuickGame())
    await harness.restart()
    harness.db.execute(damage, {"game": ann.table.game})
    back = await harness.guest("ann", c.Browse())
    assert await back.ask(c.Join(ann.table.name)) == "unreadable"
    assert await back.ask(c.NewTable(ann.table.name)) == "table-exists"
    assert (await harness.guest("bo", c.Join(bo.table.name))).table.game == bo.table.game


def mark_as_newer(path):
    """Make a database look as if a newer release had written it."""
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")


def replace_with_another_database(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (mark_as_newer, "from a newer release"),
        (replace_with_another_database, "not a Winner's Circle database"),
        (lambda path: path.write_bytes(b"not a database" * 100), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096), "is damaged"),
    ],
)
def test_a_database_that_cannot_be_trusted_is_refused_and_left_alone(tmp_path, spoil, words):
    path = tmp_path / "host.sqlite3"
    schema.open_to_write(path).close()
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(FolderError, match=words):
        schema.open_to_write(path)
    assert path.read_bytes() == before


async def test_a_migration_keeps_a_backup_and_is_all_or_nothing(harness, tmp_path, monkeypatch):
    ann = await harness.guest("ann", c.QuickGame())
    await harness.close()
    version = len(schema.MIGRATIONS)
    step = "ALTER TABLE players ADD COLUMN motto TEXT;"
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, step + "DROP TABLE nothing;"])
    with pytest.raises(FolderError):
        harness.open()
    schema.MIGRATIONS[-1] = step
    harness.open()
    assert harness.store.query("SELECT name, motto FROM players") == [("ann", None)]
    assert (tmp_path / f"host.sqlite3.v{version}").stat().st_size
    assert (await harness.guest("ann", c.Join(ann.table.name))).table.game == ann.table.game


async def test_games_and_export_work_beside_a_running_host(harness, tmp_path, capsys):
    ann = await harness.guest("安", c.QuickGame())
    await play([ann])
    bo = await harness.guest("bo", c.QuickGame())
    folder = ["--data-dir", str(tmp_path)]
    assert main(["games", "--json", *folder]) == 0
    assert [
        {key: game[key] for key in ("id", "players", "finished")} for game in json.loads(capsys.readouterr().out)
    ] == [
        {"id": ann.table.game, "players": ["安", "Dusty", "Clover", "Pepper"], "finished": True},
        {"id": bo.table.game, "players": ["bo", "Dusty", "Clover", "Pepper"], "finished": False},
    ]
    assert main(["games", *folder]) == 0
    assert "unfinished" in capsys.readouterr().out
    assert main(["export", ann.table.game, *folder]) == 0
    assert replay(capsys.readouterr().out.encode())["money"] == list(ann.view.money)
    assert main(["export", bo.table.game, *folder]) == main(["export", "nope", *folder]) == 2
    out, err = capsys.readouterr()
    assert not out
    assert "hidden chips" in err
    assert "no game 'nope'" in err


def test_listing_an_empty_folder_makes_nothing(tmp_path, capsys):
    assert main(["games", "--json", "--data-dir", str(tmp_path / "new")]) == 0
    assert capsys.readouterr().out == "[]\n"
    assert list(tmp_path.iterdir()) == []


async def test_a_start_loads_no_table_and_the_lobby_reads_no_finished_game(harness):
    await play([await harness.guest("ann", c.QuickGame())])
    await harness.restart()
    statements = []
    harness.db.set_trace_callback(statements.append)
    await harness.guest("bo", c.Browse())
    harness.db.set_trace_callback(None)
    assert harness.host.tables.loaded == {}
    plans = [
        row[-1] for sql in statements if "SELECT" in sql for row in harness.db.execute(f"EXPLAIN QUERY PLAN {sql}")
    ]
    assert plans
    assert not [plan for plan in plans if plan.startswith("SCAN")]


async def test_a_payout_stays_dismissed_when_the_next_deal_cannot_be_saved(harness):
    (ann,) = await harness.game("ann", setup=[c.AddBot()])
    await play([ann], lambda: ann.view.phase == "payout")
    harness.db.execute("PRAGMA query_only = ON")
    await ann.do(c.NextRace(ann.update.seq))
    await until(lambda: ann.table.trouble)
    harness.db.execute("PRAGMA query_only = OFF")
    harness.clock.advance(2)
    await until(lambda: ann.view.race == 2)
