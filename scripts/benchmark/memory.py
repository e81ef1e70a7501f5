"""Whether a host's memory stays flat as guests come and go."""

import asyncio
import time
from contextlib import suppress

import asyncssh

from benchmark.floor import GUESTS
from benchmark.guests import ProtocolGuest, TerminalGuest, new_login, rng
from benchmark.latency import open_probes, time_keys
from benchmark.servers import running_server
from benchmark.tables import Crowd
from wc_net.protocol import commands as c

_VISITS = 10_000
_VISITS_AT_ONCE = 10
_VISITS_BETWEEN_READINGS = 2_000
_SECONDS_BETWEEN_NEWCOMERS = 0.4


async def _visit_by_protocol(server):
    guest = await ProtocolGuest.connect(server, new_login(), c.Browse())
    guest.close()


async def _fail_to_log_in(server):
    options = {"known_hosts": None, "config": None, "client_keys": None, "kbdint_auth": False}
    with suppress(asyncssh.PermissionDenied):
        await asyncssh.connect("127.0.0.1", server.port, username="nobody", **options)


async def measure_short_visits():
    """Print a host's memory as thousands of guests connect and leave at once, and as thousands fail to log in."""
    for label, visit in [("protocol visits", _visit_by_protocol), ("failed logins", _fail_to_log_in)]:
        async with running_server("ours") as server:
            readings = []
            for _ in range(_VISITS // _VISITS_BETWEEN_READINGS):
                for _ in range(_VISITS_BETWEEN_READINGS // _VISITS_AT_ONCE):
                    await asyncio.gather(*(visit(server) for _ in range(_VISITS_AT_ONCE)))
                readings.append(f"{server.mebibytes():.0f}")
            print(f"{_VISITS:,} {label}: {', '.join(readings)} MiB after each {_VISITS_BETWEEN_READINGS:,}")


async def _come_and_go(server, crowd, waits):
    """Have a newcomer visit and a seated guest reconnect, for ever. Add each one's wait for a screen to `waits`."""
    while True:
        began = time.monotonic()
        newcomer = await TerminalGuest.connect(server, new_login())
        waits.append(time.monotonic() - began)
        newcomer.close()

        began = time.monotonic()
        await rng.choice(crowd.tables).reconnect_a_guest(server)
        waited = time.monotonic() - began
        waits.append(waited)
        await asyncio.sleep(_SECONDS_BETWEEN_NEWCOMERS - waited)


async def run_soak(minutes):
    """Have a full crowd play game after game while others come and go, and print each minute's figures."""
    async with running_server("timed") as server:
        probes = await open_probes(server)
        crowd = Crowd(server)
        await crowd.grow_to(GUESTS)
        waits = []
        server.spawn(_come_and_go(server, crowd, waits))
        for minute in range(1, minutes + 1):
            before = crowd.totals()
            earlier_pauses = len(server.collection_pauses())
            latencies = await time_keys(probes, 60)
            totals = crowd.totals_since(before)
            longest_pause = max(server.collection_pauses()[earlier_pauses:], default=0)
            # If nobody got a screen in the whole minute, someone has waited at least that long.
            longest_wait = max(waits, default=totals.seconds)
            print(
                f"soak, minute {minute}: {server.mebibytes():.0f} MiB, "
                f"worst first screen {longest_wait:.1f} s (of {len(waits)}), "
                f"longest collection {longest_pause:.2f} s; "
                f"{latencies}, CPU {totals.core_share:.0%}, {totals.moves} moves"
            )
            waits.clear()
        failures = [task.exception() for task in server.tasks if task.done()]
        assert not failures, failures
