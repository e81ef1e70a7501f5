"""A player can leave and come back in several ways, and the table carries on meanwhile."""

import pytest

from tests.harness.host import IN_MEMORY_AND_OVER_SSH, play, play_until_turn, until
from wc_core.components import Variant
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m

pytestmark = IN_MEMORY_AND_OVER_SSH

HIDDEN = c.Configure(variants=(Variant.HIDDEN_BETS,))


async def test_a_key_brings_back_name_settings_and_seat(harness):
    ann, bo = await harness.game("ann", "bo", setup=[HIDDEN])
    await play_until_turn([ann, bo], ann)
    await ann.do(c.SaveSettings({"theme": "light"}))
    await harness.drop(ann)
    await until(lambda: bo.seat("ann").away)
    back = await harness.guest("root", key="ann")
    assert back.me.name == "ann"
    assert back.me.settings == {"theme": "light"}
    assert back.me.table == "friday"
    assert back.me.code is None
    await back.do(c.Join("friday"))
    assert back.view == ann.view
    await until(lambda: not bo.seat("ann").away)


@pytest.mark.parametrize("restart", [False, True])
async def test_a_code_brings_back_a_seat_and_a_name_never_does(harness, restart):
    ann = await harness.guest("ann", c.Join("friday"), c.AddBot(), HIDDEN, c.Ready(), key=None)
    await play_until_turn([ann], ann)
    await (harness.restart() if restart else harness.drop(ann))
    other = await harness.guest("ann", c.Join("friday"), key=None)
    assert other.me.name == "ann 2"
    assert other.update.mine == ()
    assert {bet.chip for bet in other.view.bets} == {None}
    assert await other.ask(c.Sit(1)) == "nobody-here"
    await other.do(c.Rejoin(ann.me.code.lower()), c.Join("friday"))
    assert other.me.name == "ann"
    assert other.view == ann.view
    assert other.table.watchers == ()


async def test_guessing_codes_is_slowed_for_the_address_across_connections(harness):
    ann = await harness.guest("ann", c.QuickGame(), key=None)
    for _ in range(5):
        eve = await harness.guest("eve", key=None, address="127.0.0.9")
        assert await eve.ask(c.Rejoin("2222-2222")) == "wrong-code"
    assert await eve.ask(c.Rejoin(ann.me.code)) == "too-many-guesses"
    await harness.guest("ann", c.Rejoin(ann.me.code), key=None)
    harness.clock.advance(10)
    assert await eve.ask(c.Rejoin("2222-2222")) == "wrong-code"


async def test_one_key_on_two_terminals_moves_the_seat_and_says_so(harness):
    ann, _ = await harness.game("ann", "bo")
    second = await harness.guest("ann", c.Join("friday"))
    await until(lambda: ann.disconnected)
    assert ann.last(m.Goodbye).code == "replaced"
    assert second.me.replaced is True
    assert second.update.mine == (0,)


async def test_two_people_called_ubuntu_get_different_names(harness):
    people = [
        await harness.guest(name, key=key) for name, key in [("ubuntu", "a"), ("Ubuntu", "b"), ("ｕｂｕｎｔｕ", None)]
    ]
    assert [person.me.name for person in people] == ["ubuntu", "Ubuntu 2", "ｕｂｕｎｔｕ 3"]
    await people[1].do(c.Rename("ubuntu"))
    assert people[1].me.name == "ubuntu 2"


async def test_a_bot_stands_in_after_the_grace_until_they_return(harness):
    ann, bo = await harness.game("ann", "bo")
    await play_until_turn([ann, bo], ann)
    await harness.drop(ann)
    harness.clock.advance(59)
    assert not harness.table().presence.past_grace
    harness.clock.advance(1)
    await until(lambda: bo.update.actions)
    assert bo.seat("ann").stand_in is True
    assert bo.seat("bo").owner is True
    back = await harness.guest("ann", c.Join("friday"))
    await play_until_turn([back, bo], back)
    assert not back.seat("ann").stand_in
    assert back.update.actions


async def test_going_to_the_lobby_keeps_the_seat_and_holds_nobody_up(harness):
    ann, bo = await harness.game("ann", "bo")
    await play_until_turn([ann, bo], ann)
    await ann.do(c.Browse())
    await until(lambda: bo.update.actions)
    assert ann.last(m.Lobby).tables[0].mine
    await ann.do(c.Join("friday"), c.Browse(give_up=True))
    await until(lambda: bo.table.seats[0].bot == "steady")
    assert not ann.last(m.Lobby).tables[0].mine


async def test_when_everyone_has_gone_the_game_waits_and_leaves_memory(harness):
    ann, bo = await harness.game("ann", "bo", setup=[c.AddBot(), c.Configure(clock=15)])
    await play_until_turn([ann, bo], bo)
    await harness.drop(ann)
    await harness.drop(bo)
    harness.clock.advance(7 * 86400)
    assert harness.host.tables.loaded == {}
    back = await harness.guest("ann", c.Join("friday"))
    assert back.view == ann.view
    assert back.update.deadline == 15
    assert back.seat("bo").stand_in is False


async def test_time_that_the_host_was_down_counts_against_nobody(harness):
    ann, bo = await harness.game("ann", "bo", setup=[HIDDEN, c.Configure(clock=120)])
    await play([ann, bo], lambda: bo.view.turn == 1 and bo.view.phase == "moving")
    harness.clock.advance(100)
    await harness.restart(down_for=3600)
    back = await harness.guest("ann", c.Browse(), c.Join("friday"))
    harness.clock.advance(59)
    assert back.view == ann.view
    assert back.update.deadline == 120
    assert harness.table().state.seq == ann.update.seq


async def test_the_turn_clock_plays_for_whoever_runs_out(harness):
    ann, bo = await harness.game("ann", "bo")
    await play_until_turn([ann, bo], bo)
    harness.clock.advance(3600)
    assert harness.table().state.seq == bo.update.seq
    await ann.do(c.Configure(clock=30))
    harness.clock.advance(20)
    await ann.do(c.Configure(paused=True))
    harness.clock.advance(100)
    assert await bo.ask(c.RollDie(bo.update.seq)) == "paused"
    await ann.do(c.Configure(paused=False))
    harness.clock.advance(9)
    assert harness.table().game.turn == 1
    harness.clock.advance(1)
    assert harness.table().game.turn == 0
    assert len(harness.table().game.race.turns) == len(bo.view.turns) + (bo.view.turn == 1)


@pytest.mark.parametrize("watcher", [None, "cy"])
async def test_the_owner_can_give_away_an_idle_seat_only(harness, watcher):
    ann, bo = await harness.game("ann", "bo")
    cy = await harness.guest("cy", c.Join("friday"))
    await play_until_turn([ann, bo], bo)
    assert await ann.ask(c.GiveSeat(1, watcher)) == "not-idle"
    harness.clock.advance(20)
    assert await bo.ask(c.GiveSeat(0)) == "not-owner"
    await ann.do(c.GiveSeat(1, watcher))
    await until(lambda: bo.update.mine == () and cy.update.mine == ((1,) if watcher else ()))
    assert ann.table.seats[1].name == (watcher or "Dusty")


async def test_someone_removed_stays_out(harness):
    ann, bo = await harness.game("ann", "bo")
    await ann.do(c.Remove("bo"))
    await until(lambda: bo.last(m.Left) == m.Left("removed"))
    assert ann.table.seats[1].bot
    await harness.restart()
    assert await (await harness.guest("bo")).ask(c.Join("friday")) == "removed"


async def test_one_person_cannot_hold_up_the_next_race(harness):
    ann, bo = await harness.game("ann", "bo")
    await play([ann, bo], lambda: ann.view.phase == "payout")
    harness.clock.advance(3600)
    await ann.do(c.NextRace(ann.update.seq))
    harness.clock.advance(29)
    assert len(harness.table().game.races) == 1
    harness.clock.advance(1)
    assert len(harness.table().game.races) == 2


async def test_someone_who_never_comes_back_does_not_block_a_waiting_room(harness):
    ann = await harness.guest("ann", c.Join("friday"), c.AddBot())
    await harness.drop(ann)
    bo = await harness.guest("bo", c.Join("friday"), c.Ready())
    harness.clock.advance(60)
    await until(lambda: bo.view)
    assert [seat.name for seat in bo.table.seats] == ["Dusty", "bo"]


async def test_last_weeks_empty_waiting_room_gives_up_its_name(harness):
    await harness.guest("ann", c.NewTable("friday", private=True))
    await harness.restart(down_for=7 * 86400)
    bo = await harness.guest("bo", c.Join("friday"))
    assert [seat.name for seat in bo.table.seats] == ["bo"]
    assert bo.table.code is None
    assert (await harness.guest("ann")).me.table is None


@pytest.mark.parametrize("title", ["¯\\_(ツ)_/¯", "#️⃣ one", "´s Runde", "ǰ İ ß ㍿", "🐎", "a" * 23 + " b"])
async def test_any_title_leads_back_to_its_table(harness, title):
    ann = await harness.guest("ann", c.NewTable(title), c.AddBot(), c.Ready())
    back = await harness.guest("ann")
    await back.do(c.Join(back.me.table))
    assert back.table.game == ann.table.game
