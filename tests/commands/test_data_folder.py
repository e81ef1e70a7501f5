"""The data folder on a real disk: backups, locks, syncing, and folders that are full or read-only."""

import json
import os
import shutil
import sqlite3
import stat
import subprocess
import threading
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from tests.harness.host import HostHarness, play
from tests.harness.processes import COMMAND, ENVIRONMENT, cli, require_program, wait_for
from wc_net.protocol import commands as c
from wc_net.storage import schema
from wc_tui.cli import main
from wc_tui.data_folder.stores import exclusive_store


async def test_a_backup_made_in_mid_game_is_private_and_restores_it(harness, tmp_path, tmp_path_factory):
    (tmp_path / "host_key").write_text("the key")
    ann = await harness.guest("ann", c.QuickGame())
    await play([ann], lambda: ann.view.race == 2 and ann.update.actions)
    copy = tmp_path_factory.mktemp("backups") / "it's 100%?"
    view = ann.view
    assert main(["backup", str(copy), "--data-dir", str(tmp_path)]) == 0
    await play([ann])
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in (copy, *copy.iterdir())}
    assert modes == {copy.name: 0o700, "host.sqlite3": 0o600, "host_key": 0o600}
    assert (copy / "host_key").read_text() == "the key"
    restored = HostHarness(copy)
    back = await restored.guest("ann", c.Join(ann.table.name))
    assert back.view == view
    await play([back])
    await restored.close()


def test_a_backup_overwrites_nothing_and_leaves_nothing_if_it_fails(tmp_path, capsys):
    data = tmp_path / "data"
    copy = tmp_path / "copy"
    schema.open_to_write(data / "host.sqlite3").close()
    assert main(["backup", str(data), "--data-dir", str(data)]) == 1
    (data / "play.sqlite3").write_bytes(b"nonsense" * 100)
    assert main(["backup", str(copy), "--data-dir", str(data)]) == 1
    assert main(["backup", str(copy), "--data-dir", str(copy)]) == 1
    first_error, second_error, third_error = capsys.readouterr().err.splitlines()
    assert "not empty" in first_error
    assert "damaged" in second_error
    assert "nothing to" in third_error
    assert list(copy.iterdir()) == []


def test_deleting_the_lock_file_admits_no_second_host(start_host):
    host = start_host()
    (host.folder / "data/host.lock").unlink()
    second = cli("host", "--bind", "127.0.0.1", "--port", 0, "--data-dir", host.folder / "data")
    assert second.returncode == 1
    assert "another `winners-circle host`" in second.stderr


def test_a_commit_is_synced_off_the_event_loop(tmp_path, monkeypatch):
    synced = []
    with exclusive_store(tmp_path, "host") as store:
        monkeypatch.setattr(os, "fsync", lambda fd: synced.append((threading.current_thread(), os.fstat(fd).st_ino)))
        with store.transaction():
            store.set_option("knock", True)
        ((thread, file),) = wait_for(lambda: synced)
        assert thread is not threading.main_thread()
        assert file == (tmp_path / "host.sqlite3-wal").stat().st_ino


def run_in_mount_namespace(script, *arguments):
    """Run a shell script whose mounts only it can see, and return the `CompletedProcess`."""
    unshare = [require_program("unshare"), "--user", "--map-root-user", "--mount"]
    if subprocess.run([*unshare, "true"], capture_output=True).returncode:
        pytest.skip("this machine allows no user namespaces")
    command = [*unshare, "sh", "-ec", script, "sh", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT, timeout=120)


# Each of these scripts spoils the folder that is its first argument, and then runs the rest as a command.
READ_ONLY = 'mount --bind "$1" "$1"; mount -o remount,ro,bind "$1"; shift; "$@"'
FULL = 'cp -a "$1" "$1.was"; mount -t tmpfs -o size=1m none "$1"; cp -a "$1.was/." "$1"; '
FULL += 'cat /dev/zero >"$1/filler" 2>/dev/null || true; shift; "$@"'


@pytest.mark.parametrize("used", [False, True], ids=["new", "used"])
@pytest.mark.parametrize(
    ("script", "words"), [(READ_ONLY, "read-only"), (FULL, "the disk is full")], ids=["read-only", "full"]
)
def test_a_host_that_cannot_write_names_the_cause(tmp_path, script, words, used):
    data = tmp_path / "data"
    data.mkdir()
    if used:
        with exclusive_store(data, "host"):
            pass
    done = run_in_mount_namespace(
        script, data, *COMMAND, "host", "--bind", "127.0.0.1", "--port", 0, "--data-dir", data
    )
    assert done.returncode == 1, done.stderr
    assert done.stderr.count("\n") == 1, done.stderr
    assert words in done.stderr.lower(), done.stderr


@pytest.mark.parametrize("suffixes", [("",), ("", "-wal"), ("", "-wal", "-shm")], ids=len)
async def test_games_reads_a_read_only_copy(harness, tmp_path, tmp_path_factory, suffixes):
    ann = await harness.guest("ann", c.QuickGame())
    copy = tmp_path_factory.mktemp("copy")
    if len(suffixes) == 1:
        harness.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    for suffix in suffixes:
        shutil.copy(tmp_path / f"host.sqlite3{suffix}", copy)
    done = run_in_mount_namespace(READ_ONLY, copy, *COMMAND, "games", "--json", "--data-dir", copy)
    assert [game["id"] for game in json.loads(done.stdout or "[]")] == [ann.table.game], done.stderr


PLAY_THREE_GAMES = """
import asyncio, sys
from pathlib import Path
from tests.harness.host import HostHarness, play
from wc_net.protocol import commands as c

async def main():
    harness = HostHarness(Path(sys.argv[1]))
    for name in ("ann", "bo", "cy"):
        await play([await harness.guest(name, c.QuickGame())])
    print(len(harness.store.query("SELECT id FROM games WHERE ended")))
    await harness.close()

asyncio.run(main())
"""


def test_games_go_on_with_two_mebibytes_free(tmp_path):
    script = 'mount -t tmpfs -o size=2m none "$1"; shift; "$@"'
    done = run_in_mount_namespace(script, tmp_path, COMMAND[0], "-c", PLAY_THREE_GAMES, tmp_path)
    assert done.stdout == "3\n"
    assert done.stderr == ""


def test_a_windows_share_makes_a_uri_that_sqlite_accepts():
    assert schema.uri(PureWindowsPath(r"\\nas\club\host.sqlite3")) == "file:////nas/club/host.sqlite3"
    assert schema.uri(PureWindowsPath(r"C:\club #1\host.sqlite3")) == "file:///C:/club%20%231/host.sqlite3"


def test_an_emptied_database_is_not_taken_for_a_new_one(tmp_path):
    with exclusive_store(tmp_path, "host"):
        pass
    with closing(sqlite3.connect(tmp_path / "host.sqlite3")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (len(schema.MIGRATIONS),)
    (tmp_path / "host.sqlite3").write_bytes(b"")
    done = cli("host", "--bind", "127.0.0.1", "--port", 0, "--data-dir", tmp_path)
    assert done.returncode == 1
    assert "it is empty" in done.stderr


async def test_a_log_whose_database_is_lost_is_kept_and_not_replayed(harness, tmp_path, tmp_path_factory):
    await harness.guest("ann", c.QuickGame())
    folder = tmp_path_factory.mktemp("lost")
    log = (tmp_path / "host.sqlite3-wal").read_bytes()
    (folder / "host.sqlite3-wal").write_bytes(log)
    (folder / "host.sqlite3").touch()
    assert main(["games", "--data-dir", str(folder)]) == 1
    (folder / "host.sqlite3").unlink()
    with exclusive_store(folder, "host") as store:
        assert store.query("SELECT id FROM games") == []
        assert (folder / "host.sqlite3-wal.old").read_bytes() == log
