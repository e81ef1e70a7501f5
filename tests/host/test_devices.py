"""Links and rejoin codes let one person play from several devices."""

import pytest

from tests.harness.host import play, until
from tests.host.helpers import ask_for_link_code, history_and_profile
from wc_net.host.devices import LINK_SECONDS
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m


async def test_a_link_makes_another_key_the_same_player_once_and_for_ten_minutes(harness):
    dana = await harness.guest("dana", c.QuickGame())
    old = await ask_for_link_code(dana)
    table = dana.table.name
    harness.clock.advance(LINK_SECONDS)
    laptop = await harness.guest("dana", key="laptop")
    assert laptop.me.name == "dana 2"
    assert await laptop.ask(c.Rejoin(old)) == "wrong-code"
    code = await ask_for_link_code(dana)
    await laptop.do(c.Rejoin(code.lower()))
    assert await (await harness.guest("eve")).ask(c.Rejoin(code)) == "wrong-code"
    await harness.restart()
    for key in ("laptop", "dana"):
        again = await harness.guest("x", c.Join(table), key=key)
        assert again.me.name == "dana"
        assert again.update.mine == (0,)


async def test_guesses_at_a_link_are_limited(harness):
    code = await ask_for_link_code(await harness.guest("dana"))
    eve = await harness.guest("eve")
    assert [await eve.ask(c.Rejoin("2AAA-AAAA")) for _ in range(5)] == ["wrong-code"] * 5
    assert await eve.ask(c.Rejoin(code)) == "too-many-guesses"


@pytest.mark.parametrize("key", ["laptop", None])
async def test_a_device_with_games_of_its_own_loses_none_of_them(harness, key):
    dana = await harness.guest("dana", c.QuickGame())
    other = await harness.guest("dana", c.QuickGame(), key=key)
    await play([dana])
    await play([other])
    await other.do(c.Join("friday"), c.AddBot(), c.Ready(), c.Browse())
    await other.do(c.Rejoin(await ask_for_link_code(dana)), c.Join("friday"))
    history, profile = await history_and_profile(other)
    assert history.you.name == "dana"
    assert history.you.games == 2
    assert [each.games for each in history.leaders] == [2]
    assert other.update.mine == (0,)
    assert other.table.seats[0].owner is True
    assert len(profile.devices) == (2 if key else 1)
    await play([other])
    assert (await history_and_profile(other))[0].you.games == 3


async def test_a_device_can_be_dropped_and_a_code_replaced(harness):
    first = await harness.guest("dana", c.QuickGame(), key=None)
    code = first.me.code
    laptop = await harness.guest("x", c.Rejoin(await ask_for_link_code(first)), key="laptop")
    phone = await harness.guest("x", c.Rejoin(await ask_for_link_code(laptop)), key="phone")
    lost, own = sorted((await history_and_profile(phone))[1].devices, key=lambda each: each.this)
    assert [await phone.ask(c.DropDevice(each)) for each in (own.id, "other", lost.id)] == [
        "not-now",
        "no-such-device",
        None,
    ]
    await phone.do(c.NewCode(), c.SaveSettings({"theme": "light"}))
    thief = await harness.guest("thief", key="laptop")
    assert thief.me.known is False
    assert await thief.ask(c.Rejoin(code)) == "wrong-code"
    assert phone.disconnected is False
    await thief.do(c.Rejoin(phone.me.code))


async def test_keyless_players_are_rated_and_a_profile_has_ratings_and_rivals(harness):
    ann, bo = [await harness.guest(name, c.Join("friday"), key=None) for name in ("ann", "bo")]
    places = []
    for _ in range(3):
        for person in (ann, bo):
            await person.do(c.Ready())
        await until(lambda: ann.table.stage == bo.table.stage == "playing")
        await play([ann, bo])
        places.append(ann.view.money[0] - ann.view.money[1])
        harness.clock.advance(1)
    history, profile = await history_and_profile(ann)
    assert len(profile.ratings) == 3
    assert profile.ratings[-1].rating == history.you.rating
    tally = sum(lead > 0 for lead in places), sum(lead < 0 for lead in places), places.count(0)
    assert profile.rivals == (m.RivalRecord("bo", *tally),)


async def test_two_share_a_keyboard_at_a_hosted_table_and_no_more(harness):
    ann, bo = [await harness.guest(name, c.Join("friday")) for name in ("ann", "bo")]
    await bo.do(c.AddCompanion("kid"), c.Remove("kid"), c.AddCompanion("kid"))
    assert await bo.ask(c.AddCompanion("cat")) == "not-now"
    assert await bo.ask(c.Remove("ann")) == "not-owner"
    for person in (ann, bo):
        await person.do(c.Ready())
    await play([ann, bo])
    assert bo.update.mine == (1, 2)
    assert (await history_and_profile(bo))[0].you.rating is None


@pytest.mark.parametrize("kind", ["rejoin", "link"])
async def test_dropping_a_device_ends_the_codes_that_it_may_know(harness, kind):
    first = await harness.guest("dana", c.QuickGame(), key=None)
    phone = await harness.guest("x", c.Rejoin(await ask_for_link_code(first)), key="phone")
    known = phone.me.code if kind == "rejoin" else await ask_for_link_code(phone)
    dana = await harness.guest("x", c.Rejoin(phone.me.code), key=None)
    _history, profile = await history_and_profile(dana)
    await dana.do(c.DropDevice(profile.devices[0].id))
    phone = await harness.guest("x", key="phone")
    assert await phone.ask(c.Rejoin(known)) == "wrong-code"
    await harness.restart()
    back = await harness.guest("x", c.Rejoin(dana.me.code), key=None)
    assert back.me.name == "dana"
