"""Commits reach the disk safely, and erased names do not stay on it."""

import fcntl
import os
import shutil
import sqlite3
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from tests.harness.host import HostHarness, play
from tests.harness.processes import WAIT_SECONDS
from wc_net.protocol import commands as c
from wc_net.storage import disk, schema
from wc_tui.data_folder.stores import exclusive_store

NAME = "Zebedee"


@pytest.fixture
def no_secure_delete_by_default(monkeypatch):
    """Turn `secure_delete` off in new connections, as it is in most builds of SQLite, though not in Debian's."""
    connect = sqlite3.connect

    def connect_without(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA secure_delete = OFF")
        return db

    monkeypatch.setattr(sqlite3, "connect", connect_without)


def files_with(name, folder):
    """Return the database's files that contain a name, in any case."""
    return [path.name for path in folder.glob("host.sqlite3*") if name.lower().encode() in path.read_bytes().lower()]


async def after_a_game(harness):
    """Return someone who has played a game and chatted, and whose name is therefore on the disk."""
    person, rival = await harness.game(NAME, "bo", setup=[c.Configure(sprint=True), c.Say("hello")])
    await play([person, rival])
    await person.do(c.Browse(), c.Say("goodbye"))
    assert files_with(NAME, harness.path)
    return person


@pytest.fixture
async def harness(no_secure_delete_by_default, tmp_path):
    harness = HostHarness(tmp_path)
    yield harness
    await harness.close()


async def test_an_erased_name_is_in_no_file_of_the_database(harness):
    person = await after_a_game(harness)
    await person.ask(c.Erase())
    assert files_with(NAME, harness.path) == []


async def test_an_erased_name_goes_once_a_backup_has_finished_reading(harness):
    person = await after_a_game(harness)
    with closing(sqlite3.connect(harness.path / "host.sqlite3")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM players").fetchall()
        await person.ask(c.Erase())
        assert files_with(NAME, harness.path)
    harness.clock.advance(10)
    assert files_with(NAME, harness.path) == []


def test_rows_that_an_earlier_release_deleted_are_cleared_at_the_start(no_secure_delete_by_default, tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "formats/data-folder-3", tmp_path, dirs_exist_ok=True)
    with closing(sqlite3.connect(tmp_path / "host.sqlite3", isolation_level=None)) as db:
        db.execute("INSERT INTO options VALUES (?)", [NAME * 2000])
        db.execute("DELETE FROM options WHERE name = ?", [NAME * 2000])
    assert files_with(NAME, tmp_path)
    with exclusive_store(tmp_path, "host"):
        assert files_with(NAME, tmp_path) == []


class HeldCheckpoint:
    """Stops the syncer's thread as it begins a checkpoint."""

    def __init__(self, monkeypatch):
        self.begun = threading.Event()
        self.may_go_on = threading.Event()
        connect = schema.connect

        def connect_and_trace(path, *, timeout):
            db = connect(path, timeout=timeout)
            db.set_trace_callback(self._trace)
            return db

        monkeypatch.setattr(schema, "connect", connect_and_trace)

    def _trace(self, sql):
        if "wal_checkpoint(PASSIVE)" in sql:
            self.begun.set()
            self.may_go_on.wait(WAIT_SECONDS)


def commit(store, number):
    """Commit one small write."""
    with store.transaction():
        store.set_option(f"option {number}", True)


@pytest.fixture
def in_a_checkpoint(tmp_path, monkeypatch):
    """Yield a store whose background thread is held in a checkpoint, and the `HeldCheckpoint` that holds it."""
    with exclusive_store(tmp_path, "host") as store:
        checkpoint = HeldCheckpoint(monkeypatch)
        for number in range(20):
            commit(store, number)
        assert checkpoint.begun.wait(WAIT_SECONDS)
        yield store, checkpoint
        checkpoint.may_go_on.set()


def test_the_hosts_commit_waits_for_a_checkpoint(in_a_checkpoint):
    store, checkpoint = in_a_checkpoint
    # Longer than SQLite itself would wait for a lock.
    threading.Timer(0.2, checkpoint.may_go_on.set).start()
    commit(store, 99)
    assert checkpoint.may_go_on.is_set()


def test_another_process_cannot_commit_during_a_checkpoint(in_a_checkpoint, tmp_path):
    other = sqlite3.connect(tmp_path / "host.sqlite3", timeout=0)
    with closing(other), pytest.raises(sqlite3.OperationalError, match="locked"):
        other.execute("BEGIN IMMEDIATE")


def test_sqlite_is_told_to_sync_fully(tmp_path):
    with exclusive_store(tmp_path, "host") as store:
        assert store.query("PRAGMA fullfsync") == [(1,)]


@pytest.mark.parametrize(("is_supported", "expected"), [(True, ["full"]), (False, ["full", "ordinary"])])
def test_on_macos_a_file_is_synced_fully_where_it_can_be(monkeypatch, is_supported, expected):
    syncs = []

    def control(_descriptor, command):
        syncs.append(command)
        if not is_supported:
            raise OSError("not supported")

    with monkeypatch.context() as macos:
        macos.setattr(sys, "platform", "darwin")
        macos.setattr(fcntl, "F_FULLFSYNC", "full", raising=False)
        macos.setattr(fcntl, "fcntl", control)
        macos.setattr(os, "fsync", lambda _descriptor: syncs.append("ordinary"))
        disk.sync(0)
    assert syncs == expected
