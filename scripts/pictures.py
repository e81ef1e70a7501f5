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
from tests.harness.photograph import photograph
from tests.harness.player import Player
from tests.harness.ssh import SshVenue
from tests.harness.tour import FRIENDS, LONGEST, SIZES, terminal_of, tour
from tests.harness.venue import Venue, play, until
from wc_core.bots import steady
from wc_core.state import Phase
from wc_net.clock import Speed
from wc_net.protocol import commands as c

README = Path(__file__).parents[1] / "docs/pictures"
README_STILLS = {("bets", (80, 24)): "bets", ("race", (80, 24)): "lanes", ("payout-2", (80, 24)): "payout"}
_FRAME = 0.05


async def stills(size, names, language="en", hidden=False):
    with tempfile.TemporaryDirectory() as folder:
        venue = Venue(Path(folder), rng=Random(11))
        venue.web = "http://192.168.1.5:2280"
        async for name, player in tour(venue, names, size, language, hidden=hidden):
            yield name, player
        await Player.all_leave()
        await venue.close()


async def film(folder):
    """The run for the line in race 2, as it reaches a watcher over SSH: the bytes so far, at each moment."""
    venue = await SshVenue(folder, rng=Random(5), speed=Speed.NORMAL).listen()
    people = await venue.game(*FRIENDS)
    table = venue.table()

    async def step():
        await until(lambda: all(person.update.seq == table.state.seq for person in people))
        if table.game.turn is None:
            await play(people, lambda: table.game.turn is not None)
            return
        mover = people[table.game.turn]
        choice = None if table.game.phase is Phase.ROLLING else steady.choose(mover.view)
        await mover.do(mover.update.actions[mover.view.choices.index(choice) if choice else 0])

    while len(table.game.races) < 2 or max(table.game.race.positions) < 33 or table.game.race.roll:
        await step()
    window = await (await venue.window("Eve", "watch friday", size=(120, 30))).sees("Running order")
    await people[1].do(c.Say("Good luck!", "good-luck"))
    moments = []

    async def roll_film(seconds):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            moments.append(len(window.output))
            await asyncio.sleep(_FRAME)

    await roll_film(1)
    while not table.game.race.podium:
        await step()
        await roll_film(1.1 if table.game.phase is Phase.ROLLING else 0.7)
    await roll_film(1.5)
    await venue.close()
    return window.output, moments


def save_animation(output, moments, path):
    screen, fed, frames, lengths = pyte.Screen(120, 30), 0, [], []
    stream = pyte.ByteStream(screen)
    for end in moments:
        if end > fed:
            stream.feed(output[fed:end])
            frames.append(photograph(screen))
            lengths.append(0)
        fed, lengths[-1] = end, lengths[-1] + round(_FRAME * 1000)
    lengths[-1] += 1500
    # The commonest colours, exactly, so that flat areas stay true.
    counts = Counter()
    for frame in frames[::8]:
        counts.update({colour: count for count, colour in frame.getcolors(1 << 24)})
    colours = Image.new("P", (1, 1))
    colours.putpalette([part for colour, _count in counts.most_common(255) for part in colour])
    first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=lengths, loop=0, optimize=True)


def on_a_phone(url):
    with chromium() as browser:
        phone = Tab(browser.new_context(**DEVICES["phone"] | {"device_scale_factor": 2}), url).sees("Your name")
        phone.page.locator("input:focus").fill("Ann")
        phone.page.keyboard.press("Enter")
        phone.sees("Lobby")
        while not ("YOUR MOVE" in (shown := phone.text) and "◆18" not in shown and shown.count("◇") > 3):
            phone.page.keyboard.press("Enter")
            phone.page.wait_for_timeout(200)
        phone.page.wait_for_timeout(1500)
        phone.page.screenshot(path=README / "phone.png")


async def for_the_readme():
    with tempfile.TemporaryDirectory() as folder:
        venue = await SshVenue(Path(folder), {"web": {}}, rng=Random(11)).listen()
        await asyncio.to_thread(on_a_phone, venue.url)
        await venue.close()
    for size in {size for _name, size in README_STILLS}:
        async for name, player in stills(size, FRIENDS):
            if stem := README_STILLS.get((name, size)):
                photograph(terminal_of(player)).save(README / f"{stem}.png", optimize=True)
    with tempfile.TemporaryDirectory() as folder:
        save_animation(*await film(Path(folder)), README / "race.gif")


async def everything(arguments):
    arguments.all.mkdir(parents=True, exist_ok=True)
    for size in arguments.size or SIZES:
        names = LONGEST if arguments.crowd else FRIENDS
        async for name, player in stills(size, names, arguments.language, hidden=arguments.crowd):
            if not arguments.only or name.startswith(tuple(arguments.only)):
                photograph(terminal_of(player)).save(arguments.all / f"{name}-{size[0]}x{size[1]}.png")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/pictures", description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER", help="every screen, and not the README's pictures")
    parser.add_argument("--size", action="append", type=lambda size: tuple(map(int, size.split("x"))), metavar="WxH")
    parser.add_argument("--only", nargs="+", metavar="SCREEN")
    parser.add_argument("--language", default="en")
    parser.add_argument("--crowd", action="store_true", help="six players with the longest names, and hidden bets")
    arguments = parser.parse_args()
    asyncio.run(everything(arguments) if arguments.all else for_the_readme())
