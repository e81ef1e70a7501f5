"""Whole games in each layout, language and palette, and snapshots of the main screens."""

import itertools
import os
import re
from pathlib import Path

import pyte
import pytest

from tests.harness.games import updates
from tests.harness.marks import slow_cases
from tests.harness.player import XTERM, Player, press_enter, skip_to
from tests.harness.venue import until
from wc_core.components import HORSES
from wc_core.events import CameHome, Moved, PaceTaken, RaceEnded, Rolled
from wc_tui.client import commentary
from wc_tui.client.animation import Scene, animate
from wc_tui.client.playback import Playback
from wc_tui.client.settings import OPTIONS, Settings
from wc_tui.client.tutorial import STEPS
from wc_tui.drawing.palette import THEMES, palette, parse_style
from wc_tui.terminal.base_app import palette_for
from wc_tui.text.charset import Charset
from wc_tui.text.i18n import translator

SNAPSHOTS = Path(__file__).parent / "snapshots"
SIZES = [(40, 20), (50, 20), (80, 24), (100, 30), (110, 34), (120, 30), (200, 50)]


async def six_seats(venue, *variants, **options):
    ann = await Player.arrive(venue, "ann", "friday", **options)
    await ann.press(*variants, *"bbbbb")
    return ann


async def draw(player, update):
    """Show an update that was kept from another game."""
    player.table_session.playback.scene = Scene(update, update.view)
    player.session.changed()
    await player.settles()


def over(player):
    return player.screen == "Standings"


@pytest.mark.parametrize(
    "name", [*slow_cases("game-classic"), "game-diverse-field+hidden-bets+crowded-track+betting-slips"]
)
@pytest.mark.parametrize("one_in", [60, *slow_cases(3)])
async def test_a_kept_game_is_drawn_in_each_layout_and_on_the_oval_where_it_fits(venue, name, one_in):
    ann = await Player.arrive(venue, "ann", "friday")
    screens = set()
    for at, size in enumerate(SIZES):
        await ann.resize(*size)
        # Each size gets its own share of the game, and every payout.
        for update in updates(name):
            if update.seq % one_in == at % one_in or update.view.payout:
                await draw(ann, update)
                screens.add(ann.screen)
                if ann.screen == "Race":
                    assert ("FINISH" in ann.text) == (size[0] >= 110)
    assert screens == {"Bets", "Race", "Payout"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("locale", "goal"),
    [
        ("en", "Final standings"),
        ("zh_CN", "最终排名"),
        ("zh_TW", "最終排名"),
    ],
)
async def test_nothing_is_cut_short_at_80_by_24(venue, locale, goal):
    ann, cut = await Player.arrive(venue, "ann", environment=XTERM | {"LANG": locale}, key=None), set()

    def check(player):
        cut.update(line for line in player.text.splitlines() if "…" in line)
        return over(player)

    for key in ["?", "escape", "enter", "s", "escape", "n", "enter", "m", "escape", *"2bbbbb"]:
        await ann.press(key)
        check(ann)
    await press_enter([ann], check)
    assert (goal in ann.text, cut) == (True, set())


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=str)
async def test_every_screen_of_a_game_on_a_vt100_is_ascii_with_no_colour(venue, size):
    ann = await six_seats(venue, "r", size=size, environment={"TERM": "vt100"})
    await press_enter([ann], over)
    output = ann.terminal.output.decode("ascii")
    assert set(";".join(re.findall(r"\x1b\[([\d;]*)m", output)).split(";")) <= {"", "0", "1", "7"}
    pyte.Stream(screen := pyte.Screen(*size)).feed(output)
    assert screen.display == [palette_for(ann.session.settings).spell(line.cells) for line in ann.app.cells.rows]


async def test_guests_of_each_depth_share_a_table_with_no_leaks(serve):
    venue = await serve()
    terminals = {
        "xterm-direct": r"[34]8;2;\d+;\d+;\d+",
        "xterm-256color": r"[34]8;5;\d+",
        "xterm": r"(3|4|9|10)[0-7]",
        "vt100": "7",
    }
    windows = {term: await venue.window(term[-6:], "join friday", term=term) for term in terminals}
    for window in windows.values():
        await window.sees("vt100")
    for window in windows.values():
        window.send("\r")
    for term, window in windows.items():
        await window.sees("Race 1 of 3")
        codes = set(re.findall(r"\x1b\[([\d;]*)m", window.output.decode()))
        assert len(codes) > 3
        assert [code for code in codes if not re.fullmatch(rf"(({terminals[term]}|0|1);?)*", code)] == []
    changed = windows["xterm-direct"]
    await changed.send("s3333").sees("none")
    await until(lambda: changed.rows and {cell.fg for cell in changed.screen.buffer[0].values()} == {"default"})


def contrast(first, second):
    def luminance(colour):
        linear = [((part / 255 + 0.055) / 1.055) ** 2.4 if part > 10 else part / 3294 for part in colour]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(luminance(first), luminance(second)) / min(luminance(first), luminance(second))


@pytest.mark.parametrize("theme", OPTIONS["theme"][1])
@pytest.mark.parametrize("depth", ["true", "256"])
def test_text_numbers_and_the_white_and_black_horses_show(theme, depth):
    def of(style):
        colours = palette(theme, depth, False, Charset())
        return contrast(*(colours.colour(role).get_truecolor() for role in parse_style(style)[:2]))

    assert min(of(f"cloth{horse} on coat{horse}") for horse in HORSES) > 4.5
    assert min(of(f"coat{horse} on {ground}") for horse in (1, 5) for ground in ("turf", "mown")) > 3
    assert (
        min(of(style) for n in range(1, 7) for style in (f"silk{n} on infield", f"goldink on silk{n}", f"seat{n}")) > 3
    )
    assert min(of(ink) for ink in ("ink", "dim", "accent", "good", "bad", "info")) > 4


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("depth", [1, 2], ids=["256", "16"])
def test_no_badge_or_mark_is_lost_on_its_ground_or_mistaken_for_another(theme, depth):
    def shades(*roles):
        return {THEMES[theme][role][depth] for role in roles}

    badges, seats = shades(*(f"badge{n}" for n in HORSES)), shades(*(f"seat{n}" for n in range(1, 7)))
    assert (len(badges), len(seats)) == (7, 6)
    assert not (badges | seats) & shades("paper", "panel", "select")
    assert not badges & shades("infield", "turf")
    assert len(shades("turf", "mown")) == 1


@pytest.mark.parametrize("theme", THEMES)
def test_a_true_colour_says_which_shades_go_with_it(theme):
    """Textual's widgets give back colours, and not roles."""
    shades = set(THEMES[theme].values())
    assert len({true for true, _, _ in shades}) == len(shades)


def beats_of(name, wanted):
    every = updates(name)
    at = max(at for at, update in enumerate(every) if any(map(wanted, update.events)))
    return every[at], list(animate(every[at - 1], every[at]))


def test_a_blocked_horse_runs_up_and_falls_back():
    update, beats = beats_of("blocked-falls-back-three", lambda e: isinstance(e, Moved) and e.aim - e.end == 3)
    move = update.events[0]
    path = [beat.scene.view.positions[move.horse - 1] for beat in beats]
    assert path == [*range(move.start + 1, move.aim), *range(move.aim, move.end - 1, -1)]


def test_the_die_tumbles_and_each_moment_has_its_beat():
    assert len({beat.scene.tumbling for beat in beats_of("game-classic", lambda e: isinstance(e, Rolled))[1]}) == 4
    for kind in (PaceTaken, CameHome):
        assert any(beat.scene.banner for beat in beats_of("game-classic", lambda e, k=kind: isinstance(e, k))[1])
    _, beats = beats_of("game-hidden-bets", lambda e: isinstance(e, RaceEnded))
    assert {beat.scene.turned for beat in beats if beat.scene.view.payout} == set(range(8))
    assert len({beat.scene.counted for beat in beats}) > 5
    assert all(None in {bet.chip for bet in beat.scene.view.bets} for beat in beats if not beat.scene.view.payout)


def test_the_caller_says_what_matters_in_several_ways():
    said = {
        phrase.template
        for name in ("game-classic", "game-betting-slips", "game-hidden-bets", "pace-and-win-in-one-move")
        for every in [updates(name)]
        for before, update in itertools.pairwise(every)
        for beat in animate(before, update)
        for phrase in beat.phrases
        if phrase.text(translator("zh_TW"))
    }
    for lines in (
        commentary._HELD_BACK,
        commentary._LEAD,
        commentary._BURST,
        commentary._OFF_LAST,
        commentary._BLOCKED,
    ):
        assert len(said & set(lines)) > 1
    assert said & set(commentary._RECORD_BURST)


async def test_rolls_and_forced_moves_can_be_automatic_and_a_bell_rings(venue):
    ann = await Player.arrive(venue, "ann", "friday")
    await ann.press("s", "7", "8", "9", "escape", "b")
    asked = []
    while ann.screen != "Payout":
        await ann.press("enter")
        await until(lambda: ann.screen == "Payout" or len(ann.table_session.offered) > 1)
        asked.append(ann.table_session.latest.view.phase)
    assert ("rolling" in asked, asked.count("moving") > 10, ann.terminal.output.count(b"\a") > 10) == (
        False,
        True,
        True,
    )


@pytest.mark.parametrize("size", [(40, 20), (80, 24), (120, 40)], ids=str)
async def test_the_tutorial_teaches_what_really_happens(venue, size):
    ann = await Player.arrive(venue, "ann", size=size)
    await ann.press("enter", "t")
    assert ("richest wins" in ann.text, "1st pays" in ann.text, "helmet" in ann.text) == (True, True, False)
    await ann.press("enter", "enter", "1", "enter", "enter")
    assert ("as the coach says" in ann.text, "Put your" in ann.text, ann.app.page.horse) == (True, True, 4)
    lesson, steps = ann.visit.detour, set()
    await press_enter([ann], lambda p: steps.add(lesson.step) or p.screen == "Lobby")
    assert steps >= set(STEPS[2:])
    said = " ".join(phrase.text(translator("en")) for phrase in lesson.table_session.log)
    for words in (
        "Regret (2)",
        "Sysonby (1)",
        "Busher (3) takes the pace chip",
        "Citation (4) wins",
        "Regret (2) trails",
    ):
        assert words in said
    view = lesson.table_session.latest.view
    assert (view.podium[:2], view.money[0]) == ((4, 3), 950)
    assert ([(prize.rate, prize.pace) for prize in view.payout.prizes[:2]], view.payout.fined[1]) == (
        [(250, 0), (350, 100)],
        200,
    )


@pytest.mark.parametrize(
    ("name", "size", "stop"),
    [
        ("bets", (80, 24), lambda view: view.choices),
        ("lanes", (80, 24), lambda view: view.pace and view.roll),
        ("compact", (40, 20), lambda view: view.pace and view.roll),
        ("oval", (120, 30), lambda view: view.pace and view.roll),
        ("payout", (80, 24), lambda view: view.payout),
        ("standings", (80, 24), lambda view: view.winners),
    ],
)
async def test_snapshot(venue, name, size, stop):
    """To accept a change, run with UPDATE_SNAPSHOTS=1."""
    ann = await Player.arrive(venue, "ann", "friday", size=size)
    await ann.press("f", "m", "o", "escape", "enter")
    await skip_to(ann, stop)
    if name == "standings":
        await ann.press("enter")
    path = SNAPSHOTS / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(ann.text + "\n")
    assert ann.text + "\n" == path.read_text()


@pytest.mark.parametrize("reduced", ["off", "on"])
async def test_reduced_motion_keeps_the_moments_and_drops_the_movement(reduced):
    every, settings = updates("pace-on-exactly-18"), Settings(XTERM)
    settings.chosen["reduced-motion"] = reduced
    playback = Playback(every[-2], settings, lambda phrase: None, lambda: None)
    playback.skip()
    playback.push(every[-1])
    assert (playback.animating, bool(playback.scene.banner)) == (True, reduced == "on")
    playback.stop()


@pytest.mark.parametrize(
    "name", ["fine-capped-at-zero", "game-hidden-bets+crowded-track+betting-slips", "game-betting-slips"]
)
async def test_a_payout_always_shows_its_totals(venue, name):
    ann = await Player.arrive(venue, "ann", "friday")
    payouts = [update for update in updates(name) if update.view.payout]
    for size in [*SIZES, (80, 20), (80, 22), (60, 34)]:
        await ann.resize(*size)
        for update in payouts:
            await draw(ann, update)
            totals = re.findall(r"^ *[●▲■★▼♣] .* \$([\d,]+)$", ann.text, re.MULTILINE)
            assert totals == [f"{cash:,}" for cash in update.view.money]


async def test_the_coach_leaves_the_whole_prompt_showing(venue):
    ann = await Player.arrive(venue, "ann", size=(40, 20))
    await ann.press("enter", "t", "enter", "enter", "enter")
    assert ("Bet 2 on" in ann.text, "confirms." in ann.text, "3/21" in ann.text) == (True, True, True)
