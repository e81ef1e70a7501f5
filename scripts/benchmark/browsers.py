"""Guests who come by the web door: many that only say what a page would, and one in real Chromium."""

import asyncio
import itertools
import statistics
from contextlib import asynccontextmanager, suppress

from benchmark.crowd import Native, Table, new_person
from tests.harness.browsers import DEVICES, Tab, chromium
from tests.harness.pages import client
from wc_net.protocol import commands as c

_numbers, _open = itertools.count(), []


class Page:
    """As `crowd.Window` is for ssh: what it is sent is counted, and not drawn."""

    @classmethod
    async def arrive(cls, server, table):
        self = cls()
        self.received, self._answered, self._seated = 0, asyncio.Event(), asyncio.Event()
        self._arrows, self._session = itertools.cycle(["down", "up"]), client()
        await (await self._session.get(server.url)).read()
        self._socket = await self._session.ws_connect(f"{server.url}/socket")
        await self._socket.send_json({"type": "hello", "path": f"/join/{table}", "width": 80, "height": 23})
        _open.append(self._session)
        server.spawn(self._listen())
        await self._answered.wait()
        await self.press()
        await self._seated.wait()
        return self

    async def _listen(self):
        async for frame in self._socket:
            self.received += len(frame.data.encode())
            if frame.data.startswith('{"type":"cells"'):
                self._answered.set()
            elif '"place":"/join' in frame.data:
                self._seated.set()

    async def press(self, keys=b"\r"):
        for key in keys.decode():
            await self._socket.send_json({"type": "key", "key": "enter" if key == "\r" else key})

    async def round_trip(self):
        self._answered.clear()
        await self._socket.send_json({"type": "key", "key": next(self._arrows)})
        await self._answered.wait()


@asynccontextmanager
async def closing_pages():
    try:
        yield
    finally:
        while _open:
            await _open.pop().close()


async def _seated(server, count, ready):
    """Pages at a new table, who press Enter until `ready(view)`, and its watcher."""
    name = f"web{next(_numbers)}"
    pages = [await Page.arrive(server, name) for _ in range(count)]
    watcher = await Native.arrive(server, new_person(), c.Join(name, watch=True))
    while not ((view := watcher.update.view) and ready(view)):
        watcher.heard.clear()
        for page in [pages[view.turn]] if view else pages:
            await page.press()
        # Any sooner, and Enter would look held down.
        with suppress(TimeoutError):
            await asyncio.wait_for(watcher.heard.wait(), 0.35)
    return pages, watcher


async def open_table(server):
    table = Table()
    table.moves, (table.guests, table._watcher) = 0, await _seated(server, 6, lambda view: view.phase == "rolling")
    return table


async def probe(server):
    pages, watcher = await _seated(server, 2, lambda view: view.roll)
    await asyncio.sleep(1)
    return pages[watcher.update.view.turn]


_NOTE_THE_FIRST_SCREEN = """new MutationObserver(() => {
    const screen = document.querySelector("#screen");
    if (screen && screen.textContent.includes("Your name")) window.firstScreen ??= performance.now();
}).observe(document, {childList: true, subtree: true});"""


def on_a_slow_phone(url):
    with chromium() as browser:
        times = []
        for _ in range(7):
            context = browser.new_context(**DEVICES["phone"])
            context.add_init_script(_NOTE_THE_FIRST_SCREEN)
            tab = Tab(context, "about:blank")
            context.new_cdp_session(tab.page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
            tab.page.goto(url)
            # The page times itself, since looking at it would take the processor from it.
            tab.page.wait_for_timeout(2000)
            times.append(tab.sees("Your name").page.evaluate("firstScreen"))
            if len(times) < 7:
                context.close()
        print(
            f"slowed four times: the first screen in {statistics.median(times):.0f} ms, and at worst {max(times):.0f}"
        )

        tab.page.keyboard.press("Enter")
        tab.sees("Lobby").page.keyboard.type("s56zg")
        # With rolls and forced moves automatic, the race runs on while the keys are typed.
        tab.until(lambda: tab.page.keyboard.press("Enter") or tab.page.wait_for_timeout(400) or "ended now" in tab.text)
        lines = [f"line {number} of the race" for number in range(25)]
        for line in lines:
            tab.page.keyboard.press("Enter")
            tab.page.wait_for_timeout(600)
            tab.page.keyboard.type(f"t{line}\n", delay=30)
        tab.page.keyboard.type("l")
        said = ""
        for _ in range(40):
            tab.page.wait_for_timeout(150)
            said += tab.text
            tab.page.keyboard.press("PageUp")
        print(
            f"slowed four times: {sum(line in said for line in lines)} of {len(lines)} lines typed in a race came whole"
        )
