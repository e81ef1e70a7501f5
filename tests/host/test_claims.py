"""A keyless player who has lost their code can ask the table for their seat back."""

from tests.harness.host import play, play_until_turn, until
from wc_core.components import Variant
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m


async def drop_keyless_dana(harness, setup=()):
    """Start a game of three, and replace dana with a newcomer of that name. Return ann, cy and the newcomer."""
    people = [await harness.guest(name, c.Join("friday"), key=None) for name in ("ann", "dana", "cy")]
    await people[0].do(*setup)
    for person in people:
        await person.do(c.Ready())
    await until(lambda: people[1].view)
    await play_until_turn(people, people[1])
    await harness.drop(people[1])
    return people[0], people[2], await harness.guest("dana", key=None)


async def test_a_name_alone_opens_nothing_and_the_table_can_let_someone_back(harness):
    ann, cy, back = await drop_keyless_dana(harness)
    assert back.me.name == "dana 2"
    assert back.me.namesake == "dana"
    assert back.me.table is None
    assert (await harness.guest("dana")).me.namesake is None
    await back.do(c.Claim())
    assert back.update.mine == ()
    assert ann.table.question == m.VoteInfo("seat", 1, "dana", (0, 2), seconds=30)
    assert await back.ask(c.Answer(True)) == "not-seated"
    await ann.do(c.Answer(True))
    assert back.update.mine == ()
    await cy.do(c.Answer(True))
    await until(lambda: back.update.mine == (1,) and back.update.actions and back.seat("dana"))


async def test_a_claim_is_made_once_and_never_shows_a_hidden_chip(harness):
    ann, cy, back = await drop_keyless_dana(harness, [c.Configure(variants=(Variant.HIDDEN_BETS,))])
    assert await back.ask(c.Claim()) == "not-now"
    assert back.last(m.Error).reason == "hidden-chips"
    harness.clock.advance(60)
    await play([ann, cy], lambda: ann.view.payout)
    await back.do(c.Claim())
    await cy.do(c.Answer(False))
    assert await back.ask(c.Claim()) == "not-now"
    assert back.last(m.Error).reason == "asked-enough"
    assert back.update.mine == ()


async def test_a_claim_goes_to_the_table_where_someone_can_answer(harness):
    kim = await harness.guest("kim", key=None)
    rivals = []
    for table in ("one", "two"):
        await kim.do(c.Join(table), c.Configure(wait=True), c.Ready())
        rivals.append(await harness.guest(f"at {table}", c.Join(table), c.Ready()))
        harness.clock.advance(1)
    for speaker in (kim, rivals[1]):
        await harness.drop(speaker)
    await harness.guest("kim", c.Claim(), key=None)
    await until(lambda: rivals[0].table.question)
