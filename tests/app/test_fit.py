"""Every screen fits: with six players, the longest names and each language, at each size."""

import re

import pytest

from tests.harness.host import until_reaches
from tests.harness.marks import slow_cases
from tests.harness.player import AppPlayer, press_enter
from tests.harness.tour import LONGEST_NAMES, SIZES, tour
from wc_core.bots import Level
from wc_net.protocol import commands as c
from wc_tui.drawing.line import text
from wc_tui.text.i18n import LANGUAGES
from wc_tui.widgets.commentary_log import CommentaryLog
from wc_tui.widgets.drawing import Drawing
from wc_tui.widgets.key_bar import working_keys
from wc_tui.widgets.scroll import ScrollArea

# This matches a player's name that ends in an ellipsis. Names are the only text that may be cut short.
CUT_NAME = re.compile("(" + "|".join(re.escape(n[:end]) for n in LONGEST_NAMES for end in range(1, 17)) + "),? ?…")


def rows_in_front(player):
    """Return the screen's rows of text, or only the top dialog's part of them if one is open."""
    if not player.dialogs:
        return player.text.splitlines()
    boxes = [child.region for child in player.app.screen.children]
    return [
        "".join(cell for x, cell in enumerate(row.cells) if any(box.contains(x, y) for box in boxes))
        for y, row in enumerate(player.app.cells.rows)
    ]


def fit_problems(player):
    """Yield a description of each row that is cut short, and of each drawing that is too big for its widget."""
    screen = player.app.screen
    window = player.app.size.region
    drawings = [each for each in screen.query(Drawing) if all(node.display for node in each.ancestors_with_self)]
    commentary_rows = {y for each in player.app.main_screen.query(CommentaryLog) for y in each.region.line_range}
    # An operator's rows list whole tables, and each opens to show the rest.
    for y, line in enumerate(rows_in_front(player)):
        if "…" in CUT_NAME.sub("", line) and y not in commentary_rows and "Operator's screen" not in player.text:
            yield f"cut short: {line}"
    for each in drawings:
        if isinstance(each, CommentaryLog) or isinstance(each.parent, ScrollArea) or not each._picture:
            continue
        lines = each._picture(each.drawn_size)
        room = each.region.intersection(each.parent.region).intersection(window)
        if len(lines) > room.height or any(len(text(str(line).rstrip())) > room.width for line in lines):
            yield f"{each} needs {max(map(len, lines))}x{len(lines)}, and has {room.width}x{room.height}"


def assert_key_bar_is_true(player):
    """Assert that the key bar is up to date, and that Textual gives each of its keys to the action that it names."""
    screen = player.app.screen
    if screen is player.app.main_screen:
        offered = list(screen.offered_keys())
        assert {key.label for key in screen.key_bar.keys} == {key.label for key in offered}
        assert working_keys(screen, screen.key_bar.keys) == list(screen.key_bar.keys)


@pytest.mark.parametrize(
    ("language", "sizes"),
    [
        pytest.param("en", [(40, 20), (80, 24)], id="en-smallest-and-usual"),
        *(pytest.param(language, SIZES, id=language, marks=pytest.mark.slow) for language in LANGUAGES),
    ],
)
async def test_every_screen_fits(harness, language, sizes):
    found = {}
    seen = set()
    harness.web = None if language == "zh_CN" else "http://192.168.100.105:2280"
    async for name, player in tour(harness, LONGEST_NAMES, sizes[0], language, hidden=language != "zh_TW"):
        seen.add(name)
        assert_key_bar_is_true(player)
        # Each screen starts at the size at which the last one ended.
        for size in sorted(sizes, key=lambda size: size != player.terminal.size):
            await player.resize(*size)
            if problems := list(fit_problems(player)):
                found[name, size] = problems
            if size[0] >= 80 and name.removeprefix("tv-") in ("payout-1", "standings", "waiting"):
                assert LONGEST_NAMES[0] in player.text, player.text
    assert not found, "\n".join(f"{name} at {size}: {problems}" for (name, size), problems in found.items())
    assert seen >= {
        "bets",
        "race",
        "moment",
        "payout-3",
        "tv-standings",
        "tutorial-20",
        "history",
        "hall-break",
        "tv-ceremony",
    }


@pytest.mark.parametrize("size", [SIZES[0], *slow_cases(*SIZES[1:3])], ids=str)
async def test_every_hint_of_a_race_is_whole_and_leaves_the_rest_whole(harness, size):
    me = await AppPlayer.arrive(harness, LONGEST_NAMES[0], "friday", size=size)
    for command in (c.Configure(sprint=True, odds=True), *[c.AddBot(Level.STEADY)] * 3):
        me.session.send(command)
    hints = set()
    while True:
        await press_enter([me], lambda _: me.screen == "Payout" or getattr(me.app.main_screen, "is_choosing", False))
        if me.screen == "Payout":
            break
        if me.table_session.latest.rating_may_rise:
            await me.press("h")
        await me.press("h")
        await until_reaches(lambda: me.table_session.hint is not None, True)
        await me.settles()
        hint = str(me.app.main_screen.hint_line())
        assert "".join(hint.split()) in "".join(me.text.split()), me.text
        assert list(fit_problems(me)) == [], me.text
        hints.add(hint)
        must_confirm = me.screen == "Bets"
        await me.press("enter")
        if must_confirm:
            await me.press("enter")
    assert len(hints) > 5
