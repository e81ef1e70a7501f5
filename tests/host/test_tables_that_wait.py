"""A table can wait for absent players, and someone who returns is told what they missed."""

from tests.harness.host import play, play_until_turn, until
from wc_core.components import Variant
from wc_core.events import BetPlaced, Moved, RaceEnded
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m

WEEK = 7 * 24 * 3600


async def test_nothing_times_out_and_no_bot_stands_in(harness):
    people = ann, bo = await harness.game("ann", "bo", setup=[c.Configure(wait=True, clock=15)])
    await play_until_turn(people, bo)
    await bo.do(c.Browse())
    seq = ann.update.seq
    harness.clock.advance(WEEK)
    assert await ann.ask(c.GiveSeat(1)) == "not-idle"
    assert ann.last(m.Error).reason == "waits"
    assert ann.update.seq == seq
    assert ann.update.deadline is None
    assert ann.seat("bo").stand_in is False
    assert ann.table.stalled is False
    assert [table.your_turn for table in bo.last(m.Lobby).tables] == [True]


async def test_a_whole_game_is_played_by_people_who_are_never_here_together(harness):
    for person in await harness.game("ann", "bo", setup=[c.Configure(wait=True), c.AddBot()]):
        await harness.drop(person)

    async def turns(name):
        asking = await harness.connect(name)
        await asking.do(c.AskTurns())
        await harness.drop(asking)
        return [table.name for table in asking.last(m.Lobby).tables]

    for visit in range(400):
        await until(lambda: (game := harness.host.tables.find("friday").game).winners or game.turn in (0, 1))
        if harness.table().game.winners:
            break
        if visit % 40 == 0:
            await harness.restart(down_for=WEEK)
        (name,) = [name for name in ("ann", "bo") if await turns(name)]
        person = await harness.guest(name, c.Join("friday"))
        while person.update.actions and person.view.turn is not None:
            await person.do(person.update.actions[0])
        await harness.drop(person)
    assert harness.table().game.winners
    assert harness.table().state.progress.stood_in == ()
    assert await turns("ann") == []


async def test_asking_for_turns_takes_no_seat(harness):
    people = await harness.game("ann", "bo")
    await play_until_turn(people, people[0])
    prompt = await harness.connect("ann")
    await prompt.do(c.AskTurns())
    await people[0].do(people[0].update.actions[0])
    assert [table.name for table in prompt.last(m.Lobby).tables] == ["friday"]


async def test_whoever_returns_gets_what_they_missed_and_a_stand_ins_choices_are_the_bots(harness):
    ann, bo = await harness.game("ann", "bo", setup=[c.Configure(variants=(Variant.HIDDEN_BETS,))])
    await play([ann, bo], lambda: len(ann.view.bets) == 2)
    await bo.do(c.Browse())
    await ann.do(c.Say("where is bo?"))
    await play([ann], lambda: ann.view.race == 2 and ann.update.actions)
    acts = [(update.stand_in, e.seat) for update in ann.all(m.Update) for e in update.events if isinstance(e, Moved)]
    assert set(acts) == {(False, 0), (True, 1)}
    await harness.restart()
    bo = await harness.guest("bo", c.Join("friday"))
    missed = bo.last(m.Recap).missed
    chosen = [(each.stand_in, each.event.seat) for each in missed if isinstance(each.event, BetPlaced | Moved)]
    bets = [each.event.chip for each in missed if isinstance(each.event, BetPlaced) and each.race == 1]
    assert set(chosen) == {(False, 0), (True, 1)}
    assert bets == [None] * 6
    assert [each.money for each in missed if isinstance(each.event, RaceEnded)] == [bo.view.purses[0]]
    assert [line.text for line in bo.all(m.Chat)] == ["where is bo?"]
    assert (await harness.guest("bo", c.Join("friday"))).last(m.Recap) is None


async def test_an_owner_who_makes_a_move_and_goes_keeps_the_table(harness):
    ann, bo = await harness.game("ann", "bo", setup=[c.Configure(wait=True)])
    await ann.do(c.Browse())
    assert await bo.ask(c.Remove("ann")) == "not-owner"


async def test_a_take_back_is_not_asked_of_someone_who_is_away(harness):
    ann, bo = await harness.game("ann", "bo", setup=[c.Configure(wait=True)])
    await play_until_turn([ann, bo], ann)
    await play([ann, bo], lambda: ann.view.turn == 1)
    await harness.drop(bo)
    assert await ann.ask(c.TakeBack()) == "nobody-here"
    assert harness.table().state.progress.take_back_requests == ()


async def test_the_end_of_a_game_is_told_even_after_a_rematch_was_asked_for(harness):
    ann, bo = await harness.game("ann", "bo", setup=[c.Configure(wait=True, sprint=True)])
    people = {0: ann, 1: bo}
    while not harness.table().game.winners:
        mover = people[harness.table().game.turn]
        other = people[1 - harness.table().game.turn]
        await other.do(c.Browse())
        await mover.do(c.Join("friday"))
        await mover.do(mover.update.actions[0])
    money = mover.view.money
    await mover.do(c.Ready())
    await other.do(c.Join("friday"))
    assert other.view is None
    assert other.last(m.Recap).missed[-1].money == money
