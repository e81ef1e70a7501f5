"""`champion`, and the coach's reasons and scores."""

import re
from importlib.resources import files
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from tests.harness.games import VARIANT_SETS, at_every_table, random_game, record
from wc_core import review
from wc_core.actions import Bet, Choice, Move
from wc_core.bots import Level, analysis, bet_inference, bet_search, champion, inference, steady
from wc_core.bots.learned import from_view
from wc_core.components import DIE, HOME, Card, Symbol, Variant
from wc_core.record import Record
from wc_core.rules import apply
from wc_core.view import recollection, view_of
from wc_net.protocol.messages import Hint, SeatInfo
from wc_tui.cli.simulate import play_game, policy
from wc_tui.client import hints
from wc_tui.text.i18n import LANGUAGES, translator

HIDDEN = (Variant.HIDDEN_BETS,)


def worth(view):
    return champion.judge(view).worth


def test_the_weights_are_small_and_hold_only_numbers():
    path = files("wc_core.bots.learned") / "weights.npz"
    with np.load(path, allow_pickle=False) as stored:
        assert {stored[name].dtype.name for name in stored} == {"float32"}
    assert path.stat().st_size < 1_000_000


@at_every_table()
def test_it_judges_any_table(seats, variants):
    views = [recollection(game, game.turn) for _, game, _ in random_game(seats, variants, seats)]
    rng = Random(seats)
    bets = [view for view in views if view.choices and view.phase == "betting"]
    moves = [view for view in views if view.choices and view.phase == "moving"]
    for view in [rng.choice(bets), rng.choice(moves)]:
        chances = champion.judge(view).chances
        assert chances.sum(axis=1) == pytest.approx([1] * len(view.choices), abs=1e-3)
        assert champion.choose(view, Random(0)) in view.choices


@pytest.mark.slow
def test_it_beats_steady_with_horses_that_it_has_never_seen():
    rng = Random(1)
    cards = tuple(Card(str(n), *(rng.randint(1, 14) for _ in Symbol)) for n in range(40))
    games = [
        play_game((policy("champion"), policy("steady")), (), str(n), sprint=True, cards=cards)[0] for n in range(24)
    ]
    assert sum(game.money[0] - game.money[1] for game in games) / len(games) > 100


def test_it_reads_neither_names_nor_face_down_chips():
    for _, game, _ in list(random_game(3, HIDDEN, 4))[5:80:9]:
        theirs = [at for at, bet in enumerate(game.race.bets) if bet.seat == (game.turn + 1) % 3]
        swapped = dict(zip(theirs, reversed(theirs), strict=True))
        bets = tuple(
            replace(bet, chip=game.race.bets[swapped.get(at, at)].chip) for at, bet in enumerate(game.race.bets)
        )
        field = tuple(replace(card, name="?") for card in game.race.field)
        other = replace(game, races=(replace(game.race, bets=bets, field=field),))
        if view_of(game, game.turn).choices:
            assert list(worth(recollection(other, game.turn))) == list(worth(recollection(game, game.turn)))


def after_the_bets(choose, variants, seed):
    game = next(game for _, game, _ in random_game(4, variants, seed) if game.races)
    while game.phase == "betting":
        game, _ = apply(game, choose(recollection(game, game.turn), Random(seed)))
    return game


@pytest.mark.slow
def test_it_reads_more_from_a_face_down_bet_than_that_chips_go_highest_first():
    views, truths = [], []
    for game in (after_the_bets(policy("expert"), HIDDEN, seed) for seed in range(3)):
        views.append(view_of(game, None))
        truths += [[bet.chip for bet in game.race.bets if bet.seat == seat] for seat in range(4)]

    def belief_in_the_truth(believe):
        beliefs = [each for view in views for each in believe(view)]
        assert [chances.sum() for _, chances in beliefs] == pytest.approx([1] * 12)
        return sum(
            chances[orders.tolist().index(laid)] for (orders, chances), laid in zip(beliefs, truths, strict=True)
        )

    assert belief_in_the_truth(bet_inference.beliefs) > 1.5 * belief_in_the_truth(inference.chip_orders)


def test_it_foresees_the_bets_of_rivals_who_have_kept_to_a_rule():
    game, _ = play_game((policy("steady"),) * 4, (), "1")
    game = next(
        each for _, each, _ in Record(("",) * 4, game).steps() if len(each.races) == 3 and len(each.race.bets) == 8
    )
    view, (game, _) = recollection(game, game.turn), apply(game, bet := view_of(game, game.turn).choices[-1])
    now = from_view.betting(view).after(np.array([bet.horse - 1]), np.array([bet.chip]))
    while game.phase == "betting":
        game, _ = apply(game, steady.choose(view_of(game, game.turn)))
    foreseen = bet_search.completed(view, now, np.random.default_rng(0))
    assert foreseen.board.units.tolist() == from_view.betting(view_of(game, None)).board.units.tolist()


@pytest.mark.slow
def test_it_bluffs():
    games = (after_the_bets(policy("champion"), HIDDEN, seed) for seed in range(4))
    assert any(bet.chip == 0 for game in games for bet in game.race.bets[:12])


def test_the_last_move_of_a_game_is_judged_by_its_exact_payout():
    *_, (_, before, _), (move, after, _) = record("game-classic").steps()
    view = recollection(before, before.turn)
    chances = champion.judge(view).chances[view.choices.index(move)]
    assert chances == pytest.approx([float(seat in after.winners) for seat in range(2)], abs=0.01)


@pytest.mark.slow
def test_the_review_ranks_the_levels_in_order():
    found = []
    for seed in range(6):
        game, _ = play_game(tuple(map(policy, Level)), (), str(seed), sprint=True)
        steps = list(Record(("",) * 4, game).steps())
        found += [
            analysis.assess(steps[at - 1][1], step[0]) for at, step in enumerate(steps) if isinstance(step[0], Choice)
        ]
    accuracies = [review.accuracy(found, seat) for seat in range(4)]
    assert (accuracies == sorted(accuracies), accuracies[-1] > 0.99) == (True, True), accuracies
    assert found[review.best(found, 3)].gain > 0


def is_true(words, values, game, choice):
    """Each claim, checked against the rules and what really follows."""
    race, seat, (after, _) = game.race, game.turn, apply(game, choice)
    horse = values["other"].number if "other" in values else choice.horse
    card, chips = race.field[horse - 1], {bet.seat: bet.chip for bet in race.bets if bet.horse == horse}
    if Variant.HIDDEN_BETS in game.variants:
        chips = {at: chip if at == seat else 1 for at, chip in chips.items()}
    moved = apply(game, Move(horse))[0].race if race.roll else race
    gone, usual = moved.positions[horse - 1] - race.positions[horse - 1], sum(map(card.speed, DIE)) / 6
    speeds, named = [card.speed(each) for each in Symbol], int(values["name"].name) if "name" in values else None
    claims = {
        r"^You back it|^Your |would be fined": lambda: chips.get(seat),
        r"\{name\}": lambda: named != seat and chips.get(named),
        r"^Nobody backs|nobody backs|with nobody": lambda: not any(chips.values()),
        r"worst roll": lambda: card.speed(race.roll) == min(speeds),
        r"best roll": lambda: gone == max(speeds),
        r"blocked": lambda: gone < card.speed(race.roll),
        r"stays where|^Your .* is blocked": lambda: gone == 0,
        r"would come home": lambda: moved.positions[horse - 1] == HOME,
        r"wastes|slows it|holds it back|go only": lambda: gone < usual,
        r"further than|would go .* and help": lambda: gone > usual,
        r"\{spaces\} on a head": lambda: values["spaces"] == card.head,
        r"\{spaces\}(?! on a head)": lambda: values["spaces"] == gone,
        r"brings it home": lambda: (
            moved.positions[horse - 1] == HOME and str(len(moved.podium)) in values["place"].message
        ),
        r"ends the race": lambda: after.turn is None,
        r"pace chip": lambda: (race.pace, moved.pace) == (None, horse),
        r"last place": lambda: (
            race.positions[horse - 1] == min(race.positions) and moved.positions[horse - 1] > min(moved.positions)
        ),
        r"more on it": lambda: chips[named] > chips[seat],
        r"last bet": lambda: after.phase == "rolling",
        r"in front": lambda: sorted(race.positions)[-2] < race.positions[horse - 1],
        r"^A 0": lambda: choice.chip == 0,
        r"on a head,|best chance": lambda: True,
    }
    checks = [check for pattern, check in claims.items() if re.search(pattern, words)]
    return checks and all(check() for check in checks)


def test_every_reason_is_true_of_its_position_and_is_in_three_languages():
    seats, given = [SeatInfo(str(at)) for at in range(4)], set()
    for seed, variants in enumerate(VARIANT_SETS[:8]):
        for _, game, _ in random_game(4, variants, seed):
            for choice in (view := view_of(game, game.turn)).choices:
                advice = Hint(choice.horse, choice.chip if isinstance(choice, Bet) else None, 0, 0)
                words, values = next(hints.reasons(view, seats, advice))
                assert is_true(words, values, game, choice), (words, values)
                if words not in given and len(view.choices) > 1:
                    assert len({hints.hint(view, seats, advice)[1].text(translator(each)) for each in LANGUAGES}) > 1
                    given.add(words)
    assert len(given) >= 20
