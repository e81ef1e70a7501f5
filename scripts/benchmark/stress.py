"""How quickly other guests' keys are answered while something heavy happens on the host."""

import asyncio
import gc
import time
from contextlib import closing, suppress

from benchmark.guests import RACE_SCREEN, ProtocolGuest, TerminalGuest, new_login, rng
from benchmark.latency import open_probes, time_keys
from benchmark.servers import running_server
from wc_core.bots import Level
from wc_net.protocol import commands as c

_MAX_UNSENT_BYTES = 100_000
_ARRIVALS_AT_ONCE = 50
_ENTRANTS = 120
_SECONDS_TO_GET_READY = 3


def _send_tiny_packets(channel):
    for _ in range(10):
        channel.write(b"x")


_FLOODS = {
    "keys": lambda channel: channel.write(b"?\x1b[B" * 2000),
    "dialogs": lambda channel: channel.write(b"sz?z"),
    "tiny packets": _send_tiny_packets,
    "an endless paste": lambda channel: channel.write(b"\x1b[200~" + b"x" * 30_000),
    "resizes": lambda channel: channel.change_terminal_size(rng.randrange(200, 10_000), rng.randrange(50, 10_000)),
}


async def _flood(server, send):
    """Connect with a large terminal, and call `send(channel)` as often as the host will read it."""
    guest = await TerminalGuest.connect(server, new_login(), (200, 50))
    await guest.play()
    with suppress(OSError), closing(guest):
        while True:
            if guest.channel.get_write_buffer_size() < _MAX_UNSENT_BYTES:
                send(guest.channel)
            await asyncio.sleep(0.002)


async def _play_against_champions(server):
    guest = await ProtocolGuest.connect(server, new_login(), c.NewTable(), *[c.AddBot(Level.CHAMPION)] * 5)
    while True:
        await guest.play()
        await asyncio.sleep(0.2)


async def measure_under_stress():
    """Time keys during each kind of flood, while many guests arrive at once, and while many bots think."""
    async with running_server("ours") as server:
        probes = await open_probes(server)
        for name, send in _FLOODS.items():
            flooding = server.spawn(_flood(server, send))
            print(f"during a flood of {name}: {await time_keys(probes, 8)}, {server.mebibytes():.0f} MiB")
            flooding.cancel()

        timing = asyncio.create_task(time_keys(probes, 2))
        began = time.monotonic()
        await asyncio.gather(*(TerminalGuest.connect(server, new_login()) for _ in range(_ARRIVALS_AT_ONCE)))
        seconds = time.monotonic() - began
        print(f"{_ARRIVALS_AT_ONCE} guests at once: all have a screen in {seconds:.2f} s; {await timing}")

        for _ in range(10):
            server.spawn(_play_against_champions(server))
        print(f"ten tables of five champions: {await time_keys(probes, 12)}")


async def _finish_round(server, logins):
    """Take over every entrant's seat by the protocol, and play the round's games to their ends."""
    players = [await ProtocolGuest.connect(server, login, c.Enter("cup")) for login in logins]
    while playing := [player for player in players if not player.update.view.winners]:
        await asyncio.gather(*(player.play() for player in playing), asyncio.sleep(0.01))


async def measure_tournament():
    """Time how long two rounds of a tournament take to show 120 guests their tables, and others' keys meanwhile."""
    async with running_server("ours") as server:
        probes = await open_probes(server)
        logins = [new_login() for _ in range(_ENTRANTS)]
        organiser = await ProtocolGuest.connect(server, new_login(), c.NewTournament("cup", 3, sprint=True))
        for login in logins:
            entrant = await ProtocolGuest.connect(server, login, c.Enter("cup"))
            entrant.close()
        for round_number in (1, 2):
            guests = [await TerminalGuest.connect(server, login) for login in logins]
            await asyncio.sleep(2)
            # A long collection in this process would be measured as the server's delay.
            gc.freeze()
            seatings = [asyncio.create_task(guest.wait_for_words(RACE_SCREEN)) for guest in guests]
            timing = asyncio.create_task(time_keys(probes, 12))
            # The organiser starts the first round. A later one starts when everyone has said that they are ready.
            if round_number > 1:
                for guest in guests:
                    await guest.play()
                    await asyncio.sleep(_SECONDS_TO_GET_READY / _ENTRANTS)
            began = time.monotonic()
            if round_number == 1:
                await organiser.request(c.StartTournament())
            await asyncio.gather(*seatings)
            seconds = time.monotonic() - began
            print(f"round {round_number}: all {_ENTRANTS} have a table in {seconds:.1f} s; {await timing}")
            await _finish_round(server, logins)
