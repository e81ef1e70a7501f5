"""Whatever has ended is freed by a garbage collection, and the host runs one when its memory has grown."""

import asyncio
import gc
import os
import re
import sys
import time
import weakref
from collections import Counter
from pathlib import Path

import asyncssh
import pytest

from tests.harness.host import WAIT_SECONDS, until
from tests.harness.pages import client, page
from tests.harness.processes import COMMAND
from tests.harness.ssh import log_in, open_window, running_apps
from wc_net.clock import Clock
from wc_net.limits import Limits
from wc_net.protocol import commands as c
from wc_tui.app import GameApp
from wc_tui.client.enter_guard import EnterGuard
from wc_tui.serving.garbage import GrowthCollector

# Lines and their strips are cached on purpose, up to fixed limits.
CACHED_TYPES = ("Line", "tuple", "list", "dict", "_lru_list_elem", "_LineStrip", "Strip", "Segment", "FIFOCache")


async def until_collected(survivors):
    """Collect garbage until `survivors()` is empty. The last callbacks of what has ended may take a moment."""
    deadline = time.monotonic() + WAIT_SECONDS
    while survivors():
        assert time.monotonic() < deadline, survivors()
        # A collection in every turn of the event loop would make the ending itself slow.
        await asyncio.sleep(0.05)
        gc.collect()


def still_alive(references):
    """Return the objects of those weak references that have not been freed."""
    return [reference() for reference in references if reference() is not None]


def instances_of(*classes):
    """Return every object of these classes that has not been freed."""
    return [each for each in gc.get_objects() if issubclass(type(each), classes)]


async def watch_a_game(harness):
    """Start a game, and return the window of a guest who watches it over SSH."""
    await harness.game("ann", "bo")
    window = await harness.window("cy", "watch friday")
    return await window.sees("watching")


async def test_closed_dialogs_and_screens_are_freed_while_their_app_runs(serve):
    window = await watch_a_game(await serve())
    (app,) = running_apps()
    for opening_keys, words, closing_keys in [
        ("s", "Settings", "z"),
        ("?", "Keys", "z"),
        ("tx", "Say: x", "\r"),
        ("", "", "ql"),
    ]:
        await window.send(opening_keys).sees(words)
        widgets = list(map(weakref.ref, app.screen.walk_children(with_self=True)))
        window.send(closing_keys)
        await until_collected(lambda widgets=widgets: still_alive(widgets))


async def test_an_app_and_its_connection_are_freed_when_the_guest_drops(serve):
    harness = await serve()
    window = await watch_a_game(harness)
    await window.send("?").sees("Keys")
    (app,) = running_apps()
    (ssh,) = (guard._inner for guard in harness.server.sockets.all if guard._inner.get_extra_info("username") == "cy")
    parts = list(map(weakref.ref, (app, app.main_screen, app.session, app.session.connection, app.state, ssh)))
    del app, ssh
    window.channel.get_connection().abort()
    # The server remembers its latest connection until the next one comes.
    await harness.log_in("next")
    await until_collected(lambda: still_alive(parts))


async def test_a_browsers_app_is_freed_when_its_page_closes(serve):
    harness = await serve(web={})
    async with client() as session, page(session, harness.url) as ann:
        await ann.sees("Your name")
        apps = list(map(weakref.ref, running_apps()))
    assert len(apps) == 1
    await until_collected(lambda: still_alive(apps))


async def test_protocol_visits_and_failed_logins_are_freed(serve):
    def connections_and_guests():
        return [each for each in gc.get_objects() if type(each).__name__ in ("SSHServerConnection", "Guest")]

    harness = await serve()
    earlier = connections_and_guests()
    for number in range(10):
        await harness.drop(await harness.guest(f"guest{number}", c.Browse()))
        with pytest.raises(asyncssh.PermissionDenied):
            await harness.log_in(kbdint_auth=False)
    ended = [weakref.ref(each) for each in connections_and_guests() if each not in earlier]
    # The server remembers its latest connection until the next one comes.
    await harness.log_in("next")
    await until_collected(lambda: still_alive(ended))


async def test_an_enter_that_had_to_wait_keeps_no_screen_alive():
    class Screen:
        def act(self):
            pass

    guard = EnterGuard(Clock())
    screen = Screen()
    guard.record_key("enter", 0)
    guard.record_key("enter", 0.5)
    guard.unless_held(screen.act)
    screens = [weakref.ref(screen)]
    del screen
    assert still_alive(screens)
    await until_collected(lambda: still_alive(screens))


@pytest.mark.parametrize(
    ("sizes", "collected_at"),
    [
        pytest.param([1050, 1100], [], id="not for a little growth"),
        pytest.param([1100, 1200], [1200], id="after growth past the limit"),
        pytest.param([1200, 1300, 1400], [1200, 1400], id="growth counts from the last collection"),
        pytest.param([400, 600], [600], id="growth counts from the lowest size"),
    ],
)
def test_when_a_full_collection_runs(monkeypatch, sizes, collected_at):
    blocks = 1000
    collections = []
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: blocks)
    monkeypatch.setattr(gc, "collect", lambda: collections.append(blocks))
    collector = GrowthCollector()
    for size in sizes:
        blocks = size
        collector.collect_if_grown()
    assert collections == collected_at


async def open_help_and_leave(port, number):
    """Visit a waiting room and open the help. The number picks the name, the table, the keys and the way of leaving."""
    async with log_in(port, f"guest{number % 7}") as ssh:
        window = await open_window(ssh, f"join table{number % 10}")
        await until(lambda: re.search(rb"Waiting room|Someone", window.output))
        # The host may ask whether this is the absent player of the same name.
        if b"Someone" in window.output:
            window.send("n")
        await until(lambda: b"Waiting room" in window.output, lambda: window.text)
        window.send("?" if number % 3 else "tx\x1bOP")
        await until(lambda: b"Payout table" in window.output)
        if number % 2:
            window.send("qy")
            await until(lambda: window.closed)


@pytest.mark.slow
async def test_many_visits_leave_no_app_and_flat_memory(serve):
    harness = await serve(Limits(guests_per_address=1000))

    async def count_objects_after_visits(first, last):
        for batch in range(first, last, 10):
            await asyncio.gather(*(open_help_and_leave(harness.port, number) for number in range(batch, batch + 10)))
            harness.clock.advance(13 * 3600)
        await until(lambda: not harness.server_context.tasks and not harness.server.sockets.all)
        await until_collected(lambda: instances_of(GameApp))
        names = (type(each).__name__ for each in gc.get_objects())
        return Counter(name for name in names if name not in CACHED_TYPES)

    early = await count_objects_after_visits(0, 60)
    growth = await count_objects_after_visits(60, 260) - early
    assert not {"Session", "WaitingRoom", "Help", "TextField", "SSHServerConnection"} & set(growth)
    assert growth.total() < 2000, growth.most_common(5)


@pytest.mark.slow
@pytest.mark.skipif(not os.path.exists("/proc/self/status"), reason="needs Linux, to read a process's memory")
async def test_the_real_host_collects_ended_apps(start_host):
    host = start_host("--max-guests-per-address", "1000", command=COMMAND)

    async def kilobytes_after(visits):
        for _ in range(visits):
            async with log_in(host.port, "ann") as ssh:
                window = await open_window(ssh)
                await until(lambda window=window: b"Your name" in window.output)
        status = Path(f"/proc/{host.process.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s+(\d+)", status)[1])

    early = await kilobytes_after(60)
    assert await kilobytes_after(150) - early < 5000
