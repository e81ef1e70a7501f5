"""No run of keys, clicks and resizes crashes the app or leaves it deaf."""

import os
from random import Random

import pytest

from tests.harness.marks import slow_cases
from tests.harness.player import Player
from wc_net.protocol import commands as c

KEYS = [
    *"abcdefghjklmnoprstuvwxz?0123456789 \t\x7f\x17马",
    *(
        "\x1b[A",
        "\x1b[B",
        "\x1b[C",
        "\x1b[D",
        "\x1b[H",
        "\x1b[F",
        "\x1b[5~",
        "\x1b[6~",
        "\x1bOP",
        "\x0c",
        "👍🏽",
        "\u200d",
    ),
    *["\r"] * 25,
    *["z"] * 6,
]
SIZES = [(1, 1), (49, 30), (80, 5), (50, 20), (73, 22), (80, 24), (110, 34), (160, 45), (300, 100)]
STEPS = int(os.environ.get("MONKEY_STEPS", "100"))


@pytest.mark.parametrize("seed", [0, *slow_cases(*range(1, 6))])
async def test_any_keys(venue, seed):
    rng = Random(seed)
    await venue.guest("bo", c.NewTable("one"), c.AddBot(), c.Ready())
    ann = await Player.arrive(venue, "ann", key=None if seed % 2 else "")
    for _ in range(STEPS):
        if ann.task.done():
            assert await ann.task == "quit"
            ann = await Player.arrive(venue, "ann")
        ann.session.settings.chosen["mouse"] = "on"
        chance, (width, height) = rng.random(), ann.terminal.size
        if chance < 0.04 or ann.dialogs[-1:] == ["TooSmall"]:
            await ann.resize(*rng.choice(SIZES))
        elif chance < 0.2:
            await ann.click_at(rng.randrange(width + 2), rng.choice([rng.randrange(height + 2), height - 1]))
        elif chance < 0.25:
            await ann.type(f"\x1b[<{rng.choice([0, 64, 65])};{rng.randrange(width) + 1};{rng.randrange(height) + 1}M")
        elif chance < 0.35:
            await ann.press("escape")
        else:
            await ann.type("".join(rng.choices(KEYS, k=rng.randint(1, 4))))
        venue.clock.advance(1)
    if not ann.task.done():
        await ann.resize(80, 24)
        await ann.press("ctrl+c", "ctrl+c")
    assert await ann.task == "quit"
