"""Someone who comes back in another browser, which has its own cookies, is still the same person."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests.harness.host import until
from tests.harness.pages import client, page
from tests.web.test_sleeping import browser_guest
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) "
    "Version/17.5 Mobile/15E148 Safari/604.1"
)
ANDROID_FIREFOX = "Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0"


async def give_name(phone, name):
    """Type a name on the welcome screen."""
    await phone.sees("Your name")
    await phone.press(*name, "enter")


async def game_that_ann_has_left(harness):
    """Start a game between ann, in a browser, and bo. Close ann's browser, and return bo."""
    ann = await browser_guest(harness, "ann", c.Join("friday"), c.Ready())
    bo = await harness.guest("bo", c.Join("friday"), c.Ready())
    await harness.drop(ann)
    return bo


async def tournament_that_ann_has_left(harness):
    """Start a tournament with ann, in a browser, bo and two bots. Close ann's browser, and return bo."""
    bo = await harness.guest("bo", c.NewTournament("cup"), c.Enter("cup"), c.AddBot(), c.AddBot())
    ann = await browser_guest(harness, "ann", c.Enter("cup"))
    await bo.do(c.StartTournament())
    await until(lambda: bo.update and bo.view)
    await harness.drop(ann)
    return bo


@pytest.mark.parametrize(
    ("set_up", "path"), [(game_that_ann_has_left, "/join/friday"), (tournament_that_ann_has_left, "/tournament/cup")]
)
async def test_giving_an_absent_players_name_asks_is_that_you_and_the_table_can_let_them_in(serve, set_up, path):
    harness = await serve(web={})
    bo = await set_up(harness)
    async with client() as session, page(session, harness.url, path) as phone:
        await give_name(phone, "ann")
        await phone.sees("Someone called ann has a seat here")
        await phone.press("a")
        await until(lambda: bo.table.question)
        await bo.do(c.Answer(True))
        await until(lambda: not any(seat.away for seat in bo.table.seats))
        await until(lambda: phone.controls["place"] == path)


async def test_a_reload_asks_again_until_the_question_has_been_answered(serve):
    harness = await serve(web={})
    await game_that_ann_has_left(harness)
    async with client() as session:
        async with page(session, harness.url) as phone:
            await give_name(phone, "ann")
            await phone.sees("Someone called ann has a seat here")
        async with page(session, harness.url, name="ann") as phone:
            await phone.sees("Someone called ann has a seat here")
            await phone.press("n")
            await phone.sees("Lobby")
        await until(lambda: len(harness.host._guests) == 1)
        async with page(session, harness.url) as phone:
            await phone.sees("Lobby")
            assert "ann 2" in phone.text


async def test_adding_a_device_says_so_on_both_and_the_profile_tells_them_apart_in_the_readers_time(serve):
    harness = await serve(web={})
    async with (
        client(headers={"User-Agent": IPHONE}) as iphone,
        client(headers={"User-Agent": ANDROID_FIREFOX}) as android,
        page(iphone, harness.url) as first,
    ):
        await give_name(first, "ann")
        await first.sees("Lobby")
        await first.press("s", "d")
        await first.sees("as a rejoin code")
        code = first.text.partition("give ")[2][:9]
        async with page(android, harness.url, "/link", code=code, zone="Asia/Kathmandu") as second:
            await second.sees("This device has been added")
            await until(first.reading.done)
            assert first.received[-1]["text"] == "Your other device has been added, and your seat is there now."
            await second.press("s", "p")
            await second.sees("Firefox Mobile, Android, this one")
            now = datetime.fromtimestamp(harness.clock.date(), ZoneInfo("Asia/Kathmandu"))
            assert f"Mobile Safari, iOS, last used {now:%Y-%m-%d %H:%M}" in second.text


@pytest.mark.parametrize("zone", ["", "Nowhere/Land", "../../etc/passwd", "Asia", "zone.tab", "__init__/x", "\0"])
async def test_a_zone_that_is_unknown_is_ignored(serve, zone):
    harness = await serve(web={})
    async with client() as session, page(session, harness.url, zone=zone) as phone:
        assert "Welcome" in (await phone.sees("Your name")).text


async def test_the_address_of_a_watcher_leads_back_to_watching(serve):
    harness = await serve(web={})
    bo = await harness.guest("bo", c.NewTournament("cup"))
    async with client() as session, page(session, harness.url, "/watch/cup") as phone:
        await give_name(phone, "ann")
        await phone.sees("Entries are open")
        await until(lambda: phone.controls["place"] == "/watch/cup")
    assert bo.last(m.Tournament).standings == ()


async def test_an_entrant_who_has_no_game_yet_is_told_when_to_ask(harness):
    await harness.guest("bo", c.NewTournament("cup"))
    await harness.drop(await browser_guest(harness, "ann", c.Enter("cup")))
    again = await browser_guest(harness, "other", c.Rename("ann"))
    assert await again.ask(c.Claim()) == "no-such-seat"
    assert again.last(m.Error).reason == "between-rounds"
