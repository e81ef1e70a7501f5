"""What a player is told about the people at their table is true."""

from tests.harness.host import play, play_round, until
from tests.harness.plain import PlainPlayer
from tests.harness.player import AppPlayer
from tests.host.helpers import set_up_tournament
from wc_net.protocol import commands as c


async def test_hints_that_go_off_as_a_friend_joins_say_so(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday")
    await harness.guest("bo", c.Join("friday"))
    await ann.sees("Odds and hints are off, now that you have company.")


async def test_a_name_that_is_given_a_number_says_so(harness):
    await harness.guest("ann", c.Browse())
    second = await AppPlayer.arrive(harness, "someone", key="other")
    await second.type("ann\r")
    await second.sees("Someone here has that name already, so you are ann 2.")


async def test_an_operators_rename_is_not_a_take_over(harness):
    await harness.game("ann", "bo")
    watcher = await PlainPlayer.arrive(harness, "eve", "friday")
    await (await harness.operator("op")).do(c.RenamePerson("bo", "Robert"))
    await until(lambda: "bo is now called Robert." in watcher.output)
    assert "takes over" not in watcher.output


async def test_no_bot_plays_for_someone_who_opens_the_standings_after_a_tournaments_game(harness):
    _organiser, entrants = await set_up_tournament(harness)
    watcher = await PlainPlayer.arrive(harness, "eve", entrants[0].table.name)
    await play_round(entrants)
    await entrants[0].do(c.Follow("cup"))
    await until(lambda: "p0 has left the table." in watcher.output)
    assert "A bot plays" not in watcher.output


async def test_a_take_back_shows_its_countdown_and_who_has_yet_to_answer(harness):
    people = await harness.game("ann", "bo", "cy")
    ann, bo, _cy = people
    watcher = await AppPlayer.arrive(harness, "eve", "friday")
    await play(people, lambda: ann.update.may_take_back)
    await ann.do(c.TakeBack())
    await watcher.sees("Waiting for bo, cy: ")
    harness.clock.advance(10)
    await bo.do(c.Answer(True))
    await watcher.sees("Waiting for cy: ")
    assert watcher.table_session.latest.table.question.seconds == 20
