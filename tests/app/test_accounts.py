"""Who a player is: their name, rejoin code and devices, and merging or erasing them."""

import re

import pytest

from tests.harness.player import AppPlayer, on_my_bet
from tests.host.helpers import ask_for_link_code
from wc_net.protocol import commands as c

FULL_WIDTH_OFFSET = 0xFEE0
LINK_CODE = re.compile(r"\d\w{3}-\w{4}")


async def test_typing_replaces_the_suggested_name_and_a_key_skips_the_welcome_next_time(harness):
    first = await AppPlayer.arrive(harness, "ubuntu")
    await first.press(*"Zoë q", "enter")
    again = await AppPlayer.arrive(harness, "ubuntu")
    assert again.screen == "Lobby"
    assert again.session.me.name == "Zoë q"
    assert "somewhere else" in again.text
    assert await first.task == "replaced"


async def test_a_rejoin_code_can_be_looked_up_and_typed(harness):
    ann = await on_my_bet(harness, key=None)
    await ann.press("?")
    assert ann.session.me.code in ann.text
    back = await AppPlayer.arrive(harness, "ann", key=None)
    await back.press("4", *ann.session.me.code, "enter")
    await back.sees("YOUR BET")


async def test_a_rejoin_code_can_be_typed_in_full_width(harness):
    ann = await on_my_bet(harness, key=None)
    wide = "".join(chr(ord(character) + FULL_WIDTH_OFFSET) for character in ann.session.me.code.lower())
    back = await AppPlayer.arrive(harness, "x", key=None)
    await back.type("４", wide, "\r")
    await back.sees("YOUR BET")


async def test_a_device_is_added_from_the_settings_and_dropped_from_the_profile(harness):
    ann = await on_my_bet(harness)
    await ann.press("s", "d")
    laptop = await AppPlayer.arrive(harness, "ann", key="laptop")
    await laptop.type("4", LINK_CODE.search(ann.text)[0] + "\r")
    await laptop.sees("YOUR BET")
    await laptop.press("s", "p")
    assert laptop.text.count("SSH key") == 2
    assert "no rating yet" in laptop.text
    await laptop.press("d", "1", "y", "s", "p")
    assert laptop.text.count("SSH key") == 1
    await laptop.press("e", "enter")
    assert not laptop.task.done()
    await laptop.press("s", "p", "e", "y")
    assert await laptop.task == "erased"


async def give_anns_code_on_a_friends_device(harness):
    """Type ann's link code into a friend's app, and return that app when it asks whether to merge them."""
    code = await ask_for_link_code(await harness.guest("ann", c.QuickGame()))
    friend = await AppPlayer.arrive(harness, "friend", "friday", key="phone")
    await friend.press("s", "r", *code, "enter")
    await friend.sees("This device is friend: 0 games, 1 seat.")
    await friend.sees("The code is for ann: 0 games, 1 seat.")
    return friend


@pytest.mark.parametrize(
    ("keys", "now", "next_time"),
    [("enter", "ann", "friend"), ("m y", "ann", "ann"), ("m enter", "friend", "friend"), ("z", "friend", "friend")],
)
async def test_nobody_is_merged_unless_that_is_chosen(harness, keys, now, next_time):
    friend = await give_anns_code_on_a_friends_device(harness)
    await friend.press(*keys.split())
    assert friend.session.me.name == now
    assert harness.store.player_with_key("phone").name == next_time


async def test_the_erase_dialog_says_what_keeps_the_name_even_on_the_smallest_screen(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday", size=(40, 20))
    await ann.press("s", "p", "e")
    assert ".vN" in ann.text
    assert "them." in ann.text
