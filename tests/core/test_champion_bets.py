"""`champion` recognises rivals who bet by a habit, and plays to win alone."""

import sys
from collections import Counter
from random import Random

import numpy as np
import pytest

from tests.harness.processes import ROOT
from wc_core import chance
from wc_core.actions import Bet, Choice
from wc_core.bots import analysis, champion, habit_inference
from wc_core.components import CARDS, Variant
from wc_core.record import Record
from wc_core.rules import apply
from wc_core.simulation import play_game, policy
from wc_core.state import Game
from wc_core.view import view_with_history

sys.path.append(str(ROOT / "scripts"))
from bot_styles import TRAINED_STYLES

SEEDS = range(6)


def dealt_sprint(seed, variants=()):
    """Return a sprint for four, before its first bet."""
    game = Game(4, variants, sprint=True)
    game, _ = apply(game, chance.deal(game, Random(seed), CARDS))
    return game


def after_bets(game, choose, count):
    """Return the game after `choose` has made this many more bets."""
    for _ in range(count):
        game, _ = apply(game, choose(view_with_history(game, game.turn), Random(0)))
    return game


def rivals_with_a_habit(game):
    """Return how many rivals the seat to play takes to have a habit."""
    return len(habit_inference.rivals_habits(view_with_history(game, game.turn)))


def test_nobody_has_a_habit_before_any_bet():
    assert rivals_with_a_habit(dealt_sprint(0)) == 0


@pytest.mark.parametrize("style", ["herd", "copycats", "loner"])
def test_a_habit_is_recognised_after_one_bet_from_each_rival(style):
    games = [after_bets(dealt_sprint(seed), TRAINED_STYLES[style], 4) for seed in SEEDS]
    assert list(map(rivals_with_a_habit, games)) == [3] * len(SEEDS)


def test_a_habit_is_recognised_from_face_down_bets():
    game = after_bets(dealt_sprint(0, (Variant.HIDDEN_BETS,)), TRAINED_STYLES["herd"], 8)
    assert rivals_with_a_habit(game) == 3


def test_random_bets_are_seldom_taken_for_a_habit():
    games = [play_game([policy("random")] * 4, (), str(seed), sprint=True) for seed in SEEDS]
    found = sum(len(habit_inference.rivals_habits(view_with_history(game, 0))) for game in games)
    assert found <= 2


def before_a_bet_that_would_tie_everyone(seed):
    """Return the view of a sprint's last bettor, who so far has the same bets as all three rivals, and their third."""
    game = dealt_sprint(seed)
    bets = [bet for bet in (Bet(1, 2), Bet(2, 1), Bet(3, 1)) for _seat in range(4)]
    for bet in bets[:-1]:
        game, _ = apply(game, bet)
    return view_with_history(game, game.turn), bets[-1]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_win_shared_by_all_is_worth_less_than_an_even_chance(seed):
    view, tying_bet = before_a_bet_that_would_tie_everyone(seed)
    assert champion.judge(view).chances[view.choices.index(tying_bet)] < 0.22


@pytest.mark.slow
def test_players_who_follow_the_hints_do_not_bet_alike():
    def follow_the_hint(view, _rng):
        return analysis.rank(view)[0].choice

    largest_groups = []
    for seed in range(10):
        bets = after_bets(dealt_sprint(seed), follow_the_hint, 12).race.bets
        by_seat = (frozenset((bet.horse, bet.chip) for bet in bets if bet.seat == seat) for seat in range(4))
        largest_groups.append(max(Counter(by_seat).values()))
    assert sum(size >= 3 for size in largest_groups) <= 1


def test_the_review_never_faults_a_hint():
    finished = play_game([policy("champion"), *[TRAINED_STYLES["herd"]] * 3], (), "1", sprint=True)
    before = finished.unplayed
    costs = set()
    for action, after, _events in Record(("",) * 4, finished).steps():
        if isinstance(action, Choice) and before.turn == 0:
            costs.add(analysis.assess(before, action).cost)
        before = after
    assert costs == {0}


def test_it_can_bluff_when_no_bet_gives_it_any_chance(monkeypatch):
    game = dealt_sprint(0, (Variant.HIDDEN_BETS,))
    view = view_with_history(game, game.turn)
    no_chance = np.zeros(len(view.choices))
    monkeypatch.setattr(champion, "judge", lambda _view: champion.Judgement(no_chance, no_chance - 0.01))
    assert champion.choose(view, Random(0)) in view.choices


def test_losing_only_the_tie_break_is_no_mistake(monkeypatch):
    game = dealt_sprint(0)
    choices = view_with_history(game, game.turn).choices
    chances = np.linspace(0.25, 0.26, len(choices))
    monkeypatch.setattr(champion, "judge", lambda _view: champion.Judgement(chances, -chances))
    assert analysis.assess(game, choices[-1]).cost == 0
