"""Our host, a bare echo server and a stock Textual screen, measured over real SSH on loopback."""

import argparse
import asyncio
import gc
import resource
import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import asyncssh

from benchmark import browsers, hints
from benchmark.crowd import Native, Table, Window, latencies, machine, new_person, probe, rng, running, seated
from wc_core.bots import Level
from wc_net.protocol import commands as c

GOOD_P99 = 100
LONGEST_PART = 900


def spread(found):
    return f"p50 {found[len(found) // 2]:.2f} ms, p99 {p99(found):.1f} ms ({len(found)} keys)"


def p99(found):
    return found[int(len(found) * 0.99)]


async def probes(server):
    return [await probe(server) for _ in range(4)]


async def idle():
    for kind in ("echo", "ours", "stock"):
        async with running(kind) as server:
            people = [new_person() for _ in range(36)]
            if kind != "echo":
                for first in range(0, len(people), 6):
                    await seated(server, people[first : first + 6], lambda view: view.roll)
            # One guest at each table, so that nobody else redraws as they come. The first warms the caches.
            arrivals, spent = people[::6], 0.0
            for visit, person in enumerate(arrivals * 6):
                before = server.cpu()
                window = await Window.arrive(server, person, until=b"leave" if kind == "echo" else b"helm")
                await asyncio.sleep(0.25 if kind == "stock" else 0.03)
                spent += (server.cpu() - before) * (visit >= len(arrivals))
                window.close()
                await asyncio.sleep(0.25 if kind == "stock" else 0.03)
            print(f"{kind}: {spent / (5 * len(arrivals)) * 1000:.1f} ms of CPU from connecting to a full race screen")
            window = await (Window.arrive(server, new_person()) if kind == "echo" else probe(server))
            print(f"{kind}: key to first byte {spread(await latencies([window], 10))}")
            await asyncio.sleep(0.5)
            before, received = server.cpu(), window.received
            await asyncio.sleep(3)
            spent, sent = (server.cpu() - before) * 1000, window.received - received
            print(f"{kind}: 3 idle seconds cost {spent:.1f} ms and {sent} bytes")


async def grow(server, tables, guests, open_table=Table.open, **options):
    while (missing := guests // 6 - len(tables)) > 0:
        for table in await asyncio.gather(*(open_table(server, **options) for _ in range(min(missing, 5)))):
            server.spawn(table.play())
            tables.append(table)
    await asyncio.sleep(2)
    gc.freeze()


def counters(server, tables):
    received = sum(getattr(guest, "received", 0) for table in tables for guest in table.guests)
    return server.cpu(), sum(table.moves for table in tables), received, time.monotonic()


def since(before, server, tables):
    return [now - was for now, was in zip(counters(server, tables), before, strict=True)]


async def moves():
    for kind, size, guests in [
        ("ours", (80, 24), 30),
        ("stock", (80, 24), 12),
        ("ours", (120, 40), 30),
        ("ours", (200, 50), 30),
    ]:
        async with running(kind) as server:
            await grow(server, tables := [], guests, size=size)
            before = counters(server, tables)
            await asyncio.sleep(20)
            cpu, moved, received, _ = since(before, server, tables)
            each = f"{cpu / moved / 6 * 1000:.2f} ms and {received / moved / 6:.0f} bytes"
            print(f"{kind} at {size[0]}x{size[1]}: a roll and a move cost {each} for each viewer ({moved} moves)")


async def load(kind, steps, **options):
    async with running(kind) as server:
        native = options.get("native")
        pressing = [await Native.arrive(server, new_person()) for _ in range(4)] if native else await probes(server)
        tables, empty = [], server.mebibytes()
        for guests in steps:
            await grow(server, tables, guests, **options)
            before = counters(server, tables)
            found = await latencies(pressing, 12)
            cpu, moved, _, seconds = since(before, server, tables)
            pace = f"a move every {seconds * len(tables) / max(1, moved):.1f} s"
            memory = f"{(server.mebibytes() - empty) / guests:.2f} MiB each"
            who = "native clients" if native else "guests"
            print(f"{kind}, {guests} {who}: {spread(found)}, CPU {cpu / seconds:.0%}, {pace}, {memory}")
            if p99(found) > GOOD_P99:
                break


async def guests():
    await load("ours", (30, 90, 150, 210, 270, 330))


async def stock():
    await load("stock", (6, 12, 18, 24, 30, 48, 60, 90))


async def natives():
    await load("ours", (1002, 1500), native=True)


async def web():
    """The same tables, through each door in turn."""
    for door in ("ssh", "browser"):
        async with running("ours", web=True) as server, browsers.closing_pages():
            open_table = Table.open if door == "ssh" else browsers.open_table
            pressing = [await (probe if door == "ssh" else browsers.probe)(server) for _ in range(4)]
            tables, empty = [], server.mebibytes()
            for guests in (30, 102):
                await grow(server, tables, guests, open_table)
                before = counters(server, tables)
                await asyncio.sleep(20)
                cpu, moved, received, _ = since(before, server, tables)
                each = f"{cpu / moved / 6 * 1000:.2f} ms and {received / moved / 6:.0f} bytes for each"
                memory = f"{(server.mebibytes() - empty) / guests:.2f} MiB each"
                print(f"{door}, {guests} guests: a roll and a move cost {each}, {memory}")
                print(f"{door}, {guests} guests: {spread(await latencies(pressing, 12))}")


async def page():
    async with running("ours", web=True) as server:
        await asyncio.to_thread(browsers.on_a_slow_phone, server.url)


async def flood(server, send, size):
    window = await Window.arrive(server, new_person(), size)
    await window.press()
    with suppress(OSError), closing(window):
        while True:
            if window.channel.get_write_buffer_size() < 100_000:
                send(window.channel)
            await asyncio.sleep(0.002)


FLOODS = {
    "keys": lambda channel: channel.write(b"?\x1b[B" * 2000),
    "dialogs": lambda channel: channel.write(b"sz?z"),
    "tiny packets": lambda channel: [channel.write(b"x") for _ in range(10)],
    "an endless paste": lambda channel: channel.write(b"\x1b[200~" + b"x" * 30_000),
    "resizes": lambda channel: channel.change_terminal_size(rng.randrange(200, 10_000), rng.randrange(50, 10_000)),
}


async def stress():
    async with running("ours") as server:
        pressing = await probes(server)
        for name, send in FLOODS.items():
            flooding = server.spawn(flood(server, send, (200, 50)))
            print(f"during a flood of {name}: {spread(await latencies(pressing, 8))}, {server.mebibytes():.0f} MiB")
            flooding.cancel()

        measuring, began = asyncio.create_task(latencies(pressing, 2)), time.monotonic()
        await asyncio.gather(*(Window.arrive(server, new_person()) for _ in range(50)))
        print(f"50 guests at once: all have a screen in {time.monotonic() - began:.2f} s; {spread(await measuring)}")

        async def face_champions():
            ann = await Native.arrive(server, new_person(), c.NewTable(), *[c.AddBot(Level.CHAMPION)] * 5)
            while True:
                await ann.press()
                await asyncio.sleep(0.2)

        for _ in range(10):
            server.spawn(face_champions())
        print(f"ten tables of five champions: {spread(await latencies(pressing, 12))}")


async def tournament():
    """Rounds of 120 full apps are seated. Programs play the games, and all say within 3 s that they are ready."""
    async with running("ours") as server:
        pressing, people = await probes(server), [new_person() for _ in range(120)]
        boss = await Native.arrive(server, new_person(), c.NewTournament("cup", 3, sprint=True))
        for person in people:
            (await Native.arrive(server, person, c.Enter("cup"))).close()
        for number in (1, 2):
            windows = [await Window.arrive(server, person) for person in people]
            await asyncio.sleep(2)
            gc.freeze()
            tables = [asyncio.create_task(each.sees(b"helm")) for each in windows]
            measuring = asyncio.create_task(latencies(pressing, 12))
            for window in windows if number > 1 else ():
                await asyncio.gather(window.press(), asyncio.sleep(0.025))
            began = time.monotonic()
            await asyncio.gather(*tables, *([boss.ask(c.StartTournament())] if number == 1 else []))
            seconds, found = time.monotonic() - began, await measuring
            print(f"round {number}: all 120 have a table in {seconds:.1f} s; {spread(found)}, worst {found[-1]:.0f} ms")
            natives = [await Native.arrive(server, person, c.Enter("cup")) for person in people]
            while playing := [each for each in natives if not each.update.view.winners]:
                await asyncio.gather(*(each.press() for each in playing), asyncio.sleep(0.01))


async def start():
    record = (Path(__file__).parents[2] / "tests/records/game-classic.json").read_text()
    with tempfile.TemporaryDirectory() as folder:
        for games in (0, 10_000):
            times = []
            for _ in range(5):
                began = time.monotonic()
                async with running("ours", folder):
                    times.append(time.monotonic() - began)
            print(f"a host with {games} finished games starts in {sorted(times)[2]:.2f} s")
            with closing(sqlite3.connect(Path(folder, "host.sqlite3"))) as db, db:
                rows = ((f"{games}-{number}", record) for number in range(10_000 - games))
                sql = "INSERT INTO games (id, table_name, started, ended, record) VALUES (?, 't', 0, 1, ?)"
                db.executemany(sql, rows)


async def visits():
    async def by_protocol(server):
        (await Native.arrive(server, new_person(), c.Browse())).close()

    async def failed_login(server):
        options = {"known_hosts": None, "config": None, "client_keys": None, "kbdint_auth": False}
        with suppress(asyncssh.PermissionDenied):
            await asyncssh.connect("127.0.0.1", server.port, username="nobody", **options)

    for visit in (by_protocol, failed_login):
        async with running("ours") as server:
            sizes = []
            for batch in range(1, 1001):
                await asyncio.gather(*(visit(server) for _ in range(10)))
                if batch % 200 == 0:
                    sizes.append(f"{server.mebibytes():.0f}")
            print(f"10,000 visits, {visit.__name__}: {', '.join(sizes)} MiB after each 2,000")


async def soak():
    async with running("ours") as server:
        pressing = await probes(server)
        await grow(server, tables := [], 150)

        arrivals = []

        async def come_and_go():
            while True:
                began = time.monotonic()
                (await Window.arrive(server, new_person())).close()
                arrivals.append((time.monotonic() - began) * 1000)
                await asyncio.gather(rng.choice(tables).come_and_go(), asyncio.sleep(0.4))

        server.spawn(come_and_go())
        for minute in range(1, 11):
            before, found = counters(server, tables), await latencies(pressing, 60)
            cpu, moved, _, seconds = since(before, server, tables)
            state = f"worst {found[-1]:.0f} ms, CPU {cpu / seconds:.0%}, {moved} moves, {server.mebibytes():.0f} MiB"
            first_screens = f"{len(arrivals)} newcomers had a screen within {max(arrivals):.0f} ms"
            print(f"soak, minute {minute}: {spread(found)}, {state}; {first_screens}")
            arrivals.clear()
        assert not any(task.done() for task in server.tasks), [task.exception() for task in server.tasks if task.done()]


PARTS = {
    part.__name__: part
    for part in (idle, moves, guests, stock, natives, web, page, stress, hints.hints, tournament, start, visits, soak)
}

parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default all but soak")
chosen = parser.parse_args().parts or list(PARTS)[:-1]
if unknown := set(chosen) - set(PARTS):
    parser.error(f"no such part: {', '.join(unknown)}")
resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
print(machine())
for name in chosen:
    asyncio.run(asyncio.wait_for(PARTS[name](), LONGEST_PART))
