"""The payout screen, and its explanation of what a player won or lost."""

import re

from tests.harness.games import random_game
from tests.harness.host import play
from tests.harness.player import AppPlayer
from wc_core.view import view_of
from wc_net.protocol import commands as c
from wc_tui.client import reasons
from wc_tui.text.i18n import translator

ENGLISH = translator("en")


async def test_the_payout_stays_until_dismissed_even_when_the_next_race_begins(harness):
    bo = await harness.guest("bo", c.Join("friday"), c.Ready())
    ann = await AppPlayer.arrive(harness, "ann", "friday")
    while ann.screen != "Payout":
        await ann.press("enter")
        await play([bo], lambda: not bo.update.actions)
    harness.clock.advance(30)
    await ann.sees("The next race has begun")
    assert "Race 1 of 3  ·  Payout" in ann.text
    await ann.press("enter")
    assert ann.screen == "Bets"


def test_the_payouts_explanation_adds_up_to_what_a_player_won_or_lost():
    openings = set()
    for seed in range(40):
        for view in (view_of(game, 0) for _, game, _ in random_game(4, (), seed) if game.race.payout):
            said = "".join(part.text(ENGLISH) for part in reasons.explain_result(view, 0)).replace(",", "")
            amounts = [int(sign + digits) for sign, digits in re.findall(r"\(([+-])\$(\d+)\)", said)]
            won = view.payout.won[0]
            owed = view.payout.owed[0]
            fined = view.payout.fined[0]
            assert sum(amounts) == won - owed
            assert ("below $0" in said) == (fined < owed)
            if won != fined:
                assert f"${abs(won - fined)}:" in said
            openings.add(re.match(r"You (won nothing|won|lost|broke)", said)[1])
    assert openings == {"won", "won nothing", "lost", "broke"}
