"""Erasing a player removes their name everywhere, and leaves other people their games."""

import re

import pytest

from tests.harness.host import play, play_round, until
from tests.host.helpers import ask_for_link_code, history_and_profile, set_up_tournament, snapshot
from wc_core import replay
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.storage import people

NAME = "Zebedee"


async def test_erasing_leaves_no_name_and_the_rivals_keep_their_game(harness):
    ann, bo = await harness.game("Annabel", "bo")
    await ann.do(c.Say("hello"))
    await play([ann, bo])
    game = ann.table.game
    await ann.ask(c.Erase())
    await until(lambda: ann.disconnected)
    await bo.do(c.AskRecord(game))
    assert ann.last(m.Goodbye).code == "erased"
    assert bo.last(m.Wipe).names == ("Annabel",)
    assert replay(bo.last(m.GameRecord).json)["finished"] is True
    assert (await history_and_profile(bo))[0].you.games == 1
    assert "Annabel" not in "".join(harness.db.iterdump())
    assert not (await harness.guest("Annabel")).me.known


async def test_an_erased_name_is_free_at_once(harness):
    zed = await harness.guest("zed", c.Join("friday"))
    await zed.ask(c.Erase())
    assert (await harness.guest("zed", key="another")).me.name == "zed"


def is_stored(harness, name):
    """Return whether a name is anywhere in the database, in any case."""
    return re.search(name, "".join(harness.db.iterdump()), re.IGNORECASE) is not None


async def test_when_an_organiser_erases_themselves_the_first_entrant_organises(harness):
    organiser, people = await set_up_tournament(harness, 2, start=False)
    await organiser.ask(c.Erase())
    await people[0].do(c.AddBot())
    assert snapshot(people[0]).organiser == "p0"


# Each of the next functions has `zed` leave their name in the place that the function is named for.


async def in_a_table_named_after_them(harness, zed):
    await zed.do(c.NewTable(f"{NAME}'s table"), c.Configure(sprint=True))
    bo = await harness.guest("bo", c.Join(zed.table.name), c.Say("hello"), c.Ready())
    await zed.do(c.Ready())
    await play([zed, bo])


async def in_a_table_that_a_friend_named_after_them(harness, zed):
    await harness.guest("bo", c.NewTable(f"{NAME}'s birthday"))
    await zed.do(c.Join(f"{NAME}'s birthday"), c.Browse())


async def in_a_seat_given_up_and_retaken(harness, zed):
    await zed.do(c.Join("friday"), c.Configure(sprint=True), c.Ready())
    bo = await harness.guest("bo", c.Join("friday"), c.Ready())
    await zed.do(c.Browse(give_up=True), c.Join("friday"), c.Sit(0))
    await play([zed, bo])


async def in_a_second_seat(harness, zed):
    await zed.do(c.Join("friday"), c.Configure(sprint=True), c.Ready())
    laptop = await harness.guest(NAME, c.Join("friday"), c.Ready(), key="laptop")
    await zed.do(c.Rejoin(await ask_for_link_code(laptop)), c.Join("friday"))
    await play([zed])


async def in_a_closed_game(harness, zed):
    await zed.do(c.QuickGame())
    await (await harness.operator("op")).do(c.CloseTable(zed.table.name))


async def at_a_finished_table_of_their_own_tournament(harness, zed):
    await zed.do(c.NewTournament(f"{NAME} Cup", 2, sprint=True), c.AddBot(), c.AddBot(), c.Enter(f"{NAME} Cup"))
    bo = await harness.guest("bo", c.Enter(f"{NAME} Cup"))
    await zed.do(c.StartTournament())
    await until(lambda: zed.update and bo.update)
    await play_round([zed, bo])


async def in_someones_list_of_the_muted(harness, zed):
    await zed.do(c.Browse(), c.Say("hello"))
    await harness.guest("bo", c.Mute(NAME))


@pytest.mark.parametrize(
    "leave_a_name",
    [
        in_a_table_named_after_them,
        in_a_table_that_a_friend_named_after_them,
        in_a_seat_given_up_and_retaken,
        in_a_second_seat,
        in_a_closed_game,
        at_a_finished_table_of_their_own_tournament,
        in_someones_list_of_the_muted,
    ],
)
async def test_an_erased_name_is_nowhere_and_is_free(harness, leave_a_name):
    zed = await harness.guest(NAME)
    await leave_a_name(harness, zed)
    assert is_stored(harness, NAME)
    await zed.ask(c.Erase())
    assert not is_stored(harness, NAME)
    assert (await harness.guest(NAME, key="another")).me.name == NAME


async def test_a_rival_who_erases_themselves_has_still_lost(harness):
    ann, zed = await harness.game("ann", NAME, setup=[c.Configure(sprint=True)])
    await zed.ask(c.Erase())
    await harness.restart()
    ann = await harness.guest("ann", c.Join("friday"))
    await play([ann])
    history, _profile = await history_and_profile(ann)
    assert history.season.standings[0].points == 100


async def test_a_guest_who_only_chats_is_remembered_as_nobody(harness):
    passer = await harness.guest("passer", c.Browse(), c.Say("hello"), key=None)
    await harness.restart()
    assert (await harness.guest("ann", c.Browse())).last(m.Chat).name == "passer"
    assert people.named(harness.store, "passer") == []
    assert await (await harness.guest("x")).ask(c.Rejoin(passer.me.code)) == "wrong-code"


async def test_the_name_of_a_newcomer_who_left_while_the_disk_was_full_is_not_kept(harness):
    ann = await harness.guest("ann")
    harness.db.execute("PRAGMA query_only = ON")
    await harness.drop(ann)
    harness.db.execute("PRAGMA query_only = OFF")
    await harness.guest("bo")
    assert harness.store.query("SELECT name FROM present") == [("bo",)]
