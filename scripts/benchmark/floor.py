"""The performance that the host must keep. Each figure is printed beside its limit."""

from benchmark.latency import open_lobby_probe, open_probes, time_keys
from benchmark.one_guest import open_lone_probe, totals_of_play
from benchmark.servers import running_server
from benchmark.tables import Crowd

GUESTS = 150
MAX_P99_MILLISECONDS = 100
MAX_MEBIBYTES_EACH = 1
MAX_TIMES_ECHO = 4
MAX_SHARE_OF_STOCK = 0.25


def _report(name, figure, limit, form, detail=""):
    """Print a figure, its limit and whether it is within that. `form` is a format string for both numbers."""
    verdict = "ok" if figure <= limit else "OVER"
    print(f"{verdict:4}  {name:34} {form.format(figure):>9}  limit {form.format(limit):9} {detail}".rstrip())


async def _check_crowd():
    """Report the latency of keys, and the memory for each guest, while a full crowd plays."""
    async with running_server("ours") as server:
        probes = await open_probes(server)
        crowd = Crowd(server)
        await crowd.grow_to(GUESTS)
        before = crowd.totals()
        latencies = await time_keys(probes, 25)
        detail = f"{latencies}, CPU {crowd.totals_since(before).core_share:.0%}"
        _report(f"key p99 with {GUESTS} guests", latencies.p99, MAX_P99_MILLISECONDS, "{:.0f} ms", detail)
        _report(f"memory for each of {GUESTS} guests", crowd.mebibytes_each(), MAX_MEBIBYTES_EACH, "{:.2f} MiB")


async def _median_idle_key(kind):
    """Return the median milliseconds of a key on a server that has one guest."""
    async with running_server(kind) as server:
        probe = await open_lone_probe(server, kind)
        return (await time_keys([probe], 8)).p50


async def _median_lobby_key():
    """Return the median milliseconds of an arrow key in the lobby, on a server that has one guest."""
    async with running_server("ours") as server:
        probe = await open_lobby_probe(server)
        return (await time_keys([probe], 8)).p50


async def _check_keys():
    """Report how an idle host's keys, in a race and in the lobby, compare with a bare echo."""
    echo = await _median_idle_key("echo")
    for place, ours in [("a race", await _median_idle_key("ours")), ("the lobby", await _median_lobby_key())]:
        times = f"{ours:.2f} and {echo:.2f} ms"
        _report(f"a key in {place}, against echo", ours / echo, MAX_TIMES_ECHO, "{:.1f}x", times)


async def _check_move():
    """Report how the processor time and the bytes of a move compare with the stock app's."""
    ours = await totals_of_play("ours")
    stock = await totals_of_play("stock")
    time_share = ours.move_milliseconds / stock.move_milliseconds
    times = f"{ours.move_milliseconds:.1f} and {stock.move_milliseconds:.1f} ms"
    _report("a move's time, against stock", time_share, MAX_SHARE_OF_STOCK, "{:.0%}", times)
    byte_share = ours.move_bytes / stock.move_bytes
    sizes = f"{ours.move_bytes:.0f} and {stock.move_bytes:.0f} bytes"
    _report("a move's bytes, against stock", byte_share, MAX_SHARE_OF_STOCK, "{:.0%}", sizes)


async def check_floor():
    """Measure every figure that has a limit, in about two minutes."""
    await _check_crowd()
    await _check_keys()
    await _check_move()
