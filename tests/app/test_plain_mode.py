"""The club's features and the second try, in plain mode. `tests/ssh/test_plain.py` covers playing a game."""

import re

from tests.harness.host import until
from tests.harness.processes import make_key
from tests.harness.reviews import store_fake_review
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m


async def test_plain_mode_has_the_clubs_commands(serve):
    harness = await serve()
    window = await harness.window("ann", "plain", size=(200, 60))
    await window.sees("Type your name")
    prompts = re.compile(rb"[Pp]ress Enter|Enter confirms")
    answered = 0
    while b"Type rematch" not in window.output:
        window.send("\r")
        answered += 1
        await until(lambda answered=answered: len(prompts.findall(window.output)) > answered)
    ((game,),) = harness.store.query("SELECT id FROM games")
    store_fake_review(harness, game)
    bo = await harness.guest("bo", c.Browse())
    for typed, answer in [
        ("lobby", "Lobby."),
        ("history", "against 3 x steady"),
        ("leaders", "1: ann: rating"),
        ("review 9", "no finished game"),
        ("profile", "Rating over time"),
        ("link", "as a rejoin code"),
        ("club", "Only an operator"),
        ("say hello", "<ann> hello"),
        ("mute bo", "Done."),
        ("erase", "erase yes"),
        ("review", "Costliest choices: ann"),
    ]:
        window.send(typed + "\r")
        await window.sees(answer)
    assert bo.last(m.Chat).text == "hello"


async def test_plain_mode_offers_a_second_try(serve):
    harness = await serve()
    key = make_key(harness.path / "key")
    await harness.ssh("ann", "plain", key=key, stdin=b"\n" * 400)
    ((game,),) = harness.store.query("SELECT id FROM games")
    store_fake_review(harness, game)
    _status, said = await harness.ssh("ann", "plain", key=key, stdin=b"lobby\nreview\nretry 4\nretry 1\n" + b"\n" * 200)
    for words in ("no costly choice with that", "\nSecond try\n", ", who ", "In the real game it was"):
        assert words in said.decode()
