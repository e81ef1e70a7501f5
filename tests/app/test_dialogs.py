"""Dialogs in general, the help, and the key bar."""

import pytest
from textual.screen import ModalScreen

from tests.harness.player import AppPlayer, on_my_bet, skip_to
from wc_tui.actions.prompts import MenuItem, TextQuestion, fixed_menu
from wc_tui.widgets.key_bar import KeyBar


@pytest.mark.parametrize(("keys", "expected"), [(["down", "enter"], [2]), (["a"], [1]), (["f", "escape"], [])])
async def test_a_menu_is_modal_and_runs_the_item_that_is_chosen(harness, keys, expected):
    ann = await AppPlayer.arrive(harness, "ann", "friday")
    chosen = []
    items = [MenuItem("a", "one", lambda: chosen.append(1)), MenuItem("b", "two", lambda: chosen.append(2))]
    with ann.app._context():
        ann.app.main_screen.frontend.open_menu(fixed_menu("", items))
    await ann.settles()
    assert isinstance(ann.app.screen, ModalScreen)
    await ann.pilot("press", *keys)
    assert chosen == expected
    assert ann.dialogs == []
    assert len(harness.table().state.seats) == 1


@pytest.mark.parametrize(("keys", "expected"), [([*"bq", "enter"], ["bq"]), (["x", "escape"], [])])
async def test_a_prompt_is_modal_and_returns_what_was_typed(harness, keys, expected):
    ann = await AppPlayer.arrive(harness, "ann", "friday")
    typed = []
    with ann.app._context():
        ann.app.main_screen.frontend.ask_text(TextQuestion("", "", 9, "old"), typed.append)
    await ann.pilot("press", *keys)
    assert typed == expected
    assert ann.dialogs == []
    assert len(harness.table().state.seats) == 1


async def test_dialogs_pile_up_only_so_far_and_leaving_is_always_possible(harness):
    ann = await AppPlayer.arrive(harness, "ann")
    await ann.press("enter", *"s?s?ss", "ctrl+c")
    assert ann.dialogs == ["SettingsMenu", "Help"] * 2 + ["LeaveMenu"]


async def test_help_is_on_every_screen(harness):
    ann = await AppPlayer.arrive(harness, "ann")
    checked_screens = set()
    while "Standings" not in checked_screens:
        if ann.screen not in checked_screens:
            checked_screens.add(ann.screen)
            await ann.press("?")
            assert "$500  $350  $250  $200  $150" in ann.text
            await ann.press("escape")
        if ann.screen == "Race":
            await skip_to(ann)
        else:
            await ann.press("enter")
    assert len(checked_screens) == 7


async def test_the_help_scrolls_and_enter_pages_to_its_end(harness):
    ann = await AppPlayer.arrive(harness, "ann")
    await ann.pilot("press", "enter", "f1")
    await ann.pilot("press", "j", "j", "down", "k")
    assert ann.app.focused.scroll_y == 2
    assert "Keys" not in ann.text
    while "unofficial" not in ann.text:
        await ann.press("enter")
    await ann.press("enter")
    assert ann.dialogs == []


def key_bar_labels(player):
    """Return the labels of the keys that the key bar offers."""
    return [key.label for key in player.app.screen.query_one(KeyBar).keys]


async def test_the_key_bar_and_the_help_are_the_bindings_that_work_now(harness):
    ann = await on_my_bet(harness, "2", size=(200, 50))
    assert key_bar_labels(ann)[:5] == ["bet", "horse", "chip", "hint", "cover chips"]
    await ann.pilot("press", "enter", "v")
    shown = key_bar_labels(ann)
    assert shown[:6] == ["confirm", "back", "horse", "chip", "hint", "uncover chips"]
    assert all(label in ann.text.splitlines()[-1] for label in shown[:6])
    await ann.pilot("press", "f1")
    assert all(label in ann.text.partition("Keys")[2].partition("Payout table")[0] for label in shown)
    await ann.pilot("press", "question_mark", "t")
    assert ann.text.splitlines()[-1] == " Enter send  Esc back  F1 help  ^C leave"
