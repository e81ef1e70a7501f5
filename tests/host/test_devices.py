"""One person on any device."""

import pytest

from tests.harness.venue import on_turn, play, until
from wc_core import replay
from wc_core.components import Variant
from wc_net.host.devices import LINK_SECONDS
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m


async def link_of(speaker):
    await speaker.do(c.AskLink())
    return speaker.last(m.Link).code


async def history_and_profile(speaker):
    await speaker.do(c.AskHistory(), c.AskProfile())
    return speaker.last(m.History), speaker.last(m.Profile)


async def test_a_link_makes_another_key_the_same_player_once_and_for_ten_minutes(venue):
    dana = await venue.guest("dana", c.QuickGame())
    old, table = await link_of(dana), dana.table.name
    venue.clock.advance(LINK_SECONDS)
    laptop = await venue.guest("dana", key="laptop")
    assert (laptop.me.name, await laptop.ask(c.Rejoin(old))) == ("dana 2", "wrong-code")
    code = await link_of(dana)
    await laptop.do(c.Rejoin(code.lower()))
    assert await (await venue.guest("eve")).ask(c.Rejoin(code)) == "wrong-code"
    await venue.restart()
    for key in ("laptop", "dana"):
        again = await venue.guest("x", c.Join(table), key=key)
        assert (again.me.name, again.update.mine) == ("dana", (0,))


async def test_guesses_at_a_link_are_limited(venue):
    code, eve = await link_of(await venue.guest("dana")), await venue.guest("eve")
    assert [await eve.ask(c.Rejoin("2AAA-AAAA")) for _ in range(5)] == ["wrong-code"] * 5
    assert await eve.ask(c.Rejoin(code)) == "too-many-guesses"


@pytest.mark.parametrize("key", ["laptop", None])
async def test_a_device_with_games_of_its_own_loses_none_of_them(venue, key):
    dana, other = await venue.guest("dana", c.QuickGame()), await venue.guest("dana", c.QuickGame(), key=key)
    await play([dana])
    await play([other])
    await other.do(c.Join("friday"), c.AddBot(), c.Ready(), c.Browse())
    await other.do(c.Rejoin(await link_of(dana)), c.Join("friday"))
    history, profile = await history_and_profile(other)
    assert (history.you.name, history.you.games, [each.games for each in history.leaders]) == ("dana", 2, [2])
    assert (other.update.mine, other.table.seats[0].owner, len(profile.devices)) == ((0,), True, 2 if key else 1)
    await play([other])
    assert (await history_and_profile(other))[0].you.games == 3


async def test_a_device_can_be_dropped_and_a_code_replaced(venue):
    first = await venue.guest("dana", c.QuickGame(), key=None)
    code = first.me.code
    laptop = await venue.guest("x", c.Rejoin(await link_of(first)), key="laptop")
    phone = await venue.guest("x", c.Rejoin(await link_of(laptop)), key="phone")
    lost, own = sorted((await history_and_profile(phone))[1].devices, key=lambda each: each.this)
    assert [await phone.ask(c.DropDevice(each)) for each in (own.id, "other", lost.id)] == [
        "not-now",
        "no-such-device",
        None,
    ]
    await phone.do(c.NewCode(), c.SaveSettings({"theme": "light"}))
    thief = await venue.guest("thief", key="laptop")
    assert (thief.me.known, await thief.ask(c.Rejoin(code)), phone.gone) == (False, "wrong-code", False)
    await thief.do(c.Rejoin(phone.me.code))


async def test_keyless_players_are_rated_and_a_profile_has_ratings_and_rivals(venue):
    ann, bo = [await venue.guest(name, c.Join("friday"), key=None) for name in ("ann", "bo")]
    places = []
    for _ in range(3):
        for person in (ann, bo):
            await person.do(c.Ready())
        await until(lambda: ann.table.stage == bo.table.stage == "playing")
        await play([ann, bo])
        places.append(ann.view.money[0] - ann.view.money[1])
        venue.clock.advance(1)
    history, profile = await history_and_profile(ann)
    assert (len(profile.ratings), profile.ratings[-1].rating) == (3, history.you.rating)
    tally = sum(lead > 0 for lead in places), sum(lead < 0 for lead in places), places.count(0)
    assert profile.rivals == (m.RivalRecord("bo", *tally),)


async def test_erasing_leaves_no_name_and_the_rivals_keep_their_game(venue):
    ann, bo = await venue.game("Annabel", "bo")
    await ann.do(c.Say("hello"))
    await play([ann, bo])
    game = ann.table.game
    await ann.ask(c.Erase())
    await until(lambda: ann.gone)
    await bo.do(c.AskRecord(game))
    assert (ann.last(m.Goodbye).code, bo.last(m.Wipe).names) == ("erased", ("Annabel",))
    assert (replay(bo.last(m.GameRecord).json)["finished"], (await history_and_profile(bo))[0].you.games) == (True, 1)
    assert "Annabel" not in "".join(venue.db.iterdump())
    assert not (await venue.guest("Annabel")).me.known


async def drop_keyless_dana(venue, setup=()):
    people = [await venue.guest(name, c.Join("friday"), key=None) for name in ("ann", "dana", "cy")]
    await people[0].do(*setup)
    for person in people:
        await person.do(c.Ready())
    await until(lambda: people[1].view)
    await on_turn(people, people[1])
    await venue.drop(people[1])
    return people[0], people[2], await venue.guest("dana", key=None)


async def test_a_name_alone_opens_nothing_and_the_table_can_let_someone_back(venue):
    ann, cy, back = await drop_keyless_dana(venue)
    assert (back.me.name, back.me.namesake, back.me.table) == ("dana 2", "dana", None)
    assert (await venue.guest("dana")).me.namesake is None
    await back.do(c.Claim())
    assert (back.update.mine, ann.table.question) == ((), m.VoteInfo("seat", 1, "dana", (0, 2)))
    assert await back.ask(c.Answer(True)) == "not-seated"
    await ann.do(c.Answer(True))
    assert back.update.mine == ()
    await cy.do(c.Answer(True))
    await until(lambda: back.update.mine == (1,) and back.update.actions and back.seat("dana"))


async def test_a_claim_is_made_once_and_never_shows_a_hidden_chip(venue):
    ann, cy, back = await drop_keyless_dana(venue, [c.Configure(variants=(Variant.HIDDEN_BETS,))])
    assert (await back.ask(c.Claim()), back.last(m.Error).reason) == ("not-now", "hidden-chips")
    venue.clock.advance(60)
    await play([ann, cy], lambda: ann.view.payout)
    await back.do(c.Claim())
    await cy.do(c.Answer(False))
    assert (await back.ask(c.Claim()), back.last(m.Error).reason, back.update.mine) == ("not-now", "asked-enough", ())


async def test_two_share_a_keyboard_at_a_hosted_table_and_no_more(venue):
    ann, bo = [await venue.guest(name, c.Join("friday")) for name in ("ann", "bo")]
    await bo.do(c.AddCompanion("kid"), c.Remove("kid"), c.AddCompanion("kid"))
    assert (await bo.ask(c.AddCompanion("cat")), await bo.ask(c.Remove("ann"))) == ("not-now", "not-owner")
    for person in (ann, bo):
        await person.do(c.Ready())
    await play([ann, bo])
    assert (bo.update.mine, (await history_and_profile(bo))[0].you.rating) == ((1, 2), None)


async def test_a_claim_goes_to_the_table_where_someone_can_answer(venue):
    kim = await venue.guest("kim", key=None)
    rivals = []
    for table in ("one", "two"):
        await kim.do(c.Join(table), c.Configure(wait=True), c.Ready())
        rivals.append(await venue.guest(f"at {table}", c.Join(table), c.Ready()))
        venue.clock.advance(1)
    for speaker in (kim, rivals[1]):
        await venue.drop(speaker)
    await venue.guest("kim", c.Claim(), key=None)
    await until(lambda: rivals[0].table.question)


@pytest.mark.parametrize("kind", ["rejoin", "link"])
async def test_dropping_a_device_ends_the_codes_that_it_may_know(venue, kind):
    first = await venue.guest("dana", c.QuickGame(), key=None)
    phone = await venue.guest("x", c.Rejoin(await link_of(first)), key="phone")
    known = phone.me.code if kind == "rejoin" else await link_of(phone)
    dana = await venue.guest("x", c.Rejoin(phone.me.code), key=None)
    _history, profile = await history_and_profile(dana)
    await dana.do(c.DropDevice(profile.devices[0].id))
    phone = await venue.guest("x", key="phone")
    assert await phone.ask(c.Rejoin(known)) == "wrong-code"
    await venue.restart()
    back = await venue.guest("x", c.Rejoin(dana.me.code), key=None)
    assert back.me.name == "dana"


async def test_an_erased_name_is_free_at_once(venue):
    zed = await venue.guest("zed", c.Join("friday"))
    await zed.ask(c.Erase())
    assert (await venue.guest("zed", key="another")).me.name == "zed"
