"""Choosing, confirming and covering a bet."""

import re

import pytest

from tests.harness.host import until
from tests.harness.player import on_my_bet


async def test_a_bet_shows_what_it_pays_and_must_be_confirmed(harness):
    ann = await on_my_bet(harness)
    await ann.press("7", "c")
    terms = re.findall(r"(1st Win|2nd Place|3rd Show|pace chip|last) +(\S+)", ann.text)
    assert [amount for _label, amount in terms] == ["$500", "$350", "$250", "+$100", "-$100"]
    await ann.press("enter")
    assert "It is final" in ann.text
    await ann.press("escape", "6", "enter", "enter")
    assert [(bet.horse, bet.chip) for bet in harness.table().game.race.bets if bet.seat == 0] == [(6, 1)]
    await until(lambda: ann.table_session.to_play)
    await ann.press("6")
    assert "already backed" in ann.text


@pytest.mark.parametrize("size", [(40, 20), (40, 29), (80, 24), (120, 40), (200, 50)], ids=str)
async def test_the_bets_show_where_each_horse_starts(harness, size):
    ann = await on_my_bet(harness, size=size)
    await ann.press("7")
    assert "starts 6 back" in ann.text
    assert re.findall(r"(?<![\d$,])(3[7-9]|4[0-3])(?![\d%])", ann.text) == [str(left) for left in range(37, 44)]


async def test_after_a_horse_that_cannot_be_backed_enter_waits_for_one_that_can(harness):
    ann = await on_my_bet(harness)
    await ann.press("3", "enter", "enter")
    await until(lambda: ann.table_session.to_play)
    seq = harness.table().state.seq
    await ann.press("enter", "3", "enter", "enter", "y")
    assert harness.table().state.seq == seq
    assert "Pick a horse: 1, 2, 4, 5, 6, 7." in ann.text


async def test_hidden_chips_can_be_covered(harness):
    ann = await on_my_bet(harness, "2")
    await ann.press("7", "enter", "enter")
    await until(lambda: ann.table_session.to_play)
    assert "(1) (0)" in ann.text
    await ann.press("v")
    assert "(?) (?) (?)" in ann.text
    assert "Your bet: ?" in ann.text
    assert re.findall(r"●[\d?]", ann.text) == ["●?"]
    assert "wins $" not in ann.text
