"""A season counts what its rule says, and an earlier season keeps its own."""

import pytest

from tests.harness.host import play, play_round
from tests.host.helpers import set_up_tournament
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m


@pytest.mark.parametrize(("counts", "games"), [("all", 3), ("people", 2), ("tournaments", 1)])
async def test_the_rule_says_which_games_count(harness, counts, games):
    operator = await harness.operator("op")
    await operator.do(c.NewSeason("Spring", counts))
    _organiser, people = await set_up_tournament(harness, rounds=1)
    await play_round(people)
    for each in people[:2]:
        await each.do(c.Join("friday"))
    await people[0].do(c.Configure(sprint=True), c.Ready())
    await people[1].do(c.Ready())
    await play(people[:2])
    await people[0].do(c.QuickGame(sprint=True))
    await play(people[:1])
    await operator.do(c.NewSeason("Summer", best=1), c.AskSeason(2))
    season = operator.last(m.Season)
    assert season.counts == counts
    assert {each.name: each.games for each in season.standings}["p0"] == games


async def test_only_the_best_results_count_and_the_others_are_listed(harness):
    operator = await harness.operator("op")
    await operator.do(c.NewSeason("Spring", best=1))
    organiser, _people = await set_up_tournament(harness, 8, rounds=1)
    ann, bo, cy, _di = organiser.last(m.Tournament).tables[0].players
    await organiser.do(c.Cardboard(1, money={ann: 500, bo: 300, cy: 100}), c.Strike(2))
    await organiser.do(c.NewTournament("Plate", 1), *[c.AddBot()] * 2)
    for name in (ann, bo):
        await harness.guest(name, c.Enter("plate"))
    await organiser.do(c.StartTournament(), c.Cardboard(1, money={ann: 900, bo: 950}), c.AskSeason())
    rows = [
        (each.name, each.points, each.money, each.games, each.dropped) for each in organiser.last(m.Season).standings
    ]
    assert rows == [(bo, 100, 950, 2, (50,)), (ann, 100, 500, 2, (0,)), (cy, 0, 100, 1, ())]


async def season_games(guest, number=0):
    """Return how many games each player has in a season, by name."""
    await guest.do(c.AskSeason(number))
    return {each.name: each.games for each in guest.last(m.Season).standings}


async def test_only_an_operator_corrects_an_earlier_season_and_the_result_stays_in_it(harness):
    operator = await harness.operator("op")
    organiser, people = await set_up_tournament(harness, rounds=1)
    await play_round(people)
    await operator.do(c.NewSeason("Summer"))
    assert await organiser.ask(c.Strike(1)) == "not-operator"
    await operator.do(c.Cardboard(1, tournament="cup", money={"p0": 950, "p1": 300}))
    assert await season_games(operator, 2) == {}
    assert await season_games(operator, 1) == {"p0": 1, "p1": 1}
    assert all(each.corrected for each in operator.last(m.Season).standings)


async def test_a_struck_game_stays_out_and_the_others_stay_in_when_their_tournament_is_deleted(harness):
    operator = await harness.operator("op")
    await operator.do(c.NewSeason("Spring", "tournaments"))
    organiser, people = await set_up_tournament(harness, 8, rounds=1)
    await play_round(people)
    kept = organiser.last(m.Tournament).tables[1].players
    await organiser.do(c.Strike(1))
    await operator.do(c.EndTournament("cup"))
    assert await season_games(operator) == dict.fromkeys(kept, 1)


async def test_leaving_a_game_that_is_then_played_on_cardboard_gives_one_result(harness):
    organiser, people = await set_up_tournament(harness)
    await play(people, lambda: people[0].view.turns)
    await people[0].do(c.Withdraw())
    await organiser.do(c.Cardboard(1, money={"p0": 900, "p1": 300}))
    assert await season_games(organiser) == {"p0": 1, "p1": 1}
