"""Nobody gains time, a table or a look at hidden chips by a trick."""

import pytest

from tests.harness.host import ManualClock, play, play_until_turn, until
from wc_core.components import Variant
from wc_net.clock import AwakeClock, Speed
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m

HIDDEN = c.Configure(variants=(Variant.HIDDEN_BETS,))


def owner_name(harness):
    state = harness.table().state
    return state.seats[state.seats_of(state.owner)[0]].name


async def test_in_a_hidden_bets_race_a_seat_passes_only_to_a_bot(harness):
    ann, bo = await harness.game("ann", "bo", setup=[HIDDEN, c.AddBot()])
    eve = await harness.guest("eve", c.Join("friday"))
    await play_until_turn([ann, bo], bo)
    harness.clock.advance(20)
    assert await ann.ask(c.GiveSeat(1, "eve")) == "not-now"
    assert await eve.ask(c.Sit(2)) == "not-now"
    await ann.do(c.Remove("bo"))
    assert await eve.ask(c.Sit(1)) == "not-now"
    assert eve.last(m.Error).reason == "hidden-chips"
    assert {bet.chip for update in eve.all(m.Update) for bet in update.view.bets} == {None}
    await play([ann], lambda: ann.view.phase == "payout")
    await eve.do(c.Sit(1))


@pytest.mark.parametrize("trick", ["lobby", "reconnect", "pause"])
async def test_nothing_that_a_player_does_restarts_their_clock(harness, trick):
    ann, bo = await harness.game("ann", "bo", setup=[c.Configure(clock=30)])
    await play_until_turn([ann, bo], ann)
    harness.host.services.speed = Speed.NORMAL
    harness.clock.advance(25)
    if trick == "reconnect":
        await harness.drop(ann)
        ann = await harness.guest("ann", c.Join("friday"))
    elif trick == "lobby":
        await ann.do(c.Browse(), c.Join("friday"))
    else:
        await ann.do(c.Configure(paused=True), c.Configure(paused=False))
    assert ann.update.deadline == 5
    harness.clock.advance(5)
    assert harness.table().game.turn == 1


async def test_an_honest_pause_costs_nothing(harness):
    ann, bo = await harness.game("ann", "bo", setup=[c.Configure(clock=30)])
    await play_until_turn([ann, bo], ann)
    harness.clock.advance(10)
    await ann.do(c.Configure(paused=True))
    harness.clock.advance(3600)
    await ann.do(c.Configure(paused=False))
    assert owner_name(harness) == "ann"
    assert ann.update.deadline == 20
    assert ann.update.actions


@pytest.mark.parametrize("trick", ["reconnect", "pause"])
async def test_an_owner_cannot_keep_a_stalled_table(harness, trick):
    ann, bo = await harness.game("ann", "bo")
    await play_until_turn([ann, bo], ann)
    for minute in range(3):
        assert await bo.ask(c.TakeOver()) == "not-now"
        harness.clock.advance(60)
        if trick == "reconnect":
            ann = await harness.guest("ann", c.Join("friday"))
        else:
            await ann.do(c.Configure(paused=minute != 1))
    if trick == "pause":
        for _ in range(2):
            await ann.do(c.Configure(paused=False), c.Configure(paused=True))
            harness.clock.advance(60)
    await until(lambda: bo.table.stalled and bo.seat("bo").may_take_over)
    assert await bo.ask(c.GiveSeat(0)) == "not-owner"
    await bo.do(c.TakeOver(), c.GiveSeat(0))
    assert owner_name(harness) == "bo"
    assert bo.table.paused is False
    assert bo.table.stalled is False


async def test_the_end_of_a_long_pause_leaves_time_to_play(harness):
    ann, bo = await harness.game("ann", "bo")
    await play_until_turn([ann, bo], ann)
    await ann.do(c.Configure(paused=True))
    harness.clock.advance(3600)
    await ann.do(c.Configure(paused=False))
    harness.clock.advance(179)
    assert await bo.ask(c.TakeOver()) == "not-now"


@pytest.mark.parametrize("clock", [0, 300])
async def test_a_wait_of_ones_own_making_or_within_the_clock_is_no_stall(harness, clock):
    ann, bo = await harness.game("ann", "bo", setup=[c.Configure(clock=clock)])
    await play_until_turn([ann, bo], ann if clock else bo)
    harness.clock.advance(290)
    await ann.do(c.Configure(paused=True))
    assert await bo.ask(c.TakeOver()) == "not-now"


@pytest.mark.parametrize(("paused", "patience"), [(False, 60), (True, 3600)])
async def test_someone_who_never_answers_cannot_hold_a_table(harness, paused, patience):
    people = ann, bo, _silent = await harness.game("ann", "bo", "cy")
    await play_until_turn(people, ann)
    await ann.do(c.Configure(paused=paused))
    harness.clock.advance(180)
    await bo.do(c.TakeOver())
    harness.clock.advance(patience - 1)
    assert owner_name(harness) == "ann"
    harness.clock.advance(1)
    assert owner_name(harness) == "bo"
    assert harness.table().state.is_paused is False


async def test_passing_a_table_to_and_fro_does_not_put_off_its_stall(harness):
    ann, bo, cy = await harness.game("ann", "bo", "cy")
    await ann.do(c.Configure(paused=True))
    for holder in (ann, bo):
        harness.clock.advance(90)
        await holder.do(c.Browse(), c.Join("friday"))
    assert owner_name(harness) == "ann"
    await cy.do(c.TakeOver())


async def test_visitors_do_not_put_off_a_waiting_rooms_stall(harness):
    await harness.guest("ann", c.Join("friday"))
    bo = await harness.guest("bo", c.Join("friday"), c.Ready())
    for _ in range(2):
        harness.clock.advance(90)
        await harness.guest("eve", c.Join("friday"), c.Browse())
    await bo.do(c.TakeOver())
    assert owner_name(harness) == "bo"


async def test_a_take_over_needs_most_of_those_kept_waiting(harness):
    people = ann, bo, cy, di = await harness.game("ann", "bo", "cy", "di")
    await play_until_turn(people, bo)
    harness.clock.advance(180)
    assert await ann.ask(c.TakeOver()) == "not-now"
    assert await bo.ask(c.TakeOver()) == "not-now"
    assert await cy.ask(c.GiveSeat(1)) == "not-owner"
    await cy.do(c.TakeOver())
    assert owner_name(harness) == "ann"
    assert cy.seat("cy").taking_over is True
    await di.do(c.TakeOver())
    assert owner_name(harness) == "di"
    assert di.seat("cy").taking_over is False


async def test_an_idle_owner_loses_a_waiting_room_only_to_those_kept_waiting(harness):
    await harness.guest("ann", c.Join("friday"))
    bo = await harness.guest("bo", c.Join("friday"))
    harness.clock.advance(3600)
    await bo.do(c.Ready())
    harness.clock.advance(179)
    assert await bo.ask(c.TakeOver()) == "not-now"
    harness.clock.advance(1)
    await bo.do(c.TakeOver(), c.Remove("ann"), c.AddBot(), c.Ready())
    assert bo.table.stage == "playing"


async def test_a_seat_whose_player_has_just_disconnected_says_when_it_can_be_given(harness):
    ann, bo = await harness.game("ann", "bo")
    await play_until_turn([ann, bo], ann)
    await harness.drop(bo)
    harness.clock.advance(18)
    assert await ann.ask(c.GiveSeat(1)) == "not-idle"
    assert ann.last(m.Error).reason == "line-dropped"
    assert ann.last(m.Error).seconds == 42
    harness.clock.advance(42)
    await ann.do(c.GiveSeat(1))


async def test_a_code_leads_only_to_a_table_that_has_had_it(harness):
    ann = await harness.guest("ann", c.NewTable("friday", private=True))
    code = ann.table.code
    await ann.do(c.Configure(private=False))
    bo = await harness.guest("bo", c.Join("friday", code), c.Browse())
    await ann.do(c.Configure(private=True))
    assert await bo.ask(c.Join("friday", code)) == "wrong-code"
    await ann.do(c.Browse())
    await harness.guest("eve", c.Join("friday"))
    assert await bo.ask(c.Join("friday", code)) == "wrong-code"


class SleepingClock(ManualClock):
    """The clock of a machine that can be suspended."""

    def sleep(self, seconds):
        """Let time pass with nothing running, and then fire the overdue timers late."""
        self.time += seconds
        self._timers = sorted((max(due, self.time), *rest) for due, *rest in self._timers)
        self.advance(0)


async def test_time_for_which_the_host_slept_counts_against_nobody(harness):
    await harness.close()
    machine = SleepingClock()
    harness.clock = AwakeClock(machine)
    harness.open()
    people = await harness.game("ann", "bo", setup=[c.Configure(clock=30)])
    mover = next(person for person in people if person.update.actions)
    machine.advance(10)
    machine.sleep(65)
    machine.advance(19)
    await mover.do(mover.update.actions[0])
    machine.advance(30)
    assert len(harness.table().game.race.bets) == 2
