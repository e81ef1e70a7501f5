"""On a touch screen, every target is large enough for a finger, there is a way back, and nothing names a key."""

import re
from collections import defaultdict

import pytest

from tests.app.test_fit import fit_problems, rows_in_front
from tests.harness.host import until
from tests.harness.player import AppPlayer, on_my_bet, on_my_move, skip_to_standings
from tests.harness.reviews import store_fake_review
from tests.harness.tour import LONGEST_NAMES, tour
from wc_net.protocol import commands as c
from wc_tui.client.replay import Replay
from wc_tui.drawing.line import paragraph
from wc_tui.text.i18n import load_translations
from wc_tui.text.touch import ON_A_TOUCH_SCREEN
from wc_tui.web import addresses, controls
from wc_tui.widgets.choices import Choices

# These are the app's sizes on a phone that is upright, small or has larger text, and sideways.
UPRIGHT = (40, 29)
SMALL = (40, 20)
SIDEWAYS = (68, 20)
# A cell is at least 8 pixels wide and 18 high, so these make 36 pixels each way.
LEAST_COLUMNS = 5
LEAST_ROWS = 2
NAMES_A_KEY = re.compile(r"\b(Enter|Esc|Tab|[Pp]ress|[b-z] (adds|agrees|deals))\b|\bwith [a-z]\.|(?<!\S)[b-z]: |↑↓")
WAYS_BACK = {"escape", "z"}
WAYS_TO_LEAVE = {"q", "ctrl+c"}


def visible_widgets(player):
    """Return the top screen's widgets that are on show."""
    return [each for each in player.app.screen.query("*") if all(node.display for node in each.ancestors_with_self)]


def small_targets(player):
    """Yield a description of each thing on the top screen that can be tapped, and is too small for a finger."""
    for widget in visible_widgets(player):
        if isinstance(widget, Choices):
            heights = [option.prompt.get_height({}, widget.size.width) for option in widget.options]
            yield from (f"a row of {widget} is {height} high" for height in heights if height < LEAST_ROWS)
        elif hasattr(widget, "target_at"):
            cells = defaultdict(list)
            for y in range(widget.size.height):
                # Finding a moment draws the whole report, and a moment fills its rows.
                for x in range(LEAST_COLUMNS if player.screen == "Review" else widget.size.width):
                    cells[widget.target_at(x, y)].append((x, y))
            cells.pop(None, None)
            for target, covered in cells.items():
                columns, rows = map(set, zip(*covered, strict=True))
                if len(columns) < LEAST_COLUMNS or len(rows) < LEAST_ROWS:
                    yield f"{target} in {widget} is {len(columns)}x{len(rows)}"


def button_problems(player):
    """Yield a description of whatever is wrong with the buttons that a page would show."""
    buttons = controls.buttons(player.app.screen)
    in_front = [button for button in buttons if button.place == "main"]
    in_front += [button for button in buttons if button.place == "row"][:3]
    if player.dialogs or player.state.local_place:
        labels = {player.state.translator(label) for label in ("back", "report")}
        if not any(button.key in WAYS_BACK or button.label.lower() in labels for button in in_front):
            yield f"no way back among {in_front}"
    elif not any(button.key in WAYS_TO_LEAVE for button in buttons):
        yield f"no way to leave among {buttons}"
    if player.dialogs and not any(button.place == "main" for button in buttons):
        yield "the large button of a dialog says that it is waiting"


def named_keys(player):
    """Yield each row that names a key. The last row is the key bar, which a page never shows."""
    return (f"names a key: {row}" for row in rows_in_front(player)[:-1] if NAMES_A_KEY.search(row))


@pytest.mark.parametrize("language", ["en", pytest.param("zh_CN", marks=pytest.mark.slow)])
async def test_every_screen_and_dialog_suits_a_phone_upright_and_sideways(harness, language):
    found = {}
    seen = set()
    harness.web = "http://192.168.100.105:2280"
    async for name, player in tour(harness, LONGEST_NAMES, UPRIGHT, language, hidden=True, touch=True):
        if name.startswith("tv-"):
            continue
        seen.add(name)
        for size in sorted((UPRIGHT, SMALL, SIDEWAYS), key=lambda size: size != player.terminal.size):
            await player.resize(*size)
            checks = (fit_problems, small_targets, button_problems, named_keys)
            if problems := [problem for check in checks for problem in check(player)]:
                found[name, size] = problems
    assert not found, "\n".join(f"{name} at {size}: {problems}" for (name, size), problems in found.items())
    assert seen >= {"welcome", "lobby", "bets", "race", "review-done", "replay", "profile", "hall-break", "tutorial-20"}


def test_each_message_that_is_reworded_for_a_touch_screen_still_exists():
    assert set(ON_A_TOUCH_SCREEN) - set(load_translations("zh_CN")) == set()


def button(player, label):
    """Return the page's button that has this label."""
    return next(each for each in controls.buttons(player.app.screen) if each.label == label)


def main_label(player):
    """Return what the large button says, or None if it is disabled."""
    return next((each.label for each in controls.buttons(player.app.screen) if each.place == "main"), None)


async def swipe(player, x, y, rows):
    """Scroll down by this many notches from a cell, or up if it is negative."""
    await player.type(f"\x1b[<{65 if rows > 0 else 64};{x + 1};{y + 1}M" * abs(rows))


async def test_a_switch_shows_its_state(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday", touch=True)
    assert button(ann, "bots' level").value == "steady"
    assert button(ann, "sprint").value == "off"
    await ann.press("d", "r")
    await ann.sees("[✓] Sprint")
    assert button(ann, "bots' level").value == "expert"
    assert button(ann, "sprint").value == "on"


async def test_a_tap_on_the_rules_opens_a_menu_that_stays_open_while_they_change(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday", touch=True, size=UPRIGHT)
    await ann.click("[ ] Sprint")
    await ann.click("Hidden bets (")
    await ann.click("Hidden bets (")
    await ann.click("Sprint (")
    assert ann.dialogs == ["MenuDialog"]
    assert ann.table_session.latest.table.variants == ()
    assert ann.table_session.latest.table.sprint


async def test_a_tap_outside_a_dialog_closes_it_and_one_on_its_text_does_not(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday", touch=True, size=UPRIGHT)
    await ann.press("p")
    assert main_label(ann) == "Back"
    await ann.click("$")
    assert ann.dialogs == ["Reader"]
    await ann.click_at(3, 0)
    assert ann.dialogs == []


async def test_help_opens_on_the_rules(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday", touch=True, size=SMALL)
    await ann.press("question_mark")
    assert "Keys" not in ann.text
    assert "three races" in " ".join(ann.text.split())


async def test_erasing_is_kept_in_the_menu_and_back_comes_first(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday", touch=True, size=SMALL)
    await ann.press("s", "p")
    assert button(ann, "erase me").place == "menu"
    assert controls.buttons(ann.app.screen)[0].key == "escape"


async def test_a_swipe_from_a_menus_notes_scrolls_its_items_and_a_tap_leaves_them_where_they_are(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday", touch=True, size=SMALL)
    await ann.press("m")
    items = ann.app.screen.query_one(Choices)
    await swipe(ann, 5, 2, 2)
    assert items.scroll_y == 4
    await ann.click_at(5, items.region.y + 2)
    assert items.scroll_y == 4


async def test_the_lobby_follows_a_swipe_and_asks_which_table_to_watch(harness):
    for number in range(6):
        await harness.guest(f"guest{number}", c.Join(f"table{number}"))
    ann = await AppPlayer.arrive(harness, "ann", touch=True, size=SMALL)
    await ann.type("ann\r")
    await ann.sees("Play with the others")
    assert "Tutorial" not in ann.text
    await swipe(ann, 5, 5, 20)
    assert "Tutorial" in ann.text
    await ann.press("w")
    await ann.click_at(5, ann.app.screen.query_one(Choices).region.y + 1)
    assert ann.screen == "WaitingRoom"
    assert ann.table_session.latest.mine == ()


async def test_a_horse_that_has_no_room_is_reached_by_a_swipe(harness):
    ann = await on_my_bet(harness, touch=True, size=SMALL)
    await ann.press("1")
    assert " 7 " not in [line[1:4] for line in ann.text.splitlines()]
    assert button(ann, "horse")
    await swipe(ann, 5, 5, 1)
    assert " 7 " in [line[1:4] for line in ann.text.splitlines()]


@pytest.mark.parametrize("size", [UPRIGHT, SMALL, SIDEWAYS], ids=str)
async def test_a_tap_picks_a_chip(harness, size):
    ann = await on_my_bet(harness, touch=True, size=size)
    await ann.click("(1)")
    assert main_label(ann).startswith("Bet 1 on")


async def test_chat_that_has_no_room_sideways_is_shown_whole(harness):
    ann = await on_my_move(harness, touch=True, size=SIDEWAYS)
    await harness.guest("bo", c.Join("friday", watch=True), c.Say("a long line " * 8 + "and its end"))
    await ann.sees("and its end")
    assert "<bo> a long line" in ann.text


async def test_the_standings_scroll_both_ways_from_the_first_notch(harness):
    await harness.guest("boss", c.NewTournament("cup"), *[c.AddBot()] * 40)
    ann = await AppPlayer.arrive(harness, "ann", touch=True, size=SMALL)
    await ann.type("ann\r")
    await ann.click("cup")
    await swipe(ann, 5, 5, 50)
    await ann.sees("-40/40")
    await swipe(ann, 5, 5, -1)
    await ann.sees("-39/40")


async def test_a_tap_opens_a_reviews_moment_and_its_address_leads_back_to_the_review(harness):
    ann = await on_my_bet(harness, "r", touch=True, size=UPRIGHT)
    await skip_to_standings(ann)
    assert main_label(ann) == "Rematch"
    game = ann.table_session.latest.table.game
    store_fake_review(harness, game)
    await ann.press("e")
    await ann.sees("Turning points")
    await ann.click("▸ ")
    assert isinstance(ann.state.place, Replay)
    path = addresses.path_of(ann.state)
    await ann.press("z", "z")
    addresses.open_local_place(ann.app.frontend, path)
    await ann.sees("Turning points")
    assert ann.state.review.game_id == game


async def test_the_large_button_waits_while_a_rival_reads_the_payout(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday", touch=True)
    bo = await harness.guest("bo", c.Join("friday"), c.Ready())
    await ann.press("enter")
    await until(lambda: bo.view)
    while ann.screen != "Payout":
        await (bo.do(bo.update.actions[0]) if bo.update.actions and not bo.view.payout else ann.press("enter"))
        await ann.settles()
    assert main_label(ann) == "Next race"
    await ann.press("enter")
    await ann.sees("Waiting for bo")
    assert main_label(ann) is None


def test_a_long_link_is_wrapped_between_its_parts():
    lines = paragraph("http://192.168.100.105:2280/tournament/midwinter-cup", 36)
    assert list(map(str, lines)) == ["http://192.168.100.105:2280", "/tournament/midwinter-cup"]


def test_the_pattern_finds_a_key_in_each_message_before_it_is_reworded_and_in_none_after():
    assert [message for message in ON_A_TOUCH_SCREEN if not NAMES_A_KEY.search(message)] == ["odds or pays"]
    assert list(filter(NAMES_A_KEY.search, ON_A_TOUCH_SCREEN.values())) == []
