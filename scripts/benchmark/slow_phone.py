"""How the page does in real Chromium, slowed down to the speed of a cheap phone."""

import asyncio
import statistics

from benchmark.servers import running_server
from tests.harness.browsers import DEVICES, Tab, chromium

_SLOWDOWN = 4
_LOADS = 7
_CHAT_LINES = 25
# The page times itself, since looking at it would take the processor from it.
_RECORD_FIRST_SCREEN = """new MutationObserver(() => {
    const screen = document.querySelector("#screen");
    if (screen && screen.textContent.includes("Your name")) window.firstScreen ??= performance.now();
}).observe(document, {childList: true, subtree: true});"""


def _open_slow_tab(browser, url):
    """Load the page with nothing cached, and return its tab once the first screen is up."""
    context = browser.new_context(**DEVICES["phone"])
    context.add_init_script(_RECORD_FIRST_SCREEN)
    tab = Tab(context, "about:blank")
    context.new_cdp_session(tab.page).send("Emulation.setCPUThrottlingRate", {"rate": _SLOWDOWN})
    tab.page.goto(url)
    tab.page.wait_for_timeout(2000)
    return tab.sees("Your name")


def _time_first_screen(browser, url):
    """Return the milliseconds from asking for the page until its first screen is up."""
    tab = _open_slow_tab(browser, url)
    milliseconds = tab.page.evaluate("firstScreen")
    tab.page.context.close()
    return milliseconds


def _start_race(tab):
    """Go from the first screen into a quick game's race, with rolls and forced moves set to be automatic."""

    def press_enter_and_look():
        tab.page.keyboard.press("Enter")
        tab.page.wait_for_timeout(400)
        return "ended now" in tab.text

    tab.page.keyboard.press("Enter")
    tab.sees("Lobby").page.keyboard.type("s56zg")
    tab.until(press_enter_and_look)


def _count_whole_chat_lines(tab):
    """Type lines of chat while a race runs, and return how many of them are in the log with no letter lost."""
    lines = [f"line {number} of the race" for number in range(_CHAT_LINES)]
    for line in lines:
        tab.page.keyboard.press("Enter")
        tab.page.wait_for_timeout(600)
        tab.page.keyboard.type(f"t{line}\n", delay=30)
    tab.page.keyboard.type("l")
    log = ""
    for _ in range(40):
        tab.page.wait_for_timeout(150)
        log += tab.text
        tab.page.keyboard.press("PageUp")
    return sum(line in log for line in lines)


def _measure_in_chromium(url):
    with chromium() as browser:
        times = [_time_first_screen(browser, url) for _ in range(_LOADS)]
        print(f"slow phone: the first screen in {statistics.median(times):.0f} ms, and at worst {max(times):.0f}")
        tab = _open_slow_tab(browser, url)
        _start_race(tab)
        print(f"slow phone: {_count_whole_chat_lines(tab)} of {_CHAT_LINES} lines typed in a race came whole")


async def measure_slow_phone():
    """Print how soon a slow phone has its first screen, and whether it loses any keys during a race."""
    async with running_server("ours", web=True) as server:
        await asyncio.to_thread(_measure_in_chromium, server.url)
