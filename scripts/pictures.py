"""Plays a seeded game on the real host, over SSH, and photographs what the guest's terminal shows."""

import argparse
import asyncio
import tempfile
from pathlib import Path
from random import Random

from photograph import photograph

from tests.harness.ssh import SshVenue
from tests.harness.venue import until

README_PICTURES = {("race", (120, 40)): "oval", ("race", (80, 24)): "lanes", ("review", (80, 24)): "review"}


async def screens(size):
    """Yield each screen's name, and the window while it shows it."""
    with tempfile.TemporaryDirectory() as folder:
        venue = await SshVenue(Path(folder), rng=Random(11)).listen()
        window = await venue.window("Ann", size=size, term="xterm-direct")
        for name, keys, words in [("welcome", "", "Your name"), ("lobby", "\r", "Quick game"), ("", "n", "Name the")]:
            yield name, await window.send(keys).sees(words)
        await window.send("friday\r").sees("Waiting room")
        yield "waiting", await window.send("f").sees("Pepper")
        table, taken = venue.table(), set()
        while "Final standings" not in window.text:
            before = window.output
            window.send("\r")
            await until(lambda before=before: window.output != before)
            await until(lambda: table.game.turn in (0, None) and any(cue in window.text for cue in ("YOUR", "Press")))
            await asyncio.sleep(0.02)
            race = table.game.race
            spread_out = race.roll and race.pace and min(race.positions) > 0 and len(race.movable) > 3
            name = "payout" if race.payout else "race" if spread_out else "bets" if 4 < len(race.bets) < 12 else ""
            if name and name not in taken and len(table.game.races) == 2:
                taken.add(name)
                await asyncio.sleep(1)
                yield name, window
        yield "standings", window
        window.send("e")
        while "Turning points" not in window.text:
            await asyncio.sleep(0.2)
        yield "review", window
        await venue.close()


async def main(everything):
    folder = everything or Path(__file__).parents[1] / "docs/pictures"
    folder.mkdir(parents=True, exist_ok=True)
    for size in [(80, 24), (120, 40), *[(200, 50)] * bool(everything)]:
        async for name, window in screens(size):
            stem = name and f"{name}-{size[0]}x{size[1]}" if everything else README_PICTURES.get((name, size))
            if stem and window.rows:
                photograph(window.screen).save(folder / f"{stem}.png", optimize=True)
                print(folder / f"{stem}.png")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/pictures", description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    asyncio.run(main(parser.parse_args().all))
