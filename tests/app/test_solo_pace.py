"""Alone against bots, rolls and forced moves are made for the player."""

from tests.harness.host import until
from tests.harness.player import AppPlayer, on_my_move
from wc_net.protocol import commands as c


async def test_a_solo_game_takes_at_most_65_presses(harness):
    ann = await AppPlayer.arrive(harness, "ann")
    await ann.press("enter", "g")
    ann.session.send(c.Configure(odds=False))
    presses = 0
    while ann.screen != "Standings":
        await until(lambda: ann.table_session.offered)
        await ann.press("enter")
        presses += 1
    assert presses <= 65


async def test_a_chosen_move_can_be_taken_back_after_the_next_automatic_roll(harness):
    ann = await on_my_move(harness)
    before = ann.table_session.latest.view
    await ann.press("enter")
    await until(lambda: ann.table_session.is_choosing)
    await ann.press("u", "y")
    assert ann.table_session.latest.view == before


async def test_among_friends_one_key_has_rolls_made_for_you_and_another_press_stops_that(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday")
    bo = await harness.guest("bo", c.Join("friday"), c.Ready())
    await ann.press("enter")
    while "Press Enter to roll" not in ann.text:
        await (bo.do(bo.update.actions[0]) if bo.update.actions else ann.press("enter"))
        await ann.settles()
    await ann.press("f")
    await ann.sees("YOUR MOVE")
    await ann.press("f")
    assert not ann.table_session.is_automatic("auto-roll")
    assert ann.session.settings.choice("auto-move") == "auto"
