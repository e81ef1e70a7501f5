"""Linking two players merges them at every table and in every tournament, or is refused."""

import pytest

from tests.harness.host import play, play_round, until
from tests.host.helpers import advance_time, ask_for_link_code, next_round, placing, set_up_tournament, snapshot
from wc_net.host.guest import Peer
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.storage.store import EVENING_SECONDS


@pytest.mark.parametrize("same_table", [True, False])
async def test_two_entrants_who_link_during_a_round_have_one_entry_and_one_score(harness, same_table):
    organiser, (owner, *others) = await set_up_tournament(harness, 8, rounds=1)
    device = next(each for each in others if (each.table.name == owner.table.name) == same_table)
    await device.do(c.Rejoin(await ask_for_link_code(owner)), c.Enter("cup"))
    await advance_time(harness, 2, organiser)
    heard = len(organiser.received)
    await advance_time(harness, 3, organiser)
    assert len(organiser.received) == heard + 3
    assert len(snapshot(organiser).standings) == 7
    assert not placing(organiser, "p0").withdrawn
    await advance_time(harness, 61, organiser)
    await play_round(others)
    assert placing(organiser, "p0").games == 1


async def test_two_entrants_who_link_between_rounds_keep_the_better_entry(harness):
    organiser, people = await set_up_tournament(harness, 5)
    await play_round(people)
    best, *_, worst = sorted(people, key=lambda each: snapshot(each).mine.place)
    points = snapshot(best).mine.points
    name = worst.me.name
    await best.do(c.Rejoin(await ask_for_link_code(worst)), c.Enter("cup"))
    assert snapshot(best).mine.name == name
    assert snapshot(best).mine.points == points
    assert snapshot(best).mine.games == 1
    await next_round([each for each in people if each is not worst])
    assert len(snapshot(organiser).tables[0].players) == 4


async def test_a_late_entry_on_another_device_fills_the_round_that_the_first_missed(harness):
    organiser, (first, *people) = await set_up_tournament(harness, 5)
    await play_round([first, *people])
    await first.do(c.Withdraw())
    second = await harness.guest("second", c.Enter("cup"))
    await next_round(people)
    await second.do(c.Rejoin(await ask_for_link_code(first)), c.Enter("cup"))
    await play_round([second, *people])
    assert placing(organiser, "p0").games == 2


async def test_an_organiser_who_links_to_an_entrant_still_organises(harness):
    organiser, people = await set_up_tournament(harness, start=False)
    await organiser.do(c.Enter("cup"), c.AddBot())
    await organiser.do(c.Rejoin(await ask_for_link_code(people[0])), c.StartTournament())
    assert snapshot(organiser).organiser == "p0"


async def test_two_players_in_different_running_tournaments_are_not_merged(harness):
    _organiser, (ann, *_others) = await set_up_tournament(harness)
    bo = await harness.guest("bo", c.NewTournament("Plate"), *[c.AddBot()] * 3, c.Enter("plate"), c.StartTournament())
    assert await bo.ask(c.Rejoin(await ask_for_link_code(ann))) == "not-now"
    assert bo.last(m.Error).reason == "two-tournaments"


async def test_two_seats_in_a_waiting_room_become_one(harness):
    ann, laptop, bo = [await harness.guest(name, c.Join("friday")) for name in ("ann", "laptop", "bo")]
    await ann.do(c.Rejoin(await ask_for_link_code(laptop)), c.Join("friday"))
    await until(lambda: not bo.seat("laptop").away)
    assert [seat.name for seat in bo.table.seats] == ["laptop", "bo"]
    assert bo.seat("laptop").owner


async def test_asking_first_names_both_players_and_changes_nothing(harness):
    friend = await harness.guest("friend", c.QuickGame(sprint=True))
    await play([friend])
    code = await ask_for_link_code(await harness.guest("ann"))
    await friend.do(c.Rejoin(code, c.LinkUse.ASK))
    offer = friend.last(m.MergeOffer)
    assert offer.device.name == "friend"
    assert offer.owner.name == "ann"
    assert offer.device.games == 1
    assert offer.owner.games == 0
    assert friend.me.name == "friend"


async def test_a_borrowed_device_stays_its_own_player_and_learns_no_lasting_code(harness):
    friend = await harness.guest("friend", c.Rename("friend"))
    code = await ask_for_link_code(await harness.guest("ann", c.NewCode()))
    await friend.do(c.Rejoin(code, c.LinkUse.BORROW))
    assert friend.me.name == "ann"
    assert friend.me.code is None
    assert await (await harness.guest("eve")).ask(c.Rejoin(code)) == "wrong-code"
    assert (await harness.guest("x", key="friend")).me.name == "friend"


@pytest.mark.parametrize("ending", ["the evening passes", "the owner connects"])
async def test_a_borrowed_device_can_reconnect_for_a_while(harness, ending):
    code = await ask_for_link_code(await harness.guest("ann"))
    await harness.guest("friend", c.Rename("friend"), c.Rejoin(code, c.LinkUse.BORROW))
    again = await harness.guest("friend", c.Rejoin(code))
    assert again.me.name == "ann"
    assert harness.store.player_with_key("friend").name == "friend"
    if ending == "the evening passes":
        harness.clock.advance(EVENING_SECONDS)
    else:
        await harness.guest("ann")
    assert await (await harness.guest("friend")).ask(c.Rejoin(code)) == "wrong-code"


async def test_a_link_given_on_its_own_device_is_not_used_up(harness):
    ann = await harness.guest("ann")
    code = await ask_for_link_code(ann)
    assert await ann.ask(c.Rejoin(code)) == "not-now"
    await harness.guest("laptop", c.Rejoin(code))


async def test_a_browser_with_a_seat_is_not_taken_from_its_player_at_the_door(harness):
    await harness.guest("friend", c.QuickGame(), key="web:phone")
    code = await ask_for_link_code(await harness.guest("ann"))
    assert not harness.host.login.link_before_login("127.0.0.1", "web:phone", code)
    assert harness.store.player_with_key("web:phone").name == "friend"


async def test_an_ordinary_rejoin_code_merges_nobody_in_a_browser(harness):
    ann = await harness.guest("ann", c.QuickGame(), key=None)
    phone = harness.connect_as(Peer("127.0.0.1", "web:phone", is_browser=True))
    await phone.do(c.Hello((1,), "friend"), c.Rename("friend"), c.Rejoin(ann.me.code))
    assert phone.me.name == "ann"
    assert harness.store.player_with_key("web:phone").name == "friend"


async def test_an_operators_rights_do_not_pass_by_a_link(harness):
    op = await harness.operator("op")
    ann = await harness.guest("ann")
    assert await op.ask(c.Rejoin(await ask_for_link_code(ann))) == "not-now"
    assert op.last(m.Error).reason == "device-is-operator"
    assert await ann.ask(c.AskClub()) == "not-operator"


@pytest.mark.parametrize(("punish", "reason"), [(c.Silence, "device-is-muted"), (c.Ban, "device-is-banned")])
async def test_a_muted_or_banned_device_cannot_be_linked(harness, punish, reason):
    op = await harness.operator("op")
    # A banned key can still be connected if it had borrowed another player.
    lender = await harness.guest("lender", c.NewCode())
    troll = await harness.guest("troll", c.Rename("troll"), c.Rejoin(lender.me.code))
    await op.do(punish("troll"))
    assert await troll.ask(c.Rejoin(await ask_for_link_code(op))) == "not-now"
    assert troll.last(m.Error).reason == reason
    assert not harness.host.login.link_before_login("127.0.0.1", "troll", await ask_for_link_code(op))
    await op.do(c.Say("still here"))
