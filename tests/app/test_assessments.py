"""The figures behind a review: chances, luck, the cost of a choice, and turning points."""

from itertools import pairwise

import pytest

from tests.harness.games import record
from wc_core import review
from wc_core.bots import analysis
from wc_core.view import view_of


def test_chances_end_with_the_winner_and_one_players_luck_is_the_others_loss():
    steps = list(record("game-classic").steps())
    assessments = [analysis.assess(game, action) for (_, game, _), (action, _, _) in pairwise(steps[-40:])]
    _, final_game, _ = steps[-1]
    assert assessments[-1].chances == tuple(float(seat in final_game.winners) for seat in range(2))
    for assessment in assessments:
        assert sum(assessment.chances) == pytest.approx(1, abs=1e-3)
        assert abs(sum(assessment.luck)) < 1e-3
    assert review.luck(assessments, 0) == pytest.approx(-review.luck(assessments, 1), abs=0.01)


def test_the_best_choice_costs_nothing_and_the_worst_costs_the_whole_stake():
    steps = record("game-classic").steps()
    game = next(game for _, game, _ in steps if len(game.race.movable) > 3 and game.race.roll)
    assessments = [analysis.assess(game, choice) for choice in view_of(game, game.turn).choices]
    assert min(each.cost for each in assessments) == 0
    assert max(each.cost for each in assessments) == assessments[0].stake


def test_a_deal_changes_nobodys_chance():
    actions, games, _events = zip(*record("game-hidden-bets").steps(), strict=True)
    for index, game in enumerate(games):
        if game.phase == "payout":
            last_move = analysis.assess(games[index - 1], actions[index])
            deal = analysis.assess(game, actions[index + 1])
            assert deal.chances == last_move.chances


def test_a_costly_choice_is_no_turning_point_in_its_makers_favour():
    even = review.Assessment((0.5, 0.5))
    ahead = (0.7, 0.3)
    assert review.turning_points([even, review.Assessment(ahead, seat=0, cost=0.1)], 3) == []
    assert review.turning_points([even, review.Assessment(ahead, seat=1, cost=0.1)], 3) == [(1, 0)]
