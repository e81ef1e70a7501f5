"""A move can be taken back if the table agrees, and the same rolls then come again."""

import pytest

from tests.harness.host import play, play_until_turn, until
from wc_core.record import read_record
from wc_net.host.table.waits import VOTE_SECONDS
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m


async def game_after_a_move(harness, *names, setup=()):
    """Start a game in which the first person has just moved. Return everyone, and the view from before the move."""
    people = await harness.game(*names, setup=setup)
    await play_until_turn(people, people[0])
    await people[0].do(people[0].update.actions[0])
    before = people[0].view
    await people[0].do(people[0].update.actions[0])
    return people, before


def refusal_reason(speaker):
    """Return the reason in the latest error that a speaker was sent."""
    return speaker.last(m.Error).reason


async def test_a_take_back_needs_everyone_and_the_same_rolls_come_again_even_after_a_restart(harness):
    (ann, bo, cy), before = await game_after_a_move(harness, "ann", "bo", "cy")
    await play([ann, bo, cy], lambda: cy.view.turn == 2 and cy.view.roll)
    rolls = [bo.view.turns[-1].roll, cy.view.roll]
    await ann.do(c.TakeBack())
    await bo.do(c.Answer(True))
    assert await ann.ask(c.Answer(True)) == "not-now"
    assert ann.table.question.awaited == (2,)
    stale = cy.update.actions[0]
    await cy.do(c.Answer(True))
    await until(lambda: ann.update.taken_back == 0)
    assert ann.view == before
    assert await cy.ask(stale) == "stale"
    assert ann.table.unrated is False
    await harness.restart()
    harness.host.services.rng.choice = None
    people = ann, bo, cy = [await harness.guest(name, c.Join("friday")) for name in ("ann", "bo", "cy")]
    other = ann.update.actions[-1]
    await ann.do(other)
    await play(people, lambda: cy.view.turn == 2 and cy.view.roll)
    assert [bo.view.turns[-1].roll, cy.view.roll] == rolls
    del harness.host.services.rng.choice
    await play(people)
    await ann.do(c.AskRecord(ann.table.game), c.AskHistory())
    assert read_record(ann.last(m.GameRecord).json).game.races[0].turns[len(before.turns)].horse == other.horse
    assert ann.last(m.History).you.rating is not None


async def test_bots_always_agree_and_the_game_then_cannot_raise_a_rating(harness):
    (ann,), before = await game_after_a_move(harness, "ann", setup=[c.AddBot(), c.AddBot()])
    await play_until_turn([ann], ann)
    rolls = [turn.roll for turn in ann.view.turns]
    await ann.do(c.TakeBack())
    assert ann.view == before
    assert ann.table.unrated is True
    await ann.do(ann.update.actions[-1])
    await play_until_turn([ann], ann)
    assert [turn.roll for turn in ann.view.turns] == rolls
    await play([ann])
    await ann.do(c.AskHistory())
    assert ann.update.result_reason == "took-back"
    assert (ann.last(m.History).you.rating or 0) <= 0


@pytest.mark.parametrize("ending", ["refused", "lapsed"])
async def test_a_player_may_ask_once_for_each_move_and_not_after_three_refusals(harness, ending):
    people, _before = await game_after_a_move(harness, "ann", "bo")
    ann, bo = people
    for _ in range(3):
        await ann.do(c.TakeBack())
        if ending == "refused":
            await bo.do(c.Answer(False))
        else:
            harness.clock.advance(VOTE_SECONDS)
        await until(lambda: not ann.table.question)
        assert await ann.ask(c.TakeBack()) == "not-now"
        assert refusal_reason(ann) == "asked-enough"
        assert ann.update.may_take_back is False
        await play_until_turn(people, ann)
        await play(people, lambda: ann.view.turn == 1)
    assert await ann.ask(c.TakeBack()) == "not-now"
    assert refusal_reason(ann) == "asked-enough"


async def test_a_bet_ones_next_roll_and_the_end_of_a_race_are_final(harness):
    people = ann, bo = await harness.game("ann", "bo")
    await play(people, lambda: len(ann.view.bets) == 3)
    assert await ann.ask(c.TakeBack()) == "not-now"
    assert refusal_reason(ann) == "final"
    await play(people, lambda: len(ann.view.turns) > 2 and ann.view.turn == 0)
    await ann.do(c.TakeBack(), ann.update.actions[0])
    assert await bo.ask(c.Answer(True)) == "not-now"
    assert await ann.ask(c.TakeBack()) == "not-now"
    await play(people, lambda: ann.view.payout)
    assert [(await each.ask(c.TakeBack()), refusal_reason(each)) for each in people] == [("not-now", "final")] * 2


async def test_the_owner_can_turn_take_backs_off(harness):
    (ann, bo), _before = await game_after_a_move(harness, "ann", "bo")
    assert ann.update.may_take_back is True
    assert await bo.ask(c.Configure(take_backs=False)) == "not-owner"
    await ann.do(c.Configure(take_backs=False))
    assert await ann.ask(c.TakeBack()) == "not-now"
    assert refusal_reason(ann) == "take-backs-off"
    assert ann.update.may_take_back is False
