"""Odds and hints: who gets them, what they are worked out from, and how they are shown."""

import re

import pytest

from tests.harness.host import play, until
from tests.harness.player import AppPlayer, on_my_bet, press_enter
from wc_core.actions import Move
from wc_core.bots import analysis
from wc_core.components import Variant
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_tui.text.i18n import percent


async def test_odds_are_on_only_when_alone_unless_the_owner_says(harness):
    ann = await harness.guest("ann", c.Join("friday"), c.AddBot())
    assert ann.table.odds
    bo = await harness.guest("bo", c.Join("friday"), c.Ready())
    await ann.do(c.Ready())
    assert await bo.ask(c.AskAdvice(bo.update.seq)) == "odds-off"
    await ann.do(c.Configure(odds=True))
    await until(lambda: bo.table.odds)


async def test_odds_and_hints_come_from_the_askers_own_view(harness):
    people = await harness.game("ann", "bo", setup=[c.Configure(variants=(Variant.HIDDEN_BETS,), odds=True)])
    await play(people, lambda: len(people[0].view.turns) == 9 and people[0].view.roll)
    mover = next(person for person in people if person.update.actions)
    other = next(person for person in people if person is not mover)
    assert await other.ask(c.AskAdvice(other.update.seq, hint=True)) == "not-your-turn"
    for person in people:
        await person.do(c.AskAdvice(person.update.seq, hint=person is mover))
        advice = await until(lambda person=person: person.last(m.Advice))
        assert [(o.win, o.podium, o.last) for o in advice.odds] == analysis.odds(person.view, advice.seq)
        assert sum(odds.win for odds in advice.odds) == pytest.approx(1, abs=0.002)
        assert sum(odds.podium for odds in advice.odds) == pytest.approx(3, abs=0.002)
        assert sum(odds.last for odds in advice.odds) == pytest.approx(1, abs=0.002)
    assert Move(mover.last(m.Advice).hint.horse) in mover.view.choices


async def test_the_screen_shows_odds_and_a_hint_with_a_reason(harness):
    ann = await AppPlayer.arrive(harness, "ann")
    await ann.press("enter", "d", "g")
    await ann.sees("YOUR BET")
    await ann.sees("%")
    await ann.press("h", "h")
    await ann.sees("Hint: ")
    assert re.search(r"Hint: \d on +\d +[^.]+\. \w+ \w+", ann.text)
    assert {seat.level for seat in harness.table(ann.table_session.latest.table.name).state.seats[1:]} == {"expert"}


async def test_one_player_can_have_help_and_everyone_sees_it(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday")
    kid = await AppPlayer.arrive(harness, "kid", "friday")
    await ann.press("m", "h", "2", "z")
    await kid.sees("kid gets odds, and hints")
    await press_enter([ann, kid], lambda player: player.screen == "Bets")
    await kid.sees("% to win")
    assert "kid (hints)" in ann.text
    assert "% to win" not in ann.text
    await press_enter([ann], lambda player: not player.table_session.latest.actions)
    await kid.sees("YOUR BET")
    await kid.press("h")
    await kid.sees("Hint:")
    refusals = []
    ann.session.send(c.AskAdvice(ann.table_session.latest.seq), refusals.append)
    kid.session.send(c.Assist(0), refusals.append)
    await until(lambda: sorted(refusals) == ["not-owner", "odds-off"])


async def test_a_hint_does_not_give_a_covered_chip_away(harness):
    ann = await on_my_bet(harness, "2", size=(40, 20))
    assert "Enter bet" in ann.text
    await ann.press("v", "h", "h")
    await ann.sees("Hint: ? on")


def test_a_tiny_chance_is_shown_as_under_one_percent():
    assert list(map(percent, (0, 0.005, 0.006, 0.5))) == ["<1%", "<1%", "1%", "50%"]
