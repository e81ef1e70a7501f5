"""What the race screen shows, and choosing a horse to move."""

import re

import pytest
from msgspec.structs import replace

from tests.harness.games import VARIANT_SETS, random_game
from tests.harness.player import on_my_bet, on_my_move, press_enter
from wc_core.components import Variant
from wc_core.view import view_of
from wc_tui.client.running_order import outlook
from wc_tui.drawing import players


async def test_the_roll_and_each_landing_are_shown_before_the_move(harness):
    ann = await on_my_bet(harness)
    await press_enter([ann], lambda player: "YOUR MOVE" in player.text)
    view = ann.table_session.latest.view
    assert view.roll.upper() in ann.text
    for landing in view.landings:
        row = next(line for line in ann.text.splitlines()[10:] if view.field[landing.horse - 1].name in line)
        distance = landing.end - view.positions[landing.horse - 1]
        destination = f"→{landing.end}" if landing.end > 0 else ""
        assert f"+{distance}{destination}" in row
        assert ("✕" in row) == (landing.end < landing.aim)
    horse = view.landings[-1].horse
    await ann.press(str(horse), "enter")
    assert harness.table().game.race.turns[len(view.turns)].horse == horse


@pytest.mark.parametrize("digit", ["moved", "8", "0"])
async def test_after_a_horse_that_cannot_be_chosen_enter_waits_for_one_that_can(harness, digit):
    ann = await on_my_move(harness, lambda view: view.moved)
    view = ann.table_session.latest.view
    seq = harness.table().state.seq
    if digit == "moved":
        digit = str(next(iter(view.moved)))
    await ann.press(digit, "enter", "enter")
    assert harness.table().state.seq == seq
    assert "Pick a horse" in ann.text
    await ann.press(str(view.choices[-1].horse), "enter")
    assert harness.table().game.race.turns[len(view.turns)].horse == view.choices[-1].horse


@pytest.mark.parametrize("size", [(40, 20), (80, 24), (120, 30)], ids=str)
async def test_a_race_shows_who_leads_who_is_last_whose_they_are_and_what_is_at_stake(harness, size):
    ann = await on_my_move(harness, lambda view: len(view.turns) > 14, size=size)
    view = ann.table_session.latest.view
    rows = ann.text.splitlines()
    now = outlook(view)
    width, _height = size
    for horse, rank in ((now.order[0], "1st"), (now.order[-1], "last")):
        if width > 100:
            row = next(row for row in rows if re.search(rf"{rank} +{horse} ", row))
        elif width > 40:
            row = rows[horse + 1]
        else:
            row = rows[horse]
        assert rank in row
        assert all(players.MARKS[bet.seat] in row for bet in view.bets if bet.horse == horse)
    assert view.money == (0, 0)
    assert any(now.money)
    assert all(f"${cash:,}" in ann.text or f"${cash}" in ann.text for cash in now.money)
    if width < 100:
        assert "gate" not in "".join(rows[:9])
    assert "sadl" not in ann.text


@pytest.mark.parametrize("variants", VARIANT_SETS, ids="+".join)
def test_if_it_ended_now_is_what_the_rules_pay_when_it_does(variants):
    for seed in range(6):
        before = None
        for action, game, _events in random_game(5, variants, seed):
            view = view_of(game, None, face_up=True)
            if view.payout:
                at_the_line = replace(before, positions=view.positions, podium=view.podium, pace=view.pace)
                now = outlook(at_the_line, action.horse)
                assert now.order[:3] == view.podium
                assert now.order[-1] == view.payout.last
                assert now.money == view.money
            before = view


def test_with_hidden_bets_the_outlook_uses_only_what_the_viewer_knows():
    game = next(game for _, game, _ in random_game(4, (Variant.HIDDEN_BETS,), 1) if len(game.race.turns) == 20)
    own = outlook(view_of(game, 0))
    watchers = outlook(view_of(game, None))
    assert own.guessed
    assert own != watchers
    assert outlook(view_of(game, 0), covered=True) == watchers
