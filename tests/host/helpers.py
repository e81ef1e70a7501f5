"""Steps that several of the host's test files share."""

from tests.harness.host import until
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m


async def ask_for_link_code(speaker):
    """Ask for a link, and return its code."""
    await speaker.do(c.AskLink())
    return speaker.last(m.Link).code


async def history_and_profile(speaker):
    """Ask for a speaker's history and profile, and return both."""
    await speaker.do(c.AskHistory(), c.AskProfile())
    return speaker.last(m.History), speaker.last(m.Profile)


async def history(speaker):
    """Ask for a speaker's history, and return it."""
    await speaker.do(c.AskHistory())
    return speaker.last(m.History)


def chat_texts(speaker):
    return [line.text for line in speaker.all(m.Chat)]


def snapshot(speaker):
    """Return the latest `Tournament` message that a speaker has been sent."""
    return speaker.last(m.Tournament)


def placing(speaker, name):
    """Return the row for this name in the standings that a speaker was last sent."""
    return next(each for each in snapshot(speaker).standings if each.name == name)


async def set_up_tournament(harness, people=4, rounds=2, bots=0, start=True, **options):
    """Make the tournament "cup", and start it unless told not to. Return its organiser and its entrants."""
    organiser = await harness.guest(
        "organiser", c.NewTournament("Cup", rounds, sprint=True, **options), *[c.AddBot()] * bots
    )
    entrants = [await harness.guest(f"p{n}", c.Enter("cup")) for n in range(people)]
    if start:
        await organiser.do(c.StartTournament())
        await until_seated(entrants, 1)
    return organiser, entrants


async def until_seated(entrants, round):
    """Wait until each of these entrants is at their table for this round."""
    await until(
        lambda: all(snapshot(e).round == round and e.update and e.table.name == snapshot(e).table for e in entrants)
    )


async def next_round(entrants):
    """Have these entrants say that they are ready, and wait until they are seated for the next round."""
    round = snapshot(entrants[0]).round
    for each in entrants:
        await each.do(c.Ready())
    await until_seated(entrants, round + 1)


async def advance_time(harness, seconds, speaker):
    """Advance the clock a second at a time, and let the host and this speaker catch up after each."""
    for _ in range(seconds):
        harness.clock.advance(1)
        await speaker.do(c.Ping())
