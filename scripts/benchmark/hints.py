"""How long a hint takes while the host is working out reviews."""

import asyncio
import statistics
import time

from benchmark.guests import ProtocolGuest, new_login
from benchmark.servers import running_server
from wc_net.protocol import commands as c

_HINTS = 25


async def _start_quick_game(server):
    return await ProtocolGuest.connect(server, new_login(), c.QuickGame())


async def _play_until(guest, condition):
    """Play at random until `condition(update)` holds for the guest's latest update."""
    while not condition(guest.update):
        await guest.play()
        await asyncio.sleep(0.001)


async def _time_hints(server):
    """Ask for a hint at each of one player's first choices in a quick game, and return the seconds that each took."""
    player = await _start_quick_game(server)
    times = []
    for _ in range(_HINTS):
        await _play_until(player, lambda update: update.actions and update.view.choices)
        began = time.monotonic()
        await player.request(c.AskAdvice(player.update.seq, hint=True))
        await player.advice.get()
        times.append(time.monotonic() - began)
        await player.play()
    return times


async def measure_hints():
    """Print the time that a hint takes with no reviews under way, with a few, and with many."""
    for reviews in (0, 4, 11):
        async with running_server("ours", speed="instant") as server:
            reviewers = [await _start_quick_game(server) for _ in range(reviews)]
            await asyncio.gather(*(_play_until(guest, lambda update: update.view.winners) for guest in reviewers))
            for guest in reviewers:
                await guest.request(c.AskReview(guest.update.table.game))
            times = await _time_hints(server)
            print(f"a hint beside {reviews} reviews: median {statistics.median(times):.2f} s, worst {max(times):.2f} s")
