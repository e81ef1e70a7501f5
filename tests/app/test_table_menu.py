"""The table's menu: what its owner can change, and how a watcher takes a seat."""

import re

from tests.harness.host import play, until
from tests.harness.player import XTERM, AppPlayer, on_my_bet
from tests.host.helpers import set_up_tournament
from wc_net.protocol import commands as c
from wc_tui.client.destination import Destination
from wc_tui.client.pacer import PAYOUT_SECONDS
from wc_tui.text.i18n import translator


async def test_the_owners_menu_sets_the_clock_pauses_and_gives_a_seat_to_a_bot(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday")
    bo = await harness.guest("bo", c.Join("friday"), c.Ready())
    await ann.sees("bo")
    await ann.press("enter", "m", "c", "p")
    assert "Paused" in ann.text
    assert harness.table().state.options.clock == 15
    await harness.drop(bo)
    await ann.sees("bo (away)")
    harness.clock.advance(60)
    await ann.press("m", "g", "1", "1", "y")
    assert harness.table().state.seats[1].player is None


async def test_a_stalled_table_is_taken_over_from_the_menu(harness):
    await harness.guest("bo", c.Join("friday"))
    ann = await AppPlayer.arrive(harness, "ann", "friday")
    await ann.press("enter")
    harness.clock.advance(180)
    await ann.sees("The table has stalled")
    await ann.press("m", "t")
    await ann.sees("ann now owns the table")


async def test_unseating_a_player_is_asked_about_and_is_not_told_as_their_watching(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday")
    bo = await harness.guest("bo", c.Join("friday"), c.Ready())
    await ann.press("enter", "m", "x", "1")
    assert "not raise" in ann.text
    assert bo.update.mine == (1,)
    await ann.press("y", "l")
    await ann.sees("Dusty takes over from bo")
    assert "is watching" not in ann.text


async def test_a_latecomer_takes_over_a_bot(harness):
    await on_my_bet(harness)
    bo = await AppPlayer.arrive(harness, "bo", "friday")
    assert "watching" in bo.text
    await bo.press("m", "enter")
    assert "bo takes over from Dusty" in bo.text


async def test_a_watcher_is_offered_only_a_seat_that_there_is_and_reaches_the_standings(harness):
    people = await harness.game("ann", "bo")
    eve = await AppPlayer.arrive(harness, "eve", "friday")
    assert "m table" in eve.text
    assert "take a seat" not in eve.text
    await eve.press("m")
    assert not re.search("Turn clock|Private|Odds", eve.text)
    await eve.press("z")
    await play(people)
    await eve.sees("Payout")
    harness.clock.advance(PAYOUT_SECONDS)
    await eve.sees("Final standings")


async def test_a_watcher_is_offered_a_bots_seat(harness):
    await on_my_bet(harness)
    eve = await AppPlayer.start(harness, Destination("eve", c.Join("friday", watch=True)))
    assert "m take a seat" in eve.text


async def test_giving_away_a_seat_whose_player_has_just_left_says_so(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday")
    bo = await harness.guest("bo", c.Join("friday"))
    await ann.press("m", "g", "1")
    await bo.do(c.Browse())
    await ann.press("1")
    await ann.sees("There is no such seat.")


async def test_a_menu_that_outlives_its_table_says_so(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday")
    operator = await harness.operator("op")
    await ann.press("b", "m", "g")
    await operator.do(c.CloseTable("friday"))
    await until(lambda: ann.screen == "Lobby")
    await ann.press("1")
    await ann.sees("You are not at a table.")


async def test_removing_a_person_who_has_a_bots_translated_name_leaves_the_bot(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday", environment=XTERM | {"LANG": "zh_CN.UTF-8"})
    await ann.press("b")
    await harness.guest(translator("zh_CN")("Dusty"), c.Join("friday"))
    await ann.press("m", "x", "2")
    assert [seat.name for seat in harness.table().state.seats] == ["ann", "Dusty"]


async def test_watching_a_table_of_a_tournament_that_has_just_ended_says_so(harness):
    organiser, _entrants = await set_up_tournament(harness)
    ann = await AppPlayer.arrive(harness, "ann")
    await ann.press("enter", "1", "enter", "w")
    await organiser.do(c.EndTournament())
    await ann.press("1")
    await ann.sees("There is no table with that name.")
