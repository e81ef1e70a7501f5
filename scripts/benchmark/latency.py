"""Times how quickly a server answers keys. A probe is a guest whose keys are timed."""

import asyncio
import time

from benchmark.guests import RACE_SCREEN, TerminalGuest, new_login, rng
from benchmark.tables import has_rolled, prepare_game

PROBES = 4


class Latencies:
    """The times from a key to the first byte of its answer, in milliseconds."""

    def __init__(self, milliseconds):
        ordered = sorted(milliseconds)
        self.count = len(ordered)
        self.p50 = ordered[self.count // 2]
        self.p99 = ordered[int(self.count * 0.99)]
        self.worst = ordered[-1]

    def __str__(self):
        return f"p50 {self.p50:.2f} ms, p99 {self.p99:.1f} ms, worst {self.worst:.0f} ms ({self.count} keys)"


async def open_probe(server):
    """Return a guest who must pick a horse at a table where nothing else happens, so any output answers their key."""
    logins = [new_login(), new_login()]
    _name, view = await prepare_game(server, logins, has_rolled)
    probe = await TerminalGuest.connect(server, logins[view.turn], until=RACE_SCREEN)
    await asyncio.sleep(0.5)
    return probe


async def open_lobby_probe(server):
    """Return a guest in the lobby, whose arrow keys move between its first two choices."""
    probe = await TerminalGuest.connect(server, new_login())
    await probe.play()
    await probe.wait_for_words(b"Lobby")
    await asyncio.sleep(0.5)
    return probe


async def open_probes(server):
    return [await open_probe(server) for _ in range(PROBES)]


async def time_keys(probes, seconds):
    """Have each probe press about twelve keys a second for this long, and return the latencies."""
    milliseconds = []
    end = time.monotonic() + seconds

    async def keep_pressing(probe):
        while time.monotonic() < end:
            began = time.perf_counter()
            await probe.round_trip()
            milliseconds.append((time.perf_counter() - began) * 1000)
            await asyncio.sleep(rng.uniform(0.05, 0.11))

    await asyncio.gather(*map(keep_pressing, probes))
    return Latencies(milliseconds)
