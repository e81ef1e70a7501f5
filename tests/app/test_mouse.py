"""A click does what a key would, once the mouse has been turned on."""

import gc

import pytest

from tests.harness.player import AppPlayer, on_my_bet, on_my_move
from wc_net.protocol import commands as c
from wc_tui.terminal.driver import MOUSE_OFF, MOUSE_ON
from wc_tui.widgets.horse_cards import HorseCards
from wc_tui.widgets.track import Track

TOGGLE_MOUSE = ("s", "0", "z")


async def test_the_mouse_is_off_until_it_is_asked_for(harness):
    ann = await AppPlayer.arrive(harness, "ann")
    await ann.press("enter")
    await ann.click("Join by name")
    assert ann.dialogs == []
    assert MOUSE_ON.encode() not in ann.terminal.output
    await ann.press(*TOGGLE_MOUSE)
    await ann.click("Join by name")
    assert ann.dialogs == ["Prompt"]
    assert MOUSE_ON.encode() in ann.terminal.output
    await ann.click("Esc back")
    await ann.click("s settings")
    await ann.click("Mouse")
    assert MOUSE_OFF.encode() in ann.terminal.output


async def test_clicks_alone_go_from_the_lobby_to_a_bet(harness):
    await harness.guest("bo", c.NewTable("friday"), c.Ready())
    ann = await AppPlayer.arrive(harness, "ann")
    await ann.press("enter", *TOGGLE_MOUSE)
    for words in ("friday", "q leave", "Go to the lobby", "New game", "New table", "Enter done", "Hidden bets"):
        await ann.click(words)
    await ann.click("b add bot")
    await ann.click("Enter ready")
    await ann.sees("YOUR BET")
    for words in (ann.table_session.latest.view.field[5].name, "c ←→", "Enter bet", "Enter confirm "):
        await ann.click(words)
    game = harness.table("ann").game
    assert game.variants == ("hidden-bets",)
    assert [(bet.horse, bet.chip) for bet in game.race.bets if bet.seat == 0] == [(6, 1)]


def cell_of_horse(player, horse):
    """Return the (x, y) of a horse's number on the track, which is found by its style."""
    on_oval = player.terminal.size[0] >= 110
    number_style = f"on coat{horse} bold" if on_oval else f"on badge{horse} bold"
    for y in player.app.main_screen.query_one(Track).region.line_range:
        row = player.app.cells.rows[y]
        for x, style in enumerate(row.styles):
            # A number after a diamond or a cross marks where a horse would land, or what blocks it.
            if number_style not in style or row.cells[x - 1] in ("◇", "✕"):
                continue
            if not on_oval or f"coat{horse} on" in row.styles[x + 1]:
                return x, y
    raise AssertionError(f"horse {horse} is not on\n{player.text}")


@pytest.mark.parametrize("size", [(50, 20), (80, 24), (120, 40), (200, 50)], ids=str)
async def test_a_click_on_a_horse_or_its_card_picks_it(harness, size):
    ann = await on_my_move(harness, lambda view: len(view.choices) > 5, size=size)
    await ann.press(*TOGGLE_MOUSE)
    page = ann.app.main_screen
    horses = [choice.horse for choice in ann.table_session.latest.view.choices]
    for horse in horses:
        await ann.press("0")
        await ann.click_at(*cell_of_horse(ann, horse))
        assert page.horse == horse
    if size[0] >= 110:
        await ann.pilot("click", HorseCards, offset=(9, horses[0]))
    else:
        await ann.click(ann.table_session.latest.view.field[horses[0] - 1].name)
    assert page.horse == horses[0]


@pytest.mark.parametrize("size", [(40, 20), (40, 44), (80, 24), (120, 30)], ids=str)
async def test_a_click_on_a_card_picks_the_horse_to_back(harness, size):
    ann = await on_my_bet(harness, size=size)
    await ann.press(*TOGGLE_MOUSE)
    for horse, card in enumerate(ann.table_session.latest.view.field, 1):
        await ann.click(card.name)
        assert ann.app.main_screen.horse == horse


async def test_a_key_works_after_a_clicked_dialog_has_been_freed(harness):
    ann = await AppPlayer.arrive(harness, "ann")
    await ann.press("enter", *TOGGLE_MOUSE, "s")
    await ann.click("Back")
    gc.collect()
    await ann.press("n")
    assert ann.dialogs == ["Prompt"]
