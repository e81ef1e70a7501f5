"""Asking to take back a move, and answering."""

from tests.harness.player import AppPlayer, on_my_move, press_enter


async def test_a_take_back_is_asked_and_answered_with_keys(harness):
    ann, bo = [await AppPlayer.arrive(harness, name, "friday") for name in ("ann", "bo")]
    await press_enter([ann, bo], lambda _player: "YOUR MOVE" in ann.text)
    assert "take back" not in ann.text
    await ann.press("enter", "u")
    await bo.sees("ann asks to take back a move. y agrees")
    await bo.press("y")
    await ann.sees("YOUR MOVE")
    await bo.sees("ann takes back a move")


async def test_alone_a_take_back_says_what_it_costs(harness):
    ann = await on_my_move(harness)
    await ann.press("enter")
    await ann.sees("take back")
    await ann.press("u")
    assert "Only bots are here to agree" in ann.text
    await ann.press("y")
    await ann.sees("YOUR MOVE")
