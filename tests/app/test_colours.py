"""Themes have enough contrast, and each terminal gets only the colours that it can show."""

import re

import pytest

from tests.harness.host import until
from tests.harness.player import AppPlayer, press_enter
from tests.harness.tour import terminal_of
from wc_core.components import HORSES
from wc_tui.client.settings import SETTINGS
from wc_tui.drawing.palette import THEMES, palette, parse_style
from wc_tui.terminal.base_app import palette_for
from wc_tui.text.charset import Charset


async def six_seats(harness, *variants, **options):
    """Start ann's app in a waiting room, press these keys to choose variants, and add five bots."""
    ann = await AppPlayer.arrive(harness, "ann", "friday", **options)
    await ann.press(*variants, *"bbbbb")
    return ann


def is_at_standings(player):
    return player.screen == "Standings"


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=str)
async def test_every_screen_of_a_game_on_a_vt100_is_ascii_with_no_colour(harness, size):
    ann = await six_seats(harness, "r", size=size, environment={"TERM": "vt100"})
    await press_enter([ann], is_at_standings)
    output = ann.terminal.output.decode("ascii")
    assert set(";".join(re.findall(r"\x1b\[([\d;]*)m", output)).split(";")) <= {"", "0", "1", "7"}
    screen = terminal_of(ann)
    assert screen.display == [palette_for(ann.session.settings).to_string(line.cells) for line in ann.app.cells.rows]


async def test_each_guest_at_a_table_gets_only_their_own_colour_depth(serve):
    harness = await serve()
    terminals = {
        "xterm-direct": r"[34]8;2;\d+;\d+;\d+",
        "xterm-256color": r"[34]8;5;\d+",
        "xterm": r"(3|4|9|10)[0-7]",
        "vt100": "7",
    }
    windows = {term: await harness.window(term[-6:], "join friday", term=term) for term in terminals}
    for window in windows.values():
        await window.sees("vt100")
    for window in windows.values():
        window.send("\r")
    for term, window in windows.items():
        await window.sees("Race 1 of 3")
        codes = set(re.findall(r"\x1b\[([\d;]*)m", window.output.decode()))
        assert len(codes) > 3
        assert [code for code in codes if not re.fullmatch(rf"(({terminals[term]}|0|1|22);?)*", code)] == []
    changed = windows["xterm-direct"]
    await changed.send("s3333").sees("none")
    await until(lambda: changed.rows and {cell.fg for cell in changed.screen.buffer[0].values()} == {"default"})


def contrast(first, second):
    """Return the contrast ratio of two (red, green, blue) colours, from 1 to 21."""

    def luminance(colour):
        # This is WCAG's relative luminance, with the 0.05 that its ratio adds to each side.
        linear = [((part / 255 + 0.055) / 1.055) ** 2.4 if part > 10 else part / 3294 for part in colour]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(luminance(first), luminance(second)) / min(luminance(first), luminance(second))


@pytest.mark.parametrize("theme", SETTINGS["theme"][1])
@pytest.mark.parametrize("depth", ["true", "256"])
def test_text_numbers_and_the_white_and_black_horses_have_enough_contrast(theme, depth):
    def contrast_of(style):
        colours = palette(theme, depth, False, Charset())
        return contrast(*(colours.colour(role).get_truecolor() for role in parse_style(style)[:2]))

    assert min(contrast_of(f"cloth{horse} on coat{horse}") for horse in HORSES) > 4.5
    assert min(contrast_of(f"coat{horse} on {ground}") for horse in (1, 5) for ground in ("turf", "mown")) > 3
    for seat in range(1, 7):
        assert contrast_of(f"silk{seat} on infield") > 3
        assert contrast_of(f"goldink on silk{seat}") > 3
        assert contrast_of(f"seat{seat}") > 3
    assert min(contrast_of(ink) for ink in ("ink", "dim", "accent", "good", "bad", "info")) > 4


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("depth", [1, 2], ids=["256", "16"])
def test_no_badge_or_mark_is_lost_on_its_ground_or_mistaken_for_another(theme, depth):
    def shades(*roles):
        return {THEMES[theme][role][depth] for role in roles}

    badges = shades(*(f"badge{n}" for n in HORSES))
    seats = shades(*(f"seat{n}" for n in range(1, 7)))
    assert len(badges) == 7
    assert len(seats) == 6
    assert not (badges | seats) & shades("paper", "panel", "select")
    assert not badges & shades("infield", "turf")
    assert len(shades("turf", "mown")) == 1


@pytest.mark.parametrize("theme", THEMES)
def test_each_true_colour_has_one_pair_of_fallback_shades(theme):
    # Textual's widgets give back colours and not roles, so the colour alone must decide the fallbacks.
    shades = set(THEMES[theme].values())
    assert len({true for true, _, _ in shades}) == len(shades)
