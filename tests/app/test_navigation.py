"""Getting from screen to screen, from the welcome to the final standings, and leaving."""

import pytest

from tests.harness.host import ManualClock, play, until
from tests.harness.player import AppPlayer, on_my_bet, on_my_move, press_enter, skip_to
from tests.harness.reviews import store_fake_review
from wc_net.protocol import commands as c


async def test_enter_alone_goes_from_welcome_to_final_standings_and_stays(harness):
    ann = await AppPlayer.arrive(harness, "ann", clock=ManualClock())
    assert "Your name: ann" in ann.text
    seen = []

    def note_screen_until_standings(player):
        seen.append(player.screen)
        return "Final standings" in player.text

    await press_enter([ann], note_screen_until_standings)
    assert list(dict.fromkeys(seen)) == ["Welcome", "Lobby", "WaitingRoom", "Bets", "Race", "Payout", "Standings"]
    await ann.press("enter", "enter")
    assert ann.screen == "Standings"
    await ann.press("r")
    assert ann.screen == "Bets"


async def test_keys_lead_from_the_welcome_to_a_bet(harness):
    ann = await AppPlayer.arrive(harness, "ubuntu")
    await ann.pilot("press", *"Ann", "enter")
    assert ann.screen == "Lobby"
    assert ann.session.me.name == "Ann"
    await ann.pilot("press", "down", "down", "enter", "down", "enter", "enter")
    assert ann.screen == "WaitingRoom"
    assert harness.table("ann").state.title == "Ann"
    await ann.pilot("press", "b", "enter")
    await ann.sees("YOUR BET")
    await ann.pilot("press", "5", "right", "enter", "y")
    assert [(bet.horse, bet.chip) for bet in harness.table("ann").game.race.bets if bet.seat == 0] == [(5, 1)]


async def test_keys_lead_from_a_move_to_the_standings_and_the_review(harness):
    ann = await on_my_move(harness)
    first = ann.app.main_screen.horse
    await ann.pilot("press", "right", "right", "up")
    horse = ann.app.main_screen.horse
    turns = len(harness.table().game.race.turns)
    await ann.pilot("press", "enter")
    assert horse != first
    assert horse == harness.table().game.race.turns[turns].horse
    await skip_to(ann)
    store_fake_review(harness, ann.table_session.latest.table.game)
    for key, screen in [("enter", "Standings"), ("e", "Review"), ("enter", "Bets"), ("end", "Payout")]:
        await ann.pilot("press", key)
        assert ann.screen == screen
    await ann.pilot("press", "z", "z", "r")
    assert ann.screen == "Bets"


async def test_enter_on_the_final_screen_asks_and_the_table_remembers_wins(harness):
    bo = await harness.guest("bo", c.Join("friday"), c.Configure(sprint=True), c.Ready())
    clock = ManualClock()
    ann = await AppPlayer.arrive(harness, "ann", "friday", clock=clock)
    while ann.screen != "Standings":
        await ann.press("enter")
        await play([bo], lambda: not bo.update.actions or bo.view.winners)
    view = bo.view
    wins = [seat.wins for seat in bo.table.seats]
    assert f"{view.field[view.podium[0] - 1].name} won" in ann.text
    clock.advance(2)
    await ann.press("enter")
    assert ann.dialogs == ["MenuDialog"]
    assert bo.seat("ann") is not None
    await ann.press("y")
    await until(lambda: ann.screen == "Lobby")
    cy = await harness.guest("cy", c.Join("friday"))
    await bo.do(c.Browse(), c.Join("friday"))
    ann.session.send(c.Join("friday"))
    await until(lambda: [seat.wins for seat in cy.table.seats] == [0, *wins])


@pytest.mark.parametrize("key", ["q", "ctrl+c"])
async def test_leaving_is_offered_first(harness, key):
    ann = await on_my_bet(harness)
    await ann.press(key, "escape", key)
    assert "Your seat is kept" in ann.text
    await ann.press("enter")
    assert await ann.task == "quit"


async def test_giving_up_a_seat_is_asked_twice(harness):
    ann = await on_my_bet(harness)
    await ann.pilot("press", "q", "g", "enter")
    assert ann.screen == "Bets"
    assert ann.dialogs == []
    await ann.pilot("press", "ctrl+c", "g", "y")
    assert ann.screen == "Lobby"
    assert [table.mine for table in ann.session.lobby.tables if table.mine] == []
