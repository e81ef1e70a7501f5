"""Setting up a table before its game."""

from tests.harness.player import AppPlayer
from wc_net.protocol import commands as c
from wc_tui.widgets.key_bar import KeyBar


async def test_the_waiting_room_sets_bots_variants_and_presets(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday")
    assert "f adds bots" in ann.text
    await ann.press("c")
    assert "Rules: Bluff" in ann.text
    await ann.press("3", "b", "b", "x")
    state = harness.table().state
    assert len(state.seats) == 2
    assert state.options.variants == ("hidden-bets", "crowded-track")
    await ann.press("x", "enter", "enter", "f")
    assert ann.screen == "WaitingRoom"
    assert len(harness.table().state.seats) == 4


async def test_the_waiting_room_tells_of_a_new_turn_clock_once(harness):
    ann = await harness.guest("ann", c.Join("friday"))
    bo = await AppPlayer.arrive(harness, "bo", "friday")
    await ann.do(c.Configure(clock=15))
    await bo.sees("Turn clock: 15 s.")
    assert bo.text.count("Turn clock") == 1


def key_bar_labels(player):
    """Return the labels of the keys that the key bar offers."""
    return [key.label for key in player.app.screen.query_one(KeyBar).keys]


async def test_the_owners_keys_tell_anyone_else_why_not(harness):
    await harness.guest("bo", c.Join("friday"))
    ann = await AppPlayer.arrive(harness, "ann", "friday")
    await ann.pilot("press", "b")
    assert "add bot" not in key_bar_labels(ann)
    assert "Only the table's owner" in ann.text
