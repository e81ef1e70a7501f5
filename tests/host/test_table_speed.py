"""Whose speed a table's bots go by."""

import pytest

from tests.harness.host import play, until
from wc_net.clock import Speed
from wc_net.protocol import commands as c


async def test_the_owner_changes_the_speed_in_a_game_and_it_is_kept(harness):
    ann, bo = await harness.game("ann", "bo")
    assert ann.table.speed == "instant"
    assert await bo.ask(c.Configure(speed=Speed.SLOW)) == "not-owner"
    await ann.do(c.Configure(speed=Speed.SLOW))
    await harness.restart()
    assert (await harness.guest("bo", c.Join("friday"))).table.speed == "slow"


async def test_bots_pause_at_the_tables_speed(harness):
    (ann,) = await harness.game("ann", setup=[c.AddBot()])
    await until(lambda: ann.update.actions)
    await ann.do(c.Configure(speed=Speed.SLOW), ann.update.actions[0], c.Ping())
    assert ann.view.turn == 1
    harness.clock.advance(1)
    await until(lambda: ann.view.turn == 0)


async def test_the_only_persons_own_speed_is_the_tables(harness):
    harness.host.services.speed = Speed.SLOW
    ann = await harness.guest("ann", c.SaveSettings({"speed": "instant"}), c.QuickGame(sprint=True))
    await play([ann])
    assert ann.table.speed == "instant"


async def test_nobodys_own_speed_counts_among_friends(harness):
    ann, _bo = await harness.game("ann", "bo")
    await ann.do(c.SaveSettings({"speed": "slow"}))
    assert ann.table.speed == "instant"


@pytest.mark.parametrize("last", ["setting", "table"])
async def test_alone_the_latest_choice_of_speed_wins(harness, last):
    choices = {"setting": c.SaveSettings({"speed": "fast"}), "table": c.Configure(speed=Speed.SLOW)}
    latest = choices.pop(last)
    ann = await harness.guest("ann", c.QuickGame(), *choices.values(), latest)
    assert ann.table.speed == {"setting": "fast", "table": "slow"}[last]
