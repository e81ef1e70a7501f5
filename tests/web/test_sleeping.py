"""A phone's browser disconnects when its screen sleeps, and the player loses nothing by that."""

from tests.harness.host import play_until_turn, until
from tests.harness.pages import client, page
from wc_net.host.guest import Peer
from wc_net.host.table.waits import BROWSER_GRACE_SECONDS
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m


async def browser_guest(harness, name, *commands):
    """Connect a client that the host takes for a browser, say hello as `name`, and send `commands`."""
    guest = harness.connect_as(Peer("127.0.0.1", f"web:{name}", is_browser=True))
    await guest.do(c.Hello((1,), name), *commands)
    return guest


async def test_a_browser_keeps_its_place_in_the_waiting_room_for_half_an_hour(harness):
    await harness.drop(await browser_guest(harness, "ann", c.Join("friday")))
    bo = await harness.guest("bo", c.Join("friday"), c.Ready())
    harness.clock.advance(BROWSER_GRACE_SECONDS - 1)
    assert [seat.name for seat in harness.table().state.seats] == ["ann", "bo"]
    harness.clock.advance(1)
    await until(lambda: [(seat.name, seat.owner) for seat in bo.table.seats] == [("bo", True)])


async def test_no_bot_plays_for_a_browser_until_its_own_turn_has_waited_even_after_a_restart(harness):
    bo = await harness.guest("bo", c.Join("friday"), c.Ready())
    ann = await browser_guest(harness, "ann", c.Join("friday"), c.Ready())
    await play_until_turn([ann, bo], bo)
    await harness.restart()
    bo = await harness.guest("bo", c.Join("friday"))
    harness.clock.advance(170)
    assert await bo.ask(c.GiveSeat(1)) == "not-idle"
    assert bo.last(m.Error).reason == "line-dropped"
    for _ in range(2):
        await bo.do(bo.update.actions[0])
    harness.clock.advance(59)
    await bo.do(c.Ping())
    assert bo.view.turn == 1
    assert not bo.seat("ann").stand_in
    harness.clock.advance(1)
    await until(lambda: bo.view.turn == 0 and bo.seat("ann").stand_in)


async def test_coming_back_goes_to_the_seat_quietly_and_never_makes_a_table(serve):
    harness = await serve(web={})
    async with client() as session, page(session, harness.url, "/join/friday") as first:
        await first.sees("Your name")
        await first.press("enter")
        await first.sees("Waiting room")
        async with page(session, harness.url, "/join/friday", again=True) as second:
            await second.sees("you, owner")
            await until(first.reading.done)
            assert "somewhere else" in first.received[-1]["text"]
            assert "moved here" not in second.text
        async with page(session, harness.url, "/join/gone", again=True) as third:
            await third.sees("Lobby")
    assert list(harness.host.tables.loaded) == ["friday"]


async def link_browser_and_sleep(harness, session):
    """Link a browser to a keyless player at a private table, and disconnect it. Return the player's other client."""
    dana = await harness.guest("dana", c.NewTable("secret", private=True), c.AskLink(), key=None)
    async with page(session, harness.url, "/link", code=dana.last(m.Link).code, page="one") as phone:
        await phone.sees("Waiting room")
        await phone.socket.close()
    await until(lambda: not harness.host._guests)
    return await harness.guest("x", c.Rejoin(dana.me.code), c.Join("secret"), c.AskProfile(), key=None)


async def test_a_browser_that_was_dropped_while_asleep_wakes_as_a_newcomer(serve):
    harness = await serve(web={})
    async with client() as session:
        dana = await link_browser_and_sleep(harness, session)
        await dana.do(c.DropDevice(dana.last(m.Profile).devices[0].id))
        async with page(session, harness.url, "/join/secret", code=dana.table.code, page="one", again=True) as phone:
            await phone.sees("Your name")
            await until(lambda: phone.controls and phone.controls["place"] == "/")
            assert "dana" not in phone.text
            await phone.press("enter")
            await phone.sees("Lobby")
    await dana.do(c.AskProfile())
    assert dana.last(m.Profile).devices == ()
    assert dana.table.watchers == ()


async def test_a_browser_that_slept_through_a_new_rejoin_code_wakes_at_its_seat(serve):
    harness = await serve(web={})
    async with client() as session:
        dana = await link_browser_and_sleep(harness, session)
        await dana.do(c.NewCode())
        async with page(session, harness.url, "/join/secret", page="one", again=True) as phone:
            await until(lambda: dana.disconnected)
            await phone.press("t", "x", "enter")
            await phone.sees("<dana> x")
            assert "not right" not in phone.text


async def knock(phone, name):
    """Give a name on a page, at a host where newcomers knock."""
    await phone.sees("Your name")
    await phone.press(*name, "enter")
    await phone.sees("have to knock")


async def test_a_knocker_whose_screen_slept_knocks_again_under_the_same_name(serve):
    harness = await serve(web={})
    operator = await harness.operator("op")
    await operator.do(c.Door(knock=True))
    async with client() as session:
        async with page(session, harness.url, "/join/friday", page="one") as phone:
            await knock(phone, "Zoe")
        await until(lambda: len(harness.host._guests) == 1)
        async with page(session, harness.url, "/join/friday", page="one") as phone:
            await until(lambda: [knocked.name for knocked in operator.all(m.Knock)] == ["Zoe", "Zoe"])
            await operator.do(c.LetIn("Zoe"))
            await phone.sees("Waiting room")
            assert "Zoe" in phone.text


async def test_a_knocker_who_reloads_is_not_asked_their_name_again(serve):
    harness = await serve(web={})
    operator = await harness.operator("op")
    await operator.do(c.Door(knock=True))
    async with client() as session:
        async with page(session, harness.url, page="one") as phone:
            await knock(phone, "Zoe")
            await until(lambda: phone.controls["name"] == "Zoe")
        async with page(session, harness.url, page="two", name="Zoe") as phone:
            await phone.sees("have to knock")
            await operator.do(c.LetIn("Zoe"))
            await phone.sees("Lobby")
            await until(lambda: phone.controls["name"] == "")
