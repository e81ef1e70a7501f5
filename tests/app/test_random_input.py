"""No run of keys, clicks and resizes crashes the app or stops it from answering."""

import os
from random import Random

import pytest

from tests.harness.marks import slow_cases
from tests.harness.player import AppPlayer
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
    # Enter and z are repeated so that a run gets into games, and out of dialogs.
    *["\r"] * 25,
    *["z"] * 6,
]
SIZES = [(1, 1), (49, 30), (80, 5), (50, 20), (73, 22), (80, 24), (110, 34), (160, 45), (300, 100)]
LEFT_BUTTON = 0
WHEEL_UP = 64
WHEEL_DOWN = 65
STEPS = int(os.environ.get("MONKEY_STEPS", "100"))


async def do_something_at_random(player, rng):
    """Resize the terminal, click, use the mouse's button or wheel, press Escape, or type a few keys."""
    chance = rng.random()
    width, height = player.terminal.size
    if chance < 0.04 or player.dialogs[-1:] == ["TooSmall"]:
        await player.resize(*rng.choice(SIZES))
    elif chance < 0.2:
        x = rng.randrange(width + 2)
        # Half of the clicks land on the key bar.
        y = rng.choice([rng.randrange(height + 2), height - 1])
        await player.click_at(x, y)
    elif chance < 0.25:
        button = rng.choice([LEFT_BUTTON, WHEEL_UP, WHEEL_DOWN])
        await player.type(f"\x1b[<{button};{rng.randrange(width) + 1};{rng.randrange(height) + 1}M")
    elif chance < 0.35:
        await player.press("escape")
    else:
        await player.type("".join(rng.choices(KEYS, k=rng.randint(1, 4))))


@pytest.mark.parametrize("seed", [0, *slow_cases(*range(1, 6))])
async def test_the_app_survives_random_input_and_can_still_be_quit(harness, seed):
    rng = Random(seed)
    await harness.guest("bo", c.NewTable("one"), c.AddBot(), c.Ready())
    ann = await AppPlayer.arrive(harness, "ann", key=None if seed % 2 else "")
    for _ in range(STEPS):
        if ann.task.done():
            assert await ann.task == "quit"
            ann = await AppPlayer.arrive(harness, "ann")
        ann.session.settings.chosen["mouse"] = "on"
        await do_something_at_random(ann, rng)
        harness.clock.advance(1)
    if not ann.task.done():
        await ann.resize(80, 24)
        await ann.press("ctrl+c", "ctrl+c")
    assert await ann.task == "quit"
