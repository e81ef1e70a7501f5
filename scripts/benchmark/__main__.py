"""Measure our host, a bare echo server and a stock Textual screen, over real SSH on loopback."""

import argparse
import asyncio
import resource
from functools import partial

from benchmark import browsers, crowds, floor, hints, memory, one_guest, pace, slow_phone, start_up, stress
from benchmark.servers import describe_machine

# A part that takes this much longer than it was asked to has hung.
_TIMEOUT_SECONDS = 900

PARTS = {
    "floor": floor.check_floor,
    "idle": one_guest.measure_idle_guest,
    "moves": one_guest.measure_moves,
    "pace": pace.measure_solo_pace,
    "guests": crowds.measure_ssh_crowds,
    "stock": crowds.measure_stock_crowds,
    "natives": crowds.measure_protocol_crowds,
    "web": browsers.compare_ssh_with_web,
    "page": slow_phone.measure_slow_phone,
    "stress": stress.measure_under_stress,
    "hints": hints.measure_hints,
    "tournament": stress.measure_tournament,
    "start": start_up.measure_start_up,
    "visits": memory.measure_short_visits,
    "soak": memory.run_soak,
}


def parse_arguments():
    """Read the command line, and exit with a message if it names an unknown part."""
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default all but soak")
    parser.add_argument("--minutes", type=int, default=10, help="how long the soak lasts (default: %(default)s)")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    if arguments.minutes < 1:
        parser.error("the soak must last at least a minute")
    return arguments


def main():
    """Run each chosen part in an event loop of its own."""
    arguments = parse_arguments()
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    print(describe_machine())
    for name in arguments.parts or [name for name in PARTS if name != "soak"]:
        part = PARTS[name]
        timeout = _TIMEOUT_SECONDS
        if name == "soak":
            part = partial(part, arguments.minutes)
            timeout += 60 * arguments.minutes
        asyncio.run(asyncio.wait_for(part(), timeout))


main()
