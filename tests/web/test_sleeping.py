"""Phones sleep, and lose nothing by it."""

from tests.harness.pages import client, page
from tests.harness.venue import Speaker, on_turn, until
from wc_net.host.guest import Peer
from wc_net.host.table.waits import DOZE_SECONDS
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m


async def phone(venue, name, *commands):
    venue.speakers.append(speaker := Speaker(venue.host.connect(Peer("127.0.0.1", f"web:{name}", dozes=True))))
    await speaker.do(c.Hello((1,), name), *commands)
    return speaker


async def test_it_keeps_its_place_in_the_waiting_room_for_half_an_hour(venue):
    await venue.drop(await phone(venue, "ann", c.Join("friday")))
    bo = await venue.guest("bo", c.Join("friday"), c.Ready())
    venue.clock.advance(DOZE_SECONDS - 1)
    assert [seat.name for seat in venue.table().state.seats] == ["ann", "bo"]
    venue.clock.advance(1)
    await until(lambda: [(seat.name, seat.owner) for seat in bo.table.seats] == [("bo", True)])


async def test_no_bot_plays_for_it_until_its_own_turn_has_waited_even_after_a_restart(venue):
    bo = await venue.guest("bo", c.Join("friday"), c.Ready())
    ann = await phone(venue, "ann", c.Join("friday"), c.Ready())
    await on_turn([ann, bo], bo)
    await venue.restart()
    bo = await venue.guest("bo", c.Join("friday"))
    venue.clock.advance(170)
    assert (await bo.ask(c.GiveSeat(1)), bo.last(m.Error).reason) == ("not-idle", "line-dropped")
    for _ in range(2):
        await bo.do(bo.update.actions[0])
    venue.clock.advance(59)
    await bo.do(c.Ping())
    assert (bo.view.turn, bo.seat("ann").stand_in) == (1, False)
    venue.clock.advance(1)
    await until(lambda: bo.view.turn == 0 and bo.seat("ann").stand_in)


async def test_coming_back_goes_to_the_seat_quietly_and_never_makes_a_table(serve):
    venue = await serve(web={})
    async with client() as session, page(session, venue.url, "/join/friday") as first:
        await first.sees("Your name")
        await first.press("enter")
        await first.sees("Waiting room")
        async with page(session, venue.url, "/join/friday", again=True) as second:
            await second.sees("you, owner")
            await until(first.reading.done)
            assert (first.heard[-1], "moved here" in second.text) == ({"type": "replaced"}, False)
        async with page(session, venue.url, "/join/gone", again=True) as third:
            await third.sees("Lobby")
    assert list(venue.host.tables.awake) == ["friday"]
