"""Each screen and dialog under Textual's Pilot, and what a click does."""

import pytest
from textual.screen import ModalScreen

from tests.harness.player import Player, at_table, on_my_move, skip_to
from tests.harness.reviews import keep_review
from tests.harness.venue import until
from wc_net.protocol import commands as c
from wc_tui.dialogs.dialog import open_dialog
from wc_tui.dialogs.leave import LeaveMenu, Way
from wc_tui.dialogs.menu import Item, Menu
from wc_tui.dialogs.prompt import Prompt
from wc_tui.terminal.driver import MOUSE_OFF, MOUSE_ON
from wc_tui.widgets.horse_cards import HorseCards
from wc_tui.widgets.key_bar import KeyBar
from wc_tui.widgets.track import Track

MOUSE = ("s", "0", "z")


def labels(player):
    return [key.label for key in player.app.screen.query_one(KeyBar).keys]


async def test_from_the_welcome_to_a_bet(venue):
    ann = await Player.arrive(venue, "ubuntu")
    await ann.pilot("press", *"Ann", "enter")
    assert (ann.screen, ann.session.me.name) == ("Lobby", "Ann")
    await ann.pilot("press", "down", "down", "enter", "enter")
    assert (ann.screen, venue.table("ann").state.title) == ("WaitingRoom", "Ann")
    await ann.pilot("press", "b", "enter")
    await ann.sees("YOUR BET")
    await ann.pilot("press", "5", "right", "enter", "y")
    assert [(bet.horse, bet.chip) for bet in venue.table("ann").game.race.bets if bet.seat == 0] == [(5, 1)]


async def test_from_a_move_to_the_standings_and_the_review(venue):
    ann = await on_my_move(venue)
    first = ann.app.page.horse
    await ann.pilot("press", "right", "right", "up")
    horse, turns = ann.app.page.horse, len(venue.table().game.race.turns)
    await ann.pilot("press", "enter")
    assert first != horse == venue.table().game.race.turns[turns].horse
    await skip_to(ann)
    keep_review(venue, ann.table_session.latest.table.game)
    for key, screen in [("enter", "Standings"), ("e", "Review"), ("enter", "ReviewBets"), ("end", "ReviewPayout")]:
        await ann.pilot("press", key)
        assert ann.screen == screen
    await ann.pilot("press", "z", "z", "r")
    assert ann.screen == "Bets"


async def test_the_lobbys_cursor_runs_through_its_lists_and_keeps_to_its_table(venue):
    bo, cy = await venue.guest("bo", c.NewTable("one")), await venue.guest("cy", c.NewTable("two"))
    ann = await Player.arrive(venue, "ann")
    await ann.press("enter")

    def marked():
        (row,) = (line.partition("▸")[2] for line in ann.text.splitlines() if "▸" in line)
        return row.split()[1]

    rows = []
    for _ in range(10):
        await ann.press("down")
        rows.append(marked())
    assert rows[:7] + rows[9:] == ["Change", "New", "New", "New", "Join", "Tutorial:", "Your", "Quick"]
    await ann.pilot("press", "up")
    last = marked()
    owner, other = (bo, cy) if last == "one" else (cy, bo)
    for leaver, row in ((other, last), (owner, "Quick")):
        tables = len(ann.session.lobby.tables)
        await leaver.do(c.Browse())
        venue.clock.advance(1)
        await until(lambda tables=tables: len(ann.session.lobby.tables) < tables)
        await ann.settles()
        assert marked() == row


async def test_dialogs_are_modal_and_return_their_results(venue):
    ann, results = await Player.arrive(venue, "ann", "friday"), []
    settings, items = ann.session.settings, [Item("a", "one", 1), Item("b", "two", 2)]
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
    assert (results, ann.dialogs, len(venue.table().state.seats)) == ([2, 1, "bq", Way.LOBBY], [], 1)


async def test_the_key_bar_and_the_help_are_the_bindings_that_work_now(venue):
    ann = await at_table(venue, "2", size=(200, 50))
    assert labels(ann)[:5] == ["bet", "horse", "chip", "hint", "cover chips"]
    await ann.pilot("press", "enter", "v")
    shown = labels(ann)
    assert shown[:6] == ["confirm", "back", "horse", "chip", "hint", "uncover chips"]
    assert all(label in ann.text.splitlines()[-1] for label in shown)
    await ann.pilot("press", "f1")
    assert all(label in ann.text.partition("Keys")[2].partition("Payout table")[0] for label in shown)
    await ann.pilot("press", "question_mark", "t")
    assert ann.text.splitlines()[-1] == " Enter send  Esc back  F1 help  ^C leave"


async def test_a_reader_scrolls_and_enter_pages_to_its_end(venue):
    ann = await Player.arrive(venue, "ann")
    await ann.pilot("press", "enter", "f1")
    await ann.pilot("press", "j", "j", "down", "k")
    assert (ann.app.focused.scroll_y, "Keys" in ann.text) == (2, False)
    while "unofficial" not in ann.text:
        await ann.press("enter")
    await ann.press("enter")
    assert ann.dialogs == []


async def test_settings_take_effect_under_their_menu_and_a_name_can_be_changed(venue):
    ann = await Player.arrive(venue, "ann")
    await ann.pilot("press", "enter", "s", "down", "right")
    assert (ann.app.theme, ann.app.page.styles.background.hex) == ("light", "#EBE5D3")
    assert {style for line in ann.app.cells.rows for style in line.styles if "#" in style} == set()
    await ann.pilot("press", "n", *"Bo", "enter")
    again = await Player.arrive(venue, "ann")
    assert (again.session.me.name, again.app.theme) == ("Bo", "light")


async def test_giving_up_a_seat_is_asked_twice(venue):
    ann = await at_table(venue)
    await ann.pilot("press", "q", "g", "enter")
    assert (ann.screen, ann.dialogs) == ("Bets", [])
    await ann.pilot("press", "ctrl+c", "g", "y")
    assert (ann.screen, [table.mine for table in ann.session.lobby.tables if table.mine]) == ("Lobby", [])


async def test_the_owners_keys_tell_anyone_else_why_not(venue):
    await venue.guest("bo", c.Join("friday"))
    ann = await Player.arrive(venue, "ann", "friday")
    await ann.pilot("press", "b")
    assert ("add bot" in labels(ann), "Only the table's owner" in ann.text) == (False, True)


async def test_the_mouse_is_off_until_it_is_asked_for(venue):
    ann = await Player.arrive(venue, "ann")
    await ann.press("enter")
    await ann.click("New table")
    assert (ann.dialogs, MOUSE_ON.encode() in ann.terminal.output) == ([], False)
    await ann.press(*MOUSE)
    await ann.click("New table")
    assert (ann.dialogs, MOUSE_ON.encode() in ann.terminal.output) == (["Prompt"], True)
    await ann.click("Esc back")
    await ann.click("s settings")
    await ann.click("Mouse")
    assert MOUSE_OFF.encode() in ann.terminal.output


async def test_clicks_alone_go_from_the_lobby_to_a_bet(venue):
    await venue.guest("bo", c.NewTable("friday"), c.Ready())
    ann = await Player.arrive(venue, "ann")
    await ann.press("enter", *MOUSE)
    for words in ("friday", "q leave", "Go to the lobby", "New table", "Enter done", "Hidden bets", "b add bot"):
        await ann.click(words)
    await ann.click("Enter ready")
    await ann.sees("YOUR BET")
    for words in (ann.table_session.latest.view.field[5].name, "c ←→", "Enter bet", "Enter confirm "):
        await ann.click(words)
    game = venue.table("ann").game
    assert (game.variants, [(bet.horse, bet.chip) for bet in game.race.bets if bet.seat == 0]) == (
        ("hidden-bets",),
        [(6, 1)],
    )


@pytest.mark.parametrize("size", [(50, 20), (80, 24), (120, 40), (200, 50)], ids=str)
async def test_a_click_on_a_horse_or_its_card_picks_it(venue, size):
    ann = await on_my_move(venue, lambda view: len(view.choices) > 5, size=size)
    await ann.press(*MOUSE)
    page, horses = ann.app.page, [choice.horse for choice in ann.table_session.latest.view.choices]
    track = page.query_one(Track).region
    for horse in horses:
        await ann.press("0")
        y, x = next(
            (y, x)
            for y in track.line_range
            for x, style in enumerate(ann.app.cells.rows[y].styles)
            if f"on {'badge' if size[0] < 110 else 'coat'}{horse} bold" in style
            and ann.app.cells.rows[y].cells[x - 1] != "◇"
            if size[0] < 110 or f"coat{horse} on" in ann.app.cells.rows[y].styles[x + 1]
        )
        await ann.click_at(x, y)
        assert page.horse == horse
    await ann.pilot("click", HorseCards, offset=(9, horses[0]))
    assert page.horse == horses[0]


async def test_a_key_works_after_a_clicked_dialog_has_been_freed(venue):
    ann = await Player.arrive(venue, "ann")
    await ann.press("enter", *MOUSE, "s")
    await ann.click("Back")
    await until(lambda: ann.app._sweeping is None)
    await ann.press("n")
    assert ann.dialogs == ["Prompt"]


async def test_dialogs_pile_up_only_so_far_and_leaving_is_always_possible(venue):
    ann = await Player.arrive(venue, "ann")
    await ann.press("enter", *"s?s?ss", "ctrl+c")
    assert ann.dialogs == ["SettingsMenu", "Help"] * 2 + ["LeaveMenu"]


@pytest.mark.parametrize("size", [(40, 20), (40, 44), (80, 24), (120, 30)], ids=str)
async def test_a_click_on_a_card_picks_the_horse_to_back(venue, size):
    ann = await at_table(venue, size=size)
    await ann.press(*MOUSE)
    for horse, card in enumerate(ann.table_session.latest.view.field, 1):
        await ann.click(card.name)
        assert ann.app.page.horse == horse
