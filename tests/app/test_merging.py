"""Giving a link's code on a device that is somebody already."""

import pytest

from tests.harness.player import Player
from tests.host.test_devices import link_of
from wc_net.protocol import commands as c


async def give_anns_code_on_a_friends_device(venue):
    code = await link_of(await venue.guest("ann", c.QuickGame()))
    friend = await Player.arrive(venue, "friend", "friday", key="phone")
    await friend.press("s", "r", *code, "enter")
    await friend.sees("This device is friend: 0 games, 1 seat.")
    await friend.sees("The code is for ann: 0 games, 1 seat.")
    return friend


@pytest.mark.parametrize(
    ("key", "now", "next_time"),
    [("enter", "ann", "friend"), ("m y", "ann", "ann"), ("m enter", "friend", "friend"), ("z", "friend", "friend")],
)
async def test_nobody_is_merged_unless_that_is_chosen(venue, key, now, next_time):
    friend = await give_anns_code_on_a_friends_device(venue)
    await friend.press(*key.split())
    assert friend.session.me.name == now
    assert venue.store.player_with_key("phone").name == next_time
