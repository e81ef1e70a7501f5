"""A command that is refused changes nothing, and a restart leaves nothing half done."""

import sqlite3

import pytest

from tests.harness.venue import play_round, until
from tests.host.helpers import advance_time, set_up_tournament, snapshot
from wc_net.clock import Speed
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.storage import tables, tournaments


async def test_a_finished_tournaments_tables_close_at_the_next_start(venue):
    _organiser, people = await set_up_tournament(venue, rounds=1)
    await play_round(people)
    for person in people[1:]:
        await person.do(c.Browse())
    await venue.restart()
    await until(lambda: not tables.latest(venue.store, -1))


async def test_a_seat_at_a_finished_tournaments_table_is_not_counted_against_its_player(venue, monkeypatch):
    monkeypatch.setattr("wc_net.host.table.handlers.MAX_TABLES_EACH", 1)
    _organiser, people = await set_up_tournament(venue, rounds=1)
    await play_round(people)
    await people[0].do(c.QuickGame())
    assert people[0].table.tournament is None


async def test_ending_a_tournament_on_a_full_disk_closes_no_table(venue):
    organiser, people = await set_up_tournament(venue)
    venue.db.execute("PRAGMA query_only = ON")
    assert await organiser.ask(c.EndTournament()) == "not-saved"
    venue.db.execute("PRAGMA query_only = OFF")
    await organiser.do(c.Follow("cup"))
    await advance_time(venue, 5, organiser)
    assert people[0].last(m.Left) is None
    assert snapshot(organiser).running


@pytest.mark.parametrize("by_the_operator", [True, False])
async def test_a_refused_rename_shows_the_old_name(venue, by_the_operator):
    op = await venue.operator("op")
    ann = await venue.guest("ann", c.Join("friday"))
    venue.db.execute("PRAGMA query_only = ON")
    refusal = await (op.ask(c.RenamePerson("ann", "kit")) if by_the_operator else ann.ask(c.Rename("kit")))
    assert refusal == "not-saved"
    await op.do(c.AskClub())
    assert [person.name for person in op.last(m.Club).people] == ["op", "ann"]


async def test_a_tournament_that_everyone_has_left_ends_after_a_restart_with_nobody_looking(venue):
    venue.host.services.speed = Speed.NORMAL
    organiser, people = await set_up_tournament(venue)
    # A watcher keeps the bots at a pace that can be followed.
    await organiser.do(c.Join(people[0].table.name))
    for person in people:
        await person.do(c.Withdraw())
    await venue.restart()
    await until(lambda: tournaments.find(venue.store, "cup").stage == "finished")


async def test_the_database_refuses_a_reference_to_nobody(venue):
    await venue.guest("ann", c.Join("friday"))
    with pytest.raises(sqlite3.IntegrityError), venue.store.transaction():
        venue.store.write("UPDATE seats SET player = 'nobody'")
    assert venue.store.column("SELECT name FROM players JOIN seats USING (name) WHERE player = id") == ["ann"]
