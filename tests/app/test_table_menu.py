"""The table's menu: what its owner can change, and how a watcher takes a seat."""

import re

from tests.harness.host import play
from tests.harness.player import AppPlayer, on_my_bet
from wc_net.protocol import commands as c
from wc_tui.client.pacer import PAYOUT_SECONDS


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
    eve = await AppPlayer.arrive(harness, "eve", "friday")
    assert "m take a seat" in eve.text
