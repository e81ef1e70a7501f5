"""The game's screens are drawn at every size. `test_fit.py` checks that no screen overflows."""

import re

import pytest

from tests.harness.games import updates
from tests.harness.marks import slow_cases
from tests.harness.player import XTERM, AppPlayer, on_my_bet, press_enter
from wc_net.protocol import messages as m
from wc_tui.client.animation import Scene
from wc_tui.drawing import purses
from wc_tui.drawing.players import MARKS
from wc_tui.text.i18n import translator

SIZES = [(40, 20), (50, 20), (80, 24), (100, 30), (110, 34), (120, 30), (200, 50)]
ENGLISH = translator("en")


async def draw(player, update):
    """Show an update from a recorded game on the player's screen."""
    player.table_session.playback.scene = Scene(update, update.view)
    player.session.changed()
    await player.settles()


@pytest.mark.parametrize(
    "name", [*slow_cases("game-classic"), "game-diverse-field+hidden-bets+crowded-track+betting-slips"]
)
@pytest.mark.parametrize("stride", [60, *slow_cases(3)])
async def test_a_recorded_game_is_drawn_in_each_layout_and_on_the_oval_where_it_fits(harness, name, stride):
    ann = await AppPlayer.arrive(harness, "ann", "friday")
    screens = set()
    for index, size in enumerate(SIZES):
        await ann.resize(*size)
        # Each size gets its own share of the game, and every payout.
        for update in updates(name):
            if update.seq % stride == index % stride or update.view.payout:
                await draw(ann, update)
                screens.add(ann.screen)
                if ann.screen == "Race":
                    assert ("FINISH" in ann.text) == (size[0] >= 110)
    assert screens == {"Bets", "Race", "Payout"}


def is_at_standings(player):
    return player.screen == "Standings"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("locale", "goal"),
    [
        ("en", "Final standings"),
        ("zh_CN", "最终排名"),
        ("zh_TW", "最終排名"),
    ],
)
async def test_nothing_is_cut_short_at_80_by_24(harness, locale, goal):
    ann = await AppPlayer.arrive(harness, "ann", environment=XTERM | {"LANG": locale}, key=None)
    cut = set()

    def note_cuts_until_standings(player):
        cut.update(line for line in player.text.splitlines() if "…" in line)
        return is_at_standings(player)

    for key in ["?", "escape", "enter", "s", "escape", "n", "enter", "m", "escape", *"2bbbbb"]:
        await ann.press(key)
        note_cuts_until_standings(ann)
    await press_enter([ann], note_cuts_until_standings)
    assert goal in ann.text
    assert cut == set()


@pytest.mark.parametrize(
    "name", ["fine-capped-at-zero", "game-hidden-bets+crowded-track+betting-slips", "game-betting-slips"]
)
async def test_a_payout_always_shows_its_totals(harness, name):
    ann = await AppPlayer.arrive(harness, "ann", "friday")
    payouts = [update for update in updates(name) if update.view.payout]
    for size in [*SIZES, (80, 20), (80, 22), (60, 34)]:
        await ann.resize(*size)
        for update in payouts:
            await draw(ann, update)
            totals = re.findall(r"^ *[●▲■★▼♣] .* \$([\d,]+)$", ann.text, re.MULTILINE)
            assert totals == [f"{cash:,}" for cash in update.view.money]


@pytest.mark.parametrize("width", range(40, 130, 7))
def test_someone_who_is_away_is_never_shown_under_another_name(width):
    seats = (m.SeatInfo("mo", away=True), *(m.SeatInfo(name) for name in ("Pepper", "Wolfgang", "Al", "Di", "Cy")))
    for rows in (1, 2, 6):
        shown = " ".join(
            map(str, purses.draw_money(ENGLISH, purses.MoneyState(seats, 0, (0,) * 6, (0,) * 6), width, rows))
        )
        assert re.search(r"● mo \(away\)|● \(away\)|●\$?0", shown)
        if rows == 6:
            assert "Wolfgang" in shown


async def test_a_window_that_is_too_small_says_so_and_takes_no_choice(harness):
    ann = await on_my_bet(harness)
    await ann.press("enter")
    seq = harness.table().state.seq
    await ann.resize(40, 12)
    await ann.press("enter", "enter")
    assert "40x20" in ann.text
    assert harness.table().state.seq == seq
    await ann.resize(80, 24)
    assert "It is final" in ann.text
    await ann.resize(3, 2)
    await ann.press("q")
    assert await ann.task == "quit"


@pytest.mark.parametrize("size", [(40, 20), (40, 29), (60, 20), (72, 20), (80, 20), (80, 24)], ids=str)
@pytest.mark.parametrize("name", ["game-classic", "game-hidden-bets", "game-hidden-bets+crowded-track+betting-slips"])
async def test_a_payout_always_shows_its_working_and_the_chips_that_count(harness, name, size):
    ann = await AppPlayer.arrive(harness, "ann", "friday", size=size)
    for update in (update for update in updates(name) if update.view.payout):
        await draw(ann, update)
        payout = update.view.payout
        for prize in (prize for prize in payout.prizes if prize.count):
            pace = r" ?\+ ?\$100 pace" if prize.pace else ""
            assert re.search(rf"{prize.count} (unit|chip)[a-z ]*: \${prize.rate}{pace}", ann.text)
        counted = {payout.last, *(prize.horse for prize in payout.prizes)}
        for bet in (bet for bet in update.view.bets if bet.horse in counted):
            mark = MARKS[bet.seat]
            assert re.search(rf"{mark}{bet.chip}|^ *{mark} .* {bet.chip} ", ann.text, re.MULTILINE)
