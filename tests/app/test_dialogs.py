"""Dialogs in general, the help, and the key bar."""

from textual.screen import ModalScreen

from tests.harness.player import Player, at_table, skip_to
from wc_tui.dialogs.dialog import open_dialog
from wc_tui.dialogs.leave import LeaveMenu, Way
from wc_tui.dialogs.menu import Item, Menu
from wc_tui.dialogs.prompt import Prompt
from wc_tui.widgets.key_bar import KeyBar


async def test_dialogs_are_modal_and_return_their_results(venue):
    ann = await Player.arrive(venue, "ann", "friday")
    results = []
    settings = ann.session.settings
    items = [Item("a", "one", 1), Item("b", "two", 2)]
    for make, keys in [
        (lambda: Menu(settings, "", items), ["down", "enter"]),
        (lambda: Menu(settings, "", items), ["a"]),
        (lambda: Menu(settings, "", items), ["f", "escape"]),
        (lambda: Prompt(settings, "", "", 9, "old"), [*"bq", "enter"]),
        (lambda: Prompt(settings, "", "", 9, "old"), ["x", "escape"]),
        (lambda: LeaveMenu(ann.session), ["l"]),
    ]:
        with ann.app._context():
            open_dialog(ann.app, make(), results.append)
        await ann.settles()
        assert isinstance(ann.app.screen, ModalScreen)
        await ann.pilot("press", *keys)
    assert results == [2, 1, "bq", Way.LOBBY]
    assert ann.dialogs == []
    assert len(venue.table().state.seats) == 1


async def test_dialogs_pile_up_only_so_far_and_leaving_is_always_possible(venue):
    ann = await Player.arrive(venue, "ann")
    await ann.press("enter", *"s?s?ss", "ctrl+c")
    assert ann.dialogs == ["SettingsMenu", "Help"] * 2 + ["LeaveMenu"]


async def test_help_is_on_every_screen(venue):
    ann = await Player.arrive(venue, "ann")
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
    assert len(checked_screens) == 6


async def test_the_help_scrolls_and_enter_pages_to_its_end(venue):
    ann = await Player.arrive(venue, "ann")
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


async def test_the_key_bar_and_the_help_are_the_bindings_that_work_now(venue):
    ann = await at_table(venue, "2", size=(200, 50))
    assert key_bar_labels(ann)[:5] == ["bet", "horse", "chip", "hint", "cover chips"]
    await ann.pilot("press", "enter", "v")
    shown = key_bar_labels(ann)
    assert shown[:6] == ["confirm", "back", "horse", "chip", "hint", "uncover chips"]
    assert all(label in ann.text.splitlines()[-1] for label in shown)
    await ann.pilot("press", "f1")
    assert all(label in ann.text.partition("Keys")[2].partition("Payout table")[0] for label in shown)
    await ann.pilot("press", "question_mark", "t")
    assert ann.text.splitlines()[-1] == " Enter send  Esc back  F1 help  ^C leave"
