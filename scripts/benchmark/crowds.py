"""How many guests a server holds before its keys become slow."""

from benchmark.floor import MAX_P99_MILLISECONDS
from benchmark.guests import ProtocolGuest, new_login
from benchmark.latency import PROBES, open_probes, time_keys
from benchmark.servers import running_server
from benchmark.tables import Crowd, open_protocol_table


async def _grow_until_slow(label, crowd, probes, guest_counts):
    """Print the figures for each size of crowd in turn, and stop after the first whose keys are too slow."""
    for guest_count in guest_counts:
        await crowd.grow_to(guest_count)
        before = crowd.totals()
        latencies = await time_keys(probes, 12)
        totals = crowd.totals_since(before)
        seconds_per_move = totals.seconds * len(crowd.tables) / max(1, totals.moves)
        print(
            f"{label}, {guest_count} guests: {latencies}, CPU {totals.core_share:.0%}, "
            f"a move every {seconds_per_move:.1f} s, {crowd.mebibytes_each():.2f} MiB each"
        )
        if latencies.p99 > MAX_P99_MILLISECONDS:
            break


async def measure_ssh_crowds():
    """Load our host with more and more guests who have terminals."""
    async with running_server("ours") as server:
        probes = await open_probes(server)
        await _grow_until_slow("ours", Crowd(server), probes, (30, 90, 150, 210, 270, 330))


async def measure_stock_crowds():
    """Load the stock app with more and more guests who have terminals."""
    async with running_server("stock") as server:
        probes = await open_probes(server)
        await _grow_until_slow("stock", Crowd(server), probes, (6, 12, 18, 24, 30, 48, 60, 90))


async def measure_protocol_crowds():
    """Load our host with guests who speak the protocol, for whom it draws nothing."""
    async with running_server("ours") as server:
        probes = [await ProtocolGuest.connect(server, new_login()) for _ in range(PROBES)]
        await _grow_until_slow("native clients", Crowd(server, open_protocol_table), probes, (1002, 1500))
