"""`champion`: its weights, its judgement of bets and moves, and the review that rests on it."""

from importlib.resources import files
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from tests.harness.games import for_all_seats_and_variants, random_game, record
from wc_core import review
from wc_core.actions import Choice
from wc_core.bots import Level, analysis, bet_inference, bet_search, champion, habit_inference, inference, steady
from wc_core.bots.learned import from_view
from wc_core.components import Card, Symbol, Variant
from wc_core.record import Record
from wc_core.rules import apply
from wc_core.simulation import play_game, policy
from wc_core.state import Phase
from wc_core.view import view_of, view_with_history

HIDDEN = (Variant.HIDDEN_BETS,)
WEIGHTS = files("wc_core.bots.learned") / "weights.npz"


def test_the_weights_hold_only_numbers():
    with np.load(WEIGHTS, allow_pickle=False) as stored:
        assert {stored[name].dtype.name for name in stored} == {"float32"}


def test_the_weights_are_small():
    assert WEIGHTS.stat().st_size < 1_000_000


@for_all_seats_and_variants()
def test_it_judges_any_table(seats, variants):
    views = [view_with_history(game, game.turn) for _, game, _ in random_game(seats, variants, seats)]
    rng = Random(seats)
    for phase in (Phase.BETTING, Phase.MOVING):
        view = rng.choice([view for view in views if view.choices and view.phase is phase])
        chances = champion.judge(view).chances
        assert len(chances) == len(view.choices)
        assert all(0 <= chance <= 1.001 for chance in chances)
        assert champion.choose(view, Random(0)) in view.choices


@pytest.mark.slow
def test_it_beats_steady_with_horses_that_it_has_never_seen():
    rng = Random(1)
    cards = tuple(Card(str(number), *(rng.randint(1, 14) for _ in Symbol)) for number in range(40))
    leads = []
    for seed in range(24):
        game = play_game((policy("champion"), policy("steady")), (), str(seed), sprint=True, cards=cards)
        leads.append(game.money[0] - game.money[1])
    assert np.mean(leads) > 100


def disguise(game, seat):
    """Return a game in its first race with every horse renamed, and with this seat's chips in the reverse order."""
    their_chips = [bet.chip for bet in game.race.bets if bet.seat == seat]
    bets = tuple(replace(bet, chip=their_chips.pop()) if bet.seat == seat else bet for bet in game.race.bets)
    field = tuple(replace(card, name="?") for card in game.race.field)
    return replace(game, races=(replace(game.race, bets=bets, field=field),))


def test_it_reads_neither_names_nor_face_down_chips():
    for _, game, _ in list(random_game(3, HIDDEN, 4))[5:80:9]:
        view = view_with_history(game, game.turn)
        if view.choices:
            disguised_view = view_with_history(disguise(game, seat=(game.turn + 1) % 3), game.turn)
            assert list(champion.judge(disguised_view).values) == list(champion.judge(view).values)


def after_hidden_bets(bot, seed):
    """Return a game in which four of this bot have just placed all of the first race's bets, face down."""
    _, game, _ = next(random_game(4, HIDDEN, seed))
    while game.phase is Phase.BETTING:
        game, _ = apply(game, policy(bot)(view_with_history(game, game.turn), Random(seed)))
    return game


def belief_in_the_truth(infer, games):
    """Sum, over all games and seats, the chance that `infer` gives to the seat's true chip order."""
    total = 0
    for game in games:
        beliefs = infer(view_of(game, None))
        assert len(beliefs) == game.seats
        for seat, (orders, chances) in enumerate(beliefs):
            assert chances.sum() == pytest.approx(1)
            true_order = [bet.chip for bet in game.race.bets if bet.seat == seat]
            total += chances[orders.tolist().index(true_order)]
    return total


@pytest.mark.slow
def test_it_reads_more_from_a_face_down_bet_than_that_chips_go_highest_first():
    games = [after_hidden_bets("expert", seed) for seed in range(3)]
    from_bets = belief_in_the_truth(bet_inference.beliefs, games)
    from_the_prior = belief_in_the_truth(inference.beliefs_from_moves, games)
    assert from_bets > 1.5 * from_the_prior


def test_it_predicts_the_bets_of_rivals_who_have_kept_to_a_rule():
    finished = play_game((policy("steady"),) * 4, (), "1")
    games = (game for _, game, _ in Record(("",) * 4, finished).steps())
    game = next(game for game in games if len(game.races) == 3 and len(game.race.bets) == 8)
    view = view_with_history(game, game.turn)
    bet = view.choices[-1]

    betting = from_view.betting_state(view).after_bet(np.array([bet.horse - 1]), np.array([bet.chip]))
    habits = habit_inference.rivals_habits(view)
    predicted = bet_search.predict_remaining_bets(view, betting, habits, np.random.default_rng(0))

    game, _ = apply(game, bet)
    while game.phase is Phase.BETTING:
        game, _ = apply(game, steady.choose(view_of(game, game.turn)))
    real = from_view.betting_state(view_of(game, None))
    assert predicted.setup.units.tolist() == real.setup.units.tolist()


@pytest.mark.slow
def test_it_does_not_always_keep_its_bluff_for_last():
    games = (after_hidden_bets("champion", seed) for seed in range(4))
    assert any(bet.chip == 0 for game in games for bet in game.race.bets[:12])


def test_the_last_move_of_a_game_is_judged_by_its_exact_payout():
    *_, (_, before, _), (move, after, _) = record("game-classic").steps()
    view = view_with_history(before, before.turn)
    chance = champion.judge(view).chances[view.choices.index(move)]
    assert chance == pytest.approx(float(view.seat in after.winners), abs=0.01)


@pytest.mark.slow
def test_the_review_ranks_the_levels_in_order():
    assessments = []
    for seed in range(6):
        game = play_game(tuple(map(policy, Level)), (), str(seed), sprint=True)
        before = game.unplayed
        for action, after, _events in Record(("",) * 4, game).steps():
            if isinstance(action, Choice):
                assessments.append(analysis.assess(before, action))
            before = after
    accuracies = [review.accuracy(assessments, seat) for seat in range(4)]
    champions_seat = 3
    assert accuracies == sorted(accuracies)
    assert accuracies[champions_seat] > 0.99
    assert assessments[review.best_choice(assessments, champions_seat)].gain > 0
