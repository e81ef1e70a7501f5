"""Any corrupted update that passes validation can be drawn and played, in the app and in plain mode."""

import asyncio
from random import Random

import msgpack
import pytest

from tests.harness.host import play
from tests.harness.player import XTERM, AppPlayer
from wc_core.components import Variant
from wc_net.connection import Connection
from wc_net.protocol import commands as c
from wc_net.protocol import frames
from wc_net.protocol import messages as m
from wc_tui.client.destination import Destination
from wc_tui.client.session import Session
from wc_tui.client.settings import Settings
from wc_tui.plain.session import PlainSession


def nested_items(value):
    """Yield the container and the key or index of every item in nested dicts and lists."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from nested_items(value[key])


def corrupt(update, rng):
    """Return an update's unpacked fields, with one of them replaced by a wrong value at random."""
    fields = msgpack.unpackb(frames.encode(update)[4:])
    part = rng.choice([fields, fields["view"], {key: fields[key] for key in ("events", "actions", "mine")}])
    holder, key = rng.choice([*nested_items(part), *[(part, key) for key in part] * 8])
    value = holder[key]
    if isinstance(value, list):
        holder[key] = rng.choice([[], value[:1], value[1:], value * 3])
    elif isinstance(value, str):
        holder[key] = rng.choice(["", "马" * 90, "finished", "moving"])
    else:
        holder[key] = rng.choice([None, 0, 1, 2, 7, 37, -6])
    return fields


@pytest.mark.parametrize(
    ("plain", "rounds"), [(True, 400), (False, 15), pytest.param(False, 150, marks=pytest.mark.slow)]
)
async def test_a_corrupted_update_is_shown_or_ends_the_connection(harness, plain, rounds):
    (ann,) = await harness.game("ann", setup=[c.AddBot(), c.Configure(variants=(Variant.HIDDEN_BETS,), odds=True)])
    await play([ann])
    updates = [update for update in ann.all(m.Update) if update.view]
    rng = Random(1)
    endings = set()
    rare = [at for at, update in enumerate(updates) if update.view.phase not in ("rolling", "moving")]
    for _ in range(rounds):
        at = rng.choice([rng.randrange(len(updates)), rng.choice(rare)])
        connection = Connection(lambda data: None, lambda: None, remote=True)
        if plain:
            session = Session(connection, Settings(XTERM), Destination("ann"))
            running = asyncio.create_task(PlainSession(session, None, lambda words: None).run())
        else:
            size = rng.choice([(50, 20), (80, 24), (120, 40)])
            player = AppPlayer(connection, harness.host.services.workers, Destination("ann"), size, answered=False)
            running = player.task
        connection.feed(frames.encode(ann.me) + frames.encode(m.Ok(1)) + frames.encode(m.Ok(2)))
        for update in updates[max(0, at - 1) : at + 1]:
            body = msgpack.packb(corrupt(update, rng))
            connection.feed(len(body).to_bytes(4, "big") + body)
            hint = m.Hint(rng.randint(1, 7), rng.choice([None, 0, 2]), 1, 1)
            connection.feed(frames.encode(m.Advice(update.seq, (m.Odds(0, 0, 0),) * 7, hint)))
            await asyncio.sleep(0)
            if not plain:
                await player.type("c\x1b[B3", "\r")
                await player.type("\rmxzz")
        connection.lost()
        endings.add(await running)
    assert endings == {"lost", "bad-host"}
