"""How long a hint takes while the host is working out reviews."""

import asyncio
import statistics
import time

from benchmark.crowd import Native, new_person, running
from wc_net.protocol import commands as c

_HINTS = 25


async def _play_until(native, condition):
    while not condition(native.update):
        await native.press()
        await asyncio.sleep(0.001)


async def _hint_times(server):
    """Time a hint for each of one player's first choices in a quick game."""
    asker = await Native.arrive(server, new_person(), c.QuickGame())
    times = []
    for _ in range(_HINTS):
        await _play_until(asker, lambda update: update.actions and update.view.choices)
        began = time.monotonic()
        await asker.ask(c.AskAdvice(asker.update.seq, hint=True))
        await asker.advice.get()
        times.append(time.monotonic() - began)
        await asker.press()
    return times


async def hints():
    for reviews in (0, 4, 11):
        async with running("ours", speed="instant") as server:
            finishers = [await Native.arrive(server, new_person(), c.QuickGame()) for _ in range(reviews)]
            await asyncio.gather(*(_play_until(each, lambda update: update.view.winners) for each in finishers))
            for each in finishers:
                await each.ask(c.AskReview(each.update.table.game))
            times = await _hint_times(server)
            print(f"a hint beside {reviews} reviews: median {statistics.median(times):.2f} s, worst {max(times):.2f} s")
