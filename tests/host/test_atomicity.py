"""A command that is refused changes nothing, and a restart leaves nothing half done."""

import sqlite3

import pytest

from tests.harness.host import play_round, until
from tests.host.helpers import advance_time, set_up_tournament, snapshot
from wc_net.clock import Speed
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.storage import tables, tournaments


async def test_a_finished_tournaments_tables_close_at_the_next_start(harness):
    _organiser, people = await set_up_tournament(harness, rounds=1)
    await play_round(people)
    for person in people[1:]:
        await person.do(c.Browse())
    await harness.restart()
    await until(lambda: not tables.latest(harness.store, -1))


async def test_a_seat_at_a_finished_tournaments_table_is_not_counted_against_its_player(harness, monkeypatch):
    monkeypatch.setattr("wc_net.host.table.handlers.MAX_TABLES_EACH", 1)
    _organiser, people = await set_up_tournament(harness, rounds=1)
    await play_round(people)
    await people[0].do(c.QuickGame())
    assert people[0].table.tournament is None


async def test_ending_a_tournament_on_a_full_disk_closes_no_table(harness):
    organiser, people = await set_up_tournament(harness)
    harness.db.execute("PRAGMA query_only = ON")
    assert await organiser.ask(c.EndTournament()) == "not-saved"
    harness.db.execute("PRAGMA query_only = OFF")
    await organiser.do(c.Follow("cup"))
    await advance_time(harness, 5, organiser)
    assert people[0].last(m.Left) is None
    assert snapshot(organiser).running


@pytest.mark.parametrize("by_the_operator", [True, False])
async def test_a_refused_rename_shows_the_old_name(harness, by_the_operator):
    op = await harness.operator("op")
    ann = await harness.guest("ann", c.Join("friday"))
    harness.db.execute("PRAGMA query_only = ON")
    refusal = await (op.ask(c.RenamePerson("ann", "kit")) if by_the_operator else ann.ask(c.Rename("kit")))
    assert refusal == "not-saved"
    await op.do(c.AskClub())
    assert [person.name for person in op.last(m.Club).people] == ["op", "ann"]


async def test_a_tournament_that_everyone_has_left_ends_after_a_restart_with_nobody_looking(harness):
    harness.host.services.speed = Speed.NORMAL
    organiser, people = await set_up_tournament(harness)
    # A watcher keeps the bots at a pace that can be followed.
    await organiser.do(c.Join(people[0].table.name))
    for person in people:
        await person.do(c.Withdraw())
    await harness.restart()
    await until(lambda: tournaments.find(harness.store, "cup").stage == "finished")


async def test_the_database_refuses_a_reference_to_nobody(harness):
    await harness.guest("ann", c.Join("friday"))
    with pytest.raises(sqlite3.IntegrityError), harness.store.transaction():
        harness.store.write("UPDATE seats SET player = 'nobody'")
    assert harness.store.column("SELECT name FROM players JOIN seats USING (name) WHERE player = id") == ["ann"]
