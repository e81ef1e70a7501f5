"""Ratings, as a player's history and the leaderboard show them."""

import re

import pytest

from tests.harness.host import play
from tests.harness.player import AppPlayer
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m


async def test_everyone_is_rated_and_the_winner_rises(harness):
    ann, bo = await harness.game("ann", "bo", setup=[c.AddBot()])
    await play([ann, bo])
    cy = await harness.guest("cy", c.QuickGame(), key=None)
    await play([cy])
    for person in (ann, cy):
        await person.do(c.AskHistory())
    money = {"ann": ann.view.money[0], "bo": ann.view.money[1]}
    richer_first = sorted(money, key=lambda name: -money[name])
    assert [each.name for each in ann.last(m.History).leaders if each.name != "cy"] == richer_first
    assert [(game.id, game.money) for game in ann.last(m.History).games] == [(ann.table.game, ann.view.money[0])]
    assert cy.last(m.History).you.games == 1
    assert cy.last(m.History).you.rating is not None


@pytest.mark.parametrize("helped", [False, True])
async def test_help_earns_no_rating_even_if_it_is_taken_away_before_the_end(harness, helped):
    ann, bo = await harness.game("ann", "bo", setup=[c.Assist(0, helped), c.Assist(1, helped)])
    await ann.do(c.Assist(0, on=False), c.Assist(1, on=False))
    await play([ann, bo])
    assert bool(harness.store.query("SELECT 1 FROM ratings WHERE mu - 3 * sigma > 0")) != helped


async def test_the_leaderboard_says_what_its_numbers_are(harness):
    await play([await harness.guest("bo", c.QuickGame())])
    ann = await AppPlayer.arrive(harness, "ann")
    await ann.press("enter", "h")
    assert re.search(r"Leaderboard.*\n.*rating +won.*\n.*bo .*\d\.\d\? +\d/1", ann.text)
