"""Plays seeded games on the real host, and photographs what a guest's terminal shows, in 256 colours."""

import argparse
import asyncio
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

import pyte
from PIL import Image

from tests.harness.browsers import DEVICES, Tab, chromium
from tests.harness.host import HostHarness, play, until
from tests.harness.photograph import photograph
from tests.harness.player import AppPlayer
from tests.harness.running import all_leave
from tests.harness.ssh import SshHostHarness
from tests.harness.tour import LONGEST_NAMES, SIZES, USUAL_NAMES, terminal_of, tour
from wc_core.bots import steady
from wc_core.state import Phase
from wc_net.clock import Speed
from wc_net.protocol import commands as c

PICTURES = Path(__file__).parents[1] / "docs/pictures"
# This maps a screen of the tour, and a size, to the name of its picture.
README_STILLS = {("bets", (80, 24)): "bets", ("race", (80, 24)): "lanes", ("payout-2", (80, 24)): "payout"}
_WEB_ADDRESS = "http://192.168.1.5:2280"
_FRAME_SECONDS = 0.05
_LAST_FRAME_EXTRA_MS = 1500
_ANIMATION_SIZE = (80, 24)
# The animation starts when the leader has reached this space.
_NEAR_THE_FINISH = 33


async def screens(size, names, language="en", hidden=False):
    """Run the tour on a new host, and yield each screen's name and the app that is showing it."""
    with tempfile.TemporaryDirectory() as folder:
        harness = HostHarness(Path(folder), rng=Random(11))
        harness.web = _WEB_ADDRESS
        async for name, player in tour(harness, names, size, language, hidden=hidden):
            yield name, player
        await all_leave()
        await harness.close()


async def record_finish(folder):
    """Record the finish of race 2 as a watcher receives it over SSH.

    Return the watcher's output, and how many bytes of it had arrived at the time of each frame.
    """
    harness = await SshHostHarness(folder, rng=Random(5), speed=Speed.NORMAL).listen()
    people = await harness.game(*USUAL_NAMES)
    table = harness.table()

    async def step():
        """Take the next action in the game, as the bot `steady` would."""
        await until(lambda: all(person.update.seq == table.state.seq for person in people))
        if table.game.turn is None:
            await play(people, lambda: table.game.turn is not None)
            return
        mover = people[table.game.turn]
        if table.game.phase is Phase.ROLLING:
            await mover.do(mover.update.actions[0])
        else:
            choice = steady.choose(mover.view)
            await mover.do(mover.update.actions[mover.view.choices.index(choice)])

    while len(table.game.races) < 2 or max(table.game.race.positions) < _NEAR_THE_FINISH or table.game.race.roll:
        await step()
    window = await harness.window("Eve", "watch friday", size=_ANIMATION_SIZE)
    await window.sees("to go")
    await people[1].do(c.Say("Good luck!", "good-luck"))
    frame_ends = []

    async def record_frames(seconds):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            frame_ends.append(len(window.output))
            await asyncio.sleep(_FRAME_SECONDS)

    await record_frames(1)
    while not table.game.race.podium:
        await step()
        await record_frames(1.1 if table.game.phase is Phase.ROLLING else 0.7)
    await record_frames(1.5)
    await harness.close()
    return window.output, frame_ends


def save_animation(output, frame_ends, path):
    """Save a terminal's output as a GIF. Frames in which nothing arrived lengthen the one before."""
    screen = pyte.Screen(*_ANIMATION_SIZE)
    fed = 0
    frames = []
    durations_ms = []
    stream = pyte.ByteStream(screen)
    for end in frame_ends:
        if end > fed:
            stream.feed(output[fed:end])
            frames.append(photograph(screen))
            durations_ms.append(0)
        fed = end
        durations_ms[-1] += round(_FRAME_SECONDS * 1000)
    durations_ms[-1] += _LAST_FRAME_EXTRA_MS
    # The palette has the commonest colours exactly, so that flat areas keep their true colour.
    counts = Counter()
    for frame in frames[::8]:
        counts.update({colour: count for count, colour in frame.getcolors(1 << 24)})
    colours = Image.new("P", (1, 1))
    colours.putpalette([part for colour, _count in counts.most_common(255) for part in colour])
    first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=durations_ms, loop=0, optimize=True)


def is_worth_a_picture(text):
    """Return whether the screen shows a move in mid-race: the pace chip has gone, and several horses can move."""
    return "YOUR MOVE" in text and "┊" not in text and text.count("◇") > 3


def save_phone_picture(url):
    """Play a quick game in Chromium as a phone, and save a screenshot of a move."""
    with chromium() as browser:
        phone = Tab(browser.new_context(**DEVICES["phone"] | {"device_scale_factor": 2}), url).sees("Your name")
        phone.page.locator("input:focus").fill("Ann")
        phone.page.keyboard.press("Enter")
        phone.sees("Lobby")
        phone.page.keyboard.press("g")
        while not is_worth_a_picture(phone.text):
            phone.page.keyboard.press("Enter")
            phone.page.wait_for_timeout(200)
        phone.page.wait_for_timeout(1500)
        phone.page.screenshot(path=PICTURES / "phone.png")


async def save_gathering_picture(folder):
    """Save a picture of three friends at a table that is counting down."""
    harness = HostHarness(folder, speed=Speed.NORMAL)
    harness.web = _WEB_ADDRESS
    owner = await AppPlayer.arrive(harness, USUAL_NAMES[0])
    await owner.press("enter", "enter")
    owner.session.send(c.Ready())
    for name in USUAL_NAMES[1:3]:
        await harness.guest(name, c.Gather(), c.Ready())
    await owner.sees("Waiting for more friends")
    photograph(terminal_of(owner)).save(PICTURES / "gathering.png", optimize=True)
    await all_leave()
    await harness.close()


async def save_readme_pictures():
    """Save every picture that the README shows."""
    with tempfile.TemporaryDirectory() as folder:
        harness = await SshHostHarness(Path(folder), {"web": {}}, rng=Random(11)).listen()
        await asyncio.to_thread(save_phone_picture, harness.url)
        await harness.close()
    with tempfile.TemporaryDirectory() as folder:
        await save_gathering_picture(Path(folder))
    for size in {size for _name, size in README_STILLS}:
        async for name, player in screens(size, USUAL_NAMES):
            if stem := README_STILLS.get((name, size)):
                photograph(terminal_of(player)).save(PICTURES / f"{stem}.png", optimize=True)
    with tempfile.TemporaryDirectory() as folder:
        save_animation(*await record_finish(Path(folder)), PICTURES / "race.gif")


async def save_all_screens(arguments):
    """Save a picture of each screen at each size, as the command line's arguments ask."""
    arguments.all.mkdir(parents=True, exist_ok=True)
    for size in arguments.size or SIZES:
        names = LONGEST_NAMES if arguments.crowd else USUAL_NAMES
        async for name, player in screens(size, names, arguments.language, hidden=arguments.crowd):
            if not arguments.only or name.startswith(tuple(arguments.only)):
                photograph(terminal_of(player)).save(arguments.all / f"{name}-{size[0]}x{size[1]}.png")


def parse_size(text):
    """Turn a size such as "80x24" into (80, 24)."""
    return tuple(map(int, text.split("x")))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/pictures", description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER", help="every screen, and not the README's pictures")
    parser.add_argument("--size", action="append", type=parse_size, metavar="WxH")
    parser.add_argument("--only", nargs="+", metavar="SCREEN")
    parser.add_argument("--language", default="en")
    parser.add_argument("--crowd", action="store_true", help="six players with the longest names, and hidden bets")
    arguments = parser.parse_args()
    asyncio.run(save_all_screens(arguments) if arguments.all else save_readme_pictures())
