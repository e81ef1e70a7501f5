"""The main screens match their snapshots. To accept a change, run with UPDATE_SNAPSHOTS=1."""

import os
from pathlib import Path

import pytest

from tests.harness.player import AppPlayer, skip_to

SNAPSHOTS = Path(__file__).parent / "snapshots"


@pytest.mark.parametrize(
    ("name", "size", "stop"),
    [
        ("bets", (80, 24), lambda view: view.choices),
        ("lanes", (80, 24), lambda view: view.pace and view.roll),
        ("compact", (40, 20), lambda view: view.pace and view.roll),
        ("phone", (40, 29), lambda view: view.pace and view.roll),
        ("oval", (120, 30), lambda view: view.pace and view.roll),
        ("payout", (80, 24), lambda view: view.payout),
        ("standings", (80, 24), lambda view: view.winners),
    ],
)
async def test_a_main_screen_matches_its_snapshot(harness, name, size, stop):
    ann = await AppPlayer.arrive(harness, "ann", "friday", size=size)
    await ann.press("f", "m", "o", "escape", "enter")
    await skip_to(ann, stop)
    if name == "standings":
        await ann.press("enter")
    path = SNAPSHOTS / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(ann.text + "\n")
    assert ann.text + "\n" == path.read_text()
