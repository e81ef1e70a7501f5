"""The tutorial, in which a coach takes a newcomer through one race."""

import pytest

from tests.harness.player import AppPlayer, press_enter
from wc_tui.client.tutorial_script import LESSONS
from wc_tui.text.i18n import translator


@pytest.mark.parametrize("size", [(40, 20), (80, 24), (120, 40)], ids=str)
async def test_the_tutorial_teaches_what_really_happens(harness, size):
    ann = await AppPlayer.arrive(harness, "ann", size=size)
    await ann.press("enter", "t")
    assert "richest wins" in ann.text
    assert "1st pays" in ann.text
    assert "helmet" not in ann.text
    await ann.press("enter", "enter", "1", "enter", "enter")
    assert "as the coach says" in ann.text
    assert "Put your" in ann.text
    assert ann.app.main_screen.horse == 4
    tutorial = ann.state.local_place
    steps = set()

    def note_step_until_lobby(player):
        steps.add(tutorial.lesson)
        return player.screen == "Lobby"

    await press_enter([ann], note_step_until_lobby)
    assert steps >= set(LESSONS[2:])
    said = " ".join(phrase.text(translator("en")) for phrase in tutorial.table_session.log)
    for words in (
        "Regret (2)",
        "Sysonby (1)",
        "Busher (3) takes the pace chip",
        "Citation (4) wins",
        "Regret (2) trails",
    ):
        assert words in said
    view = tutorial.table_session.latest.view
    assert view.podium[:2] == (4, 3)
    assert view.money[0] == 950
    assert [(prize.rate, prize.pace) for prize in view.payout.prizes[:2]] == [(250, 0), (350, 100)]
    assert view.payout.fined[1] == 200


async def test_the_coach_leaves_the_whole_prompt_showing(harness):
    ann = await AppPlayer.arrive(harness, "ann", size=(40, 20))
    await ann.press("enter", "t", "enter", "enter", "enter")
    assert "Bet 2 on" in ann.text
    assert "confirms." in ann.text
    assert "3/21" in ann.text


@pytest.mark.parametrize("number", [2, 3, 9, 16, 17, 20, 21])
async def test_it_can_begin_at_any_lesson_and_be_played_to_its_end(harness, number):
    ann = await AppPlayer.arrive(harness, "ann")
    await ann.press("enter")
    ann.state.open_tutorial(number)
    ann.session.changed()
    await ann.sees(f"{number}/21")
    await press_enter([ann], lambda player: player.screen == "Lobby")
    assert ann.state.local_place is None
