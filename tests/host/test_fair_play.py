"""Nobody gains time, a table or a look at hidden chips by a trick."""

import pytest

from tests.harness.venue import StoppedClock, on_turn, play, until
from wc_core.components import Variant
from wc_net.clock import AwakeClock, Speed
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m

HIDDEN = c.Configure(variants=(Variant.HIDDEN_BETS,))


def owner_name(venue):
    state = venue.table().state
    return state.seats[state.seats_of(state.owner)[0]].name


async def test_in_a_hidden_bets_race_a_seat_passes_only_to_a_bot(venue):
    ann, bo = await venue.game("ann", "bo", setup=[HIDDEN, c.AddBot()])
    eve = await venue.guest("eve", c.Join("friday"))
    await on_turn([ann, bo], bo)
    venue.clock.advance(20)
    assert await ann.ask(c.GiveSeat(1, "eve")) == "not-now"
    assert await eve.ask(c.Sit(2)) == "not-now"
    await ann.do(c.Remove("bo"))
    assert await eve.ask(c.Sit(1)) == "not-now"
    assert eve.last(m.Error).reason == "hidden-chips"
    assert {bet.chip for update in eve.all(m.Update) for bet in update.view.bets} == {None}
    await play([ann], lambda: ann.view.phase == "payout")
    await eve.do(c.Sit(1))


@pytest.mark.parametrize("trick", ["lobby", "reconnect", "pause"])
async def test_nothing_that_a_player_does_restarts_their_clock(venue, trick):
    ann, bo = await venue.game("ann", "bo", setup=[c.Configure(clock=30)])
    await on_turn([ann, bo], ann)
    venue.host.services.speed = Speed.NORMAL
    venue.clock.advance(25)
    if trick == "reconnect":
        await venue.drop(ann)
        ann = await venue.guest("ann", c.Join("friday"))
    elif trick == "lobby":
        await ann.do(c.Browse(), c.Join("friday"))
    else:
        await ann.do(c.Configure(paused=True), c.Configure(paused=False))
    assert ann.update.deadline == 5
    venue.clock.advance(5)
    assert venue.table().game.turn == 1


async def test_an_honest_pause_costs_nothing(venue):
    ann, bo = await venue.game("ann", "bo", setup=[c.Configure(clock=30)])
    await on_turn([ann, bo], ann)
    venue.clock.advance(10)
    await ann.do(c.Configure(paused=True))
    venue.clock.advance(3600)
    await ann.do(c.Configure(paused=False))
    assert owner_name(venue) == "ann"
    assert ann.update.deadline == 20
    assert ann.update.actions


@pytest.mark.parametrize("trick", ["reconnect", "pause"])
async def test_an_owner_cannot_keep_a_stalled_table(venue, trick):
    ann, bo = await venue.game("ann", "bo")
    await on_turn([ann, bo], ann)
    for minute in range(3):
        assert await bo.ask(c.TakeOver()) == "not-now"
        venue.clock.advance(60)
        if trick == "reconnect":
            ann = await venue.guest("ann", c.Join("friday"))
        else:
            await ann.do(c.Configure(paused=minute != 1))
    if trick == "pause":
        for _ in range(2):
            await ann.do(c.Configure(paused=False), c.Configure(paused=True))
            venue.clock.advance(60)
    await until(lambda: bo.table.stalled and bo.seat("bo").may_take_over)
    assert await bo.ask(c.GiveSeat(0)) == "not-owner"
    await bo.do(c.TakeOver(), c.GiveSeat(0))
    assert owner_name(venue) == "bo"
    assert bo.table.paused is False
    assert bo.table.stalled is False


async def test_the_end_of_a_long_pause_leaves_time_to_play(venue):
    ann, bo = await venue.game("ann", "bo")
    await on_turn([ann, bo], ann)
    await ann.do(c.Configure(paused=True))
    venue.clock.advance(3600)
    await ann.do(c.Configure(paused=False))
    venue.clock.advance(179)
    assert await bo.ask(c.TakeOver()) == "not-now"


@pytest.mark.parametrize("clock", [0, 300])
async def test_a_wait_of_ones_own_making_or_within_the_clock_is_no_stall(venue, clock):
    ann, bo = await venue.game("ann", "bo", setup=[c.Configure(clock=clock)])
    await on_turn([ann, bo], ann if clock else bo)
    venue.clock.advance(290)
    await ann.do(c.Configure(paused=True))
    assert await bo.ask(c.TakeOver()) == "not-now"


@pytest.mark.parametrize(("paused", "patience"), [(False, 60), (True, 3600)])
async def test_someone_who_never_answers_cannot_hold_a_table(venue, paused, patience):
    people = ann, bo, _silent = await venue.game("ann", "bo", "cy")
    await on_turn(people, ann)
    await ann.do(c.Configure(paused=paused))
    venue.clock.advance(180)
    await bo.do(c.TakeOver())
    venue.clock.advance(patience - 1)
    assert owner_name(venue) == "ann"
    venue.clock.advance(1)
    assert owner_name(venue) == "bo"
    assert venue.table().state.is_paused is False


async def test_passing_a_table_to_and_fro_does_not_put_off_its_stall(venue):
    ann, bo, cy = await venue.game("ann", "bo", "cy")
    await ann.do(c.Configure(paused=True))
    for holder in (ann, bo):
        venue.clock.advance(90)
        await holder.do(c.Browse(), c.Join("friday"))
    assert owner_name(venue) == "ann"
    await cy.do(c.TakeOver())


async def test_visitors_do_not_put_off_a_waiting_rooms_stall(venue):
    await venue.guest("ann", c.Join("friday"))
    bo = await venue.guest("bo", c.Join("friday"), c.Ready())
    for _ in range(2):
        venue.clock.advance(90)
        await venue.guest("eve", c.Join("friday"), c.Browse())
    await bo.do(c.TakeOver())
    assert owner_name(venue) == "bo"


async def test_a_take_over_needs_most_of_those_kept_waiting(venue):
    people = ann, bo, cy, di = await venue.game("ann", "bo", "cy", "di")
    await on_turn(people, bo)
    venue.clock.advance(180)
    assert await ann.ask(c.TakeOver()) == "not-now"
    assert await bo.ask(c.TakeOver()) == "not-now"
    assert await cy.ask(c.GiveSeat(1)) == "not-owner"
    await cy.do(c.TakeOver())
    assert owner_name(venue) == "ann"
    assert cy.seat("cy").taking_over is True
    await di.do(c.TakeOver())
    assert owner_name(venue) == "di"
    assert di.seat("cy").taking_over is False


async def test_an_idle_owner_loses_a_waiting_room_only_to_those_kept_waiting(venue):
    await venue.guest("ann", c.Join("friday"))
    bo = await venue.guest("bo", c.Join("friday"))
    venue.clock.advance(3600)
    await bo.do(c.Ready())
    venue.clock.advance(179)
    assert await bo.ask(c.TakeOver()) == "not-now"
    venue.clock.advance(1)
    await bo.do(c.TakeOver(), c.Remove("ann"), c.AddBot())
    assert bo.table.stage == "playing"


async def test_a_seat_whose_player_has_just_disconnected_says_when_it_can_be_given(venue):
    ann, bo = await venue.game("ann", "bo")
    await on_turn([ann, bo], ann)
    await venue.drop(bo)
    venue.clock.advance(18)
    assert await ann.ask(c.GiveSeat(1)) == "not-idle"
    assert ann.last(m.Error).reason == "line-dropped"
    assert ann.last(m.Error).seconds == 42
    venue.clock.advance(42)
    await ann.do(c.GiveSeat(1))


async def test_a_code_leads_only_to_a_table_that_has_had_it(venue):
    ann = await venue.guest("ann", c.NewTable("friday", private=True))
    code = ann.table.code
    await ann.do(c.Configure(private=False))
    bo = await venue.guest("bo", c.Join("friday", code), c.Browse())
    await ann.do(c.Configure(private=True))
    assert await bo.ask(c.Join("friday", code)) == "wrong-code"
    await ann.do(c.Browse())
    await venue.guest("eve", c.Join("friday"))
    assert await bo.ask(c.Join("friday", code)) == "wrong-code"


class SleepingClock(StoppedClock):
    """The clock of a machine that can be suspended."""

    def sleep(self, seconds):
        """Let time pass with nothing running, and then fire the overdue timers late."""
        self.time += seconds
        self._alarms = sorted((max(due, self.time), *rest) for due, *rest in self._alarms)
        self.advance(0)


async def test_time_for_which_the_host_slept_counts_against_nobody(venue):
    await venue.close()
    machine = SleepingClock()
    venue.clock = AwakeClock(machine)
    venue.open()
    people = await venue.game("ann", "bo", setup=[c.Configure(clock=30)])
    mover = next(person for person in people if person.update.actions)
    machine.advance(10)
    machine.sleep(65)
    machine.advance(19)
    await mover.do(mover.update.actions[0])
    machine.advance(30)
    assert len(venue.table().game.race.bets) == 2
