"""A player can leave and come back in several ways, and the table carries on meanwhile."""

import pytest

from tests.harness.venue import OVER_BOTH, on_turn, play, until
from wc_core.components import Variant
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m

pytestmark = OVER_BOTH

HIDDEN = c.Configure(variants=(Variant.HIDDEN_BETS,))


async def test_a_key_brings_back_name_settings_and_seat(venue):
    ann, bo = await venue.game("ann", "bo", setup=[HIDDEN])
    await on_turn([ann, bo], ann)
    await ann.do(c.SaveSettings({"theme": "light"}))
    await venue.drop(ann)
    await until(lambda: bo.seat("ann").away)
    back = await venue.guest("root", key="ann")
    assert back.me.name == "ann"
    assert back.me.settings == {"theme": "light"}
    assert back.me.table == "friday"
    assert back.me.code is None
    await back.do(c.Join("friday"))
    assert back.view == ann.view
    await until(lambda: not bo.seat("ann").away)


@pytest.mark.parametrize("restart", [False, True])
async def test_a_code_brings_back_a_seat_and_a_name_never_does(venue, restart):
    ann = await venue.guest("ann", c.Join("friday"), c.AddBot(), HIDDEN, c.Ready(), key=None)
    await on_turn([ann], ann)
    await (venue.restart() if restart else venue.drop(ann))
    other = await venue.guest("ann", c.Join("friday"), key=None)
    assert other.me.name == "ann 2"
    assert other.update.mine == ()
    assert {bet.chip for bet in other.view.bets} == {None}
    assert await other.ask(c.Sit(1)) == "nobody-here"
    await other.do(c.Rejoin(ann.me.code.lower()), c.Join("friday"))
    assert other.me.name == "ann"
    assert other.view == ann.view
    assert other.table.watchers == ()


async def test_guessing_codes_is_slowed_for_the_address_across_connections(venue):
    ann = await venue.guest("ann", c.QuickGame(), key=None)
    for _ in range(5):
        eve = await venue.guest("eve", key=None, address="127.0.0.9")
        assert await eve.ask(c.Rejoin("2222-2222")) == "wrong-code"
    assert await eve.ask(c.Rejoin(ann.me.code)) == "too-many-guesses"
    await venue.guest("ann", c.Rejoin(ann.me.code), key=None)
    venue.clock.advance(10)
    assert await eve.ask(c.Rejoin("2222-2222")) == "wrong-code"


async def test_one_key_on_two_terminals_moves_the_seat_and_says_so(venue):
    ann, _ = await venue.game("ann", "bo")
    second = await venue.guest("ann", c.Join("friday"))
    await until(lambda: ann.gone)
    assert ann.last(m.Goodbye).code == "replaced"
    assert second.me.replaced is True
    assert second.update.mine == (0,)


async def test_two_people_called_ubuntu_get_different_names(venue):
    people = [
        await venue.guest(name, key=key) for name, key in [("ubuntu", "a"), ("Ubuntu", "b"), ("ｕｂｕｎｔｕ", None)]
    ]
    assert [person.me.name for person in people] == ["ubuntu", "Ubuntu 2", "ｕｂｕｎｔｕ 3"]
    await people[1].do(c.Rename("ubuntu"))
    assert people[1].me.name == "ubuntu 2"


async def test_a_bot_stands_in_after_the_grace_until_they_return(venue):
    ann, bo = await venue.game("ann", "bo")
    await on_turn([ann, bo], ann)
    await venue.drop(ann)
    venue.clock.advance(59)
    assert not venue.table().presence.past_grace
    venue.clock.advance(1)
    await until(lambda: bo.update.actions)
    assert bo.seat("ann").stand_in is True
    assert bo.seat("bo").owner is True
    back = await venue.guest("ann", c.Join("friday"))
    await on_turn([back, bo], back)
    assert not back.seat("ann").stand_in
    assert back.update.actions


async def test_going_to_the_lobby_keeps_the_seat_and_holds_nobody_up(venue):
    ann, bo = await venue.game("ann", "bo")
    await on_turn([ann, bo], ann)
    await ann.do(c.Browse())
    await until(lambda: bo.update.actions)
    assert ann.last(m.Lobby).tables[0].mine
    await ann.do(c.Join("friday"), c.Browse(give_up=True))
    await until(lambda: bo.table.seats[0].bot == "steady")
    assert not ann.last(m.Lobby).tables[0].mine


async def test_when_everyone_has_gone_the_game_waits_and_leaves_memory(venue):
    ann, bo = await venue.game("ann", "bo", setup=[c.AddBot(), c.Configure(clock=15)])
    await on_turn([ann, bo], bo)
    await venue.drop(ann)
    await venue.drop(bo)
    venue.clock.advance(7 * 86400)
    assert venue.host.tables.loaded == {}
    back = await venue.guest("ann", c.Join("friday"))
    assert back.view == ann.view
    assert back.update.deadline == 15
    assert back.seat("bo").stand_in is False


async def test_time_that_the_host_was_down_counts_against_nobody(venue):
    ann, bo = await venue.game("ann", "bo", setup=[HIDDEN, c.Configure(clock=120)])
    await play([ann, bo], lambda: bo.view.turn == 1 and bo.view.phase == "moving")
    venue.clock.advance(100)
    await venue.restart(down_for=3600)
    back = await venue.guest("ann", c.Browse(), c.Join("friday"))
    venue.clock.advance(59)
    assert back.view == ann.view
    assert back.update.deadline == 120
    assert venue.table().state.seq == ann.update.seq


async def test_the_turn_clock_plays_for_whoever_runs_out(venue):
    ann, bo = await venue.game("ann", "bo")
    await on_turn([ann, bo], bo)
    venue.clock.advance(3600)
    assert venue.table().state.seq == bo.update.seq
    await ann.do(c.Configure(clock=30))
    venue.clock.advance(20)
    await ann.do(c.Configure(paused=True))
    venue.clock.advance(100)
    assert await bo.ask(c.RollDie(bo.update.seq)) == "paused"
    await ann.do(c.Configure(paused=False))
    venue.clock.advance(9)
    assert venue.table().game.turn == 1
    venue.clock.advance(1)
    assert venue.table().game.turn == 0
    assert len(venue.table().game.race.turns) == len(bo.view.turns) + (bo.view.turn == 1)


@pytest.mark.parametrize("watcher", [None, "cy"])
async def test_the_owner_can_give_away_an_idle_seat_only(venue, watcher):
    ann, bo = await venue.game("ann", "bo")
    cy = await venue.guest("cy", c.Join("friday"))
    await on_turn([ann, bo], bo)
    assert await ann.ask(c.GiveSeat(1, watcher)) == "not-idle"
    venue.clock.advance(20)
    assert await bo.ask(c.GiveSeat(0)) == "not-owner"
    await ann.do(c.GiveSeat(1, watcher))
    await until(lambda: bo.update.mine == () and cy.update.mine == ((1,) if watcher else ()))
    assert ann.table.seats[1].name == (watcher or "Dusty")


async def test_someone_removed_stays_out(venue):
    ann, bo = await venue.game("ann", "bo")
    await ann.do(c.Remove("bo"))
    await until(lambda: bo.last(m.Left) == m.Left("removed"))
    assert ann.table.seats[1].bot
    await venue.restart()
    assert await (await venue.guest("bo")).ask(c.Join("friday")) == "removed"


async def test_one_person_cannot_hold_up_the_next_race(venue):
    ann, bo = await venue.game("ann", "bo")
    await play([ann, bo], lambda: ann.view.phase == "payout")
    venue.clock.advance(3600)
    await ann.do(c.NextRace(ann.update.seq))
    venue.clock.advance(29)
    assert len(venue.table().game.races) == 1
    venue.clock.advance(1)
    assert len(venue.table().game.races) == 2


async def test_someone_who_never_comes_back_does_not_block_a_waiting_room(venue):
    ann = await venue.guest("ann", c.Join("friday"), c.AddBot())
    await venue.drop(ann)
    bo = await venue.guest("bo", c.Join("friday"), c.Ready())
    venue.clock.advance(60)
    await until(lambda: bo.view)
    assert [seat.name for seat in bo.table.seats] == ["Dusty", "bo"]


async def test_last_weeks_empty_waiting_room_gives_up_its_name(venue):
    await venue.guest("ann", c.NewTable("friday", private=True))
    await venue.restart(down_for=7 * 86400)
    bo = await venue.guest("bo", c.Join("friday"))
    assert [seat.name for seat in bo.table.seats] == ["bo"]
    assert bo.table.code is None
    assert (await venue.guest("ann")).me.table is None


@pytest.mark.parametrize("title", ["¯\\_(ツ)_/¯", "#️⃣ one", "´s Runde", "ǰ İ ß ㍿", "🐎", "a" * 23 + " b"])
async def test_any_title_leads_back_to_its_table(venue, title):
    ann = await venue.guest("ann", c.NewTable(title), c.AddBot(), c.Ready())
    back = await venue.guest("ann")
    await back.do(c.Join(back.me.table))
    assert back.table.game == ann.table.game
