"""What one guest costs: connecting, pressing a key, doing nothing, and watching a move."""

import asyncio
import statistics
from functools import partial

from benchmark.guests import ANY_SCREEN, RACE_SCREEN, TerminalGuest, new_login
from benchmark.latency import open_probe, time_keys
from benchmark.servers import running_server
from benchmark.tables import SEATS, Crowd, has_rolled, open_terminal_table, prepare_game

_TABLES = 6
_VISITS_TO_EACH_TABLE = 5
_IDLE_SECONDS = 3
# The stock app fills a core with far fewer guests, and would then drop frames.
_GUESTS_FOR_MOVES = {"ours": 30, "stock": 12}


async def open_lone_probe(server, kind):
    """Return a probe for any kind of server. The echo server has no tables, and answers every key."""
    if kind == "echo":
        return await TerminalGuest.connect(server, new_login())
    return await open_probe(server)


async def _cpu_seconds_to_connect(server, kind):
    """Return the mean processor time from a guest's connecting until they have a whole race screen."""
    # One guest comes to each table, so that nobody else redraws as they come.
    visitors = []
    for _ in range(_TABLES):
        logins = [new_login() for _ in range(SEATS)]
        if kind != "echo":
            await prepare_game(server, logins, has_rolled)
        visitors.append(logins[0])
    settling_seconds = 0.25 if kind == "stock" else 0.03

    async def visit(login):
        before = server.cpu_seconds()
        guest = await TerminalGuest.connect(server, login, until=ANY_SCREEN if kind == "echo" else RACE_SCREEN)
        await asyncio.sleep(settling_seconds)
        spent = server.cpu_seconds() - before
        guest.close()
        await asyncio.sleep(settling_seconds)
        return spent

    # The first visits only fill the caches.
    for login in visitors:
        await visit(login)
    return statistics.mean([await visit(login) for login in visitors * _VISITS_TO_EACH_TABLE])


async def measure_idle_guest():
    """Print, for each kind of server, the cost of connecting, the latency of a key, and the cost of doing nothing."""
    for kind in ("echo", "ours", "stock"):
        async with running_server(kind) as server:
            milliseconds = 1000 * await _cpu_seconds_to_connect(server, kind)
            print(f"{kind}: {milliseconds:.1f} ms of CPU from connecting to a full race screen")
            probe = await open_lone_probe(server, kind)
            print(f"{kind}: key to first byte {await time_keys([probe], 10)}")
            await asyncio.sleep(0.5)
            cpu_before = server.cpu_seconds()
            bytes_before = probe.bytes_received
            await asyncio.sleep(_IDLE_SECONDS)
            milliseconds = 1000 * (server.cpu_seconds() - cpu_before)
            sent = probe.bytes_received - bytes_before
            print(f"{kind}: {_IDLE_SECONDS} idle seconds cost {milliseconds:.1f} ms and {sent} bytes")


async def totals_of_play(kind, size=(80, 24)):
    """Return the totals of 20 seconds of play, on a server that has time to draw every frame."""
    async with running_server(kind) as server:
        crowd = Crowd(server, partial(open_terminal_table, size=size))
        await crowd.grow_to(_GUESTS_FOR_MOVES[kind])
        return await crowd.play_for(20)


async def measure_moves():
    """Print what a roll and a move cost in the stock app, and in ours at three sizes."""
    for kind, size in [("ours", (80, 24)), ("stock", (80, 24)), ("ours", (120, 40)), ("ours", (200, 50))]:
        totals = await totals_of_play(kind, size)
        print(f"{kind} at {size[0]}x{size[1]}: {totals.describe_move()} ({totals.moves} moves)")
