"""What `champion` is trained on, against the real rules; and that its nets can learn."""

import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest

from tests.harness.games import VARIANT_SETS, at_every_table
from tests.harness.processes import ENVIRONMENT, ROOT, need
from wc_core.actions import Bet, Deal, Move, Roll
from wc_core.bots import rollout, steady
from wc_core.bots.learned import endings, net, race_net
from wc_core.bots.learned.batches import RaceProgress
from wc_core.bots.learned.bet_net import BettingState
from wc_core.components import Card, Symbol, Variant
from wc_core.rules import apply
from wc_core.state import Game, Phase
from wc_core.view import view_of
from wc_tui.cli.simulate import play_game, policy

sys.path.append(str(ROOT / "scripts"))
from training import expert, learner, playing, rivals


def dealt(seats, variants, seed):
    """The same first race, for training and for the rules. Every other one has outlandish horses."""
    rng = np.random.default_rng(seed)
    games = playing.Games(rivals.new_board(1, seats, variants, False), *rivals.styles(1, seats, rng))
    board = games.dealt(rng, own_decks=seed % 2).board
    field = tuple(Card(str(at), *map(int, speeds)) for at, speeds in enumerate(board.speeds[0]))
    game, _ = apply(Game(seats, tuple(v for v in variants if v != "diverse-field")), Deal(field, 0))
    return BettingState(board, 0, np.zeros(board.units.shape, np.int16)), game


@at_every_table()
def test_the_arrays_follow_the_rules(seats, variants):
    (now, game), rng = dealt(seats, variants, seats), Random(seats)
    while not now.over:
        view = view_of(game, game.turn)
        assert {Bet(horse + 1, chip) for horse, chip in np.argwhere(now.options[0])} == set(view.choices)
        assert now.steadys[0, now.seat].argmax() + 1 == steady.choose(view).horse
        bet = rng.choice(view.choices)
        now, (game, _) = now.after(np.array([bet.horse - 1]), np.array([bet.chip])), apply(game, bet)
    course = RaceProgress.at_the_gates(now.board)
    while game.turn is not None:
        assert not course.over[0]
        game, _ = apply(game, Roll(roll := rng.choice(list(Symbol))))
        ends = course.landings(now.board.speeds, now.board.crowded)[0, :, list(Symbol).index(roll)]
        landings = view_of(game, game.turn).landings
        assert [(each.horse, each.end) for each in landings] == [
            (h + 1, ends[h]) for h in np.flatnonzero(course.waiting)
        ]
        horse = rng.choice(landings).horse
        course, (game, _) = course.after(np.array([horse - 1]), ends[[horse - 1]]), apply(game, Move(horse))
    outlook = race_net.from_scores(np.zeros((1, 1, 7, 5), np.float32), race_net.ruled_out(course))
    assert race_net.expected(endings.purses(now.board), *outlook)[0] == pytest.approx(game.money, abs=0.01)


@pytest.mark.parametrize("variants", VARIANT_SETS, ids="+".join)
@pytest.mark.parametrize("seats", [2, 5])
def test_the_compiled_rollouts_follow_the_rules(seats, variants):
    need("cc")
    (now, game), rng = dealt(seats, variants, seats), np.random.default_rng(seats)
    lanes = expert.lanes()
    dice, won = expert.FACES[rng.integers(6, size=(expert.TURNS, lanes))], np.zeros((6, lanes), np.int16)
    beliefs = expert.Beliefs(now)
    beliefs.weights[:, :, 1:] = 0
    told = expert.describe(now.board, RaceProgress.at_the_gates(now.board), beliefs, np.arange(1), 0, 0, -1, rng)
    expert.library().play_out(*map(expert.pointer, told), 3 * 4 + 1, expert.pointer(dice), expert.pointer(won))
    for lane in range(0, lanes, lanes // 8):
        (real, _), rolls = apply(game, Bet(5, 1)), iter(list(dice[:, lane]) * 9)
        while real.turn is not None:
            rolling = real.phase is Phase.ROLLING
            real, _ = apply(
                real, Roll(list(Symbol)[next(rolls)]) if rolling else steady.choose(view_of(real, real.turn))
            )
        assert tuple(won[:seats, lane].clip(0)) == real.money


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc/cpuinfo")
def test_its_vectors_are_as_wide_as_the_processors():
    need("cc")
    flags = Path("/proc/cpuinfo").read_text().split()
    assert 16 * expert.lanes() == (512 if "avx512bw" in flags else 256 if "avx2" in flags else 128)


@pytest.mark.parametrize(("seats", "pools"), [(1, 1), (3, 3)])
def test_the_gradients_are_the_nets(seats, pools):
    rng = np.random.default_rng(0)
    weights = {name: each.astype(float) for name, each in learner.fresh_weights(5, 8, 2, pools, 2, rng).items()}
    inputs, slope, trace = rng.normal(size=(2, seats, 7, 5)), rng.normal(size=(2, seats, 7, 2)), []
    before = (net.run(weights, inputs, trace) * slope).sum()
    for name, gradient in learner.gradients(weights, inputs, trace, slope).items():
        nudge = rng.normal(size=gradient.shape) * 1e-7
        after = (net.run(weights | {name: weights[name] + nudge}, inputs) * slope).sum()
        assert after - before == pytest.approx((gradient * nudge).sum(), rel=1e-3)


@pytest.mark.slow
def test_training_from_nothing_gives_nets_shaped_like_ours(tmp_path):
    need("cc")
    command = [sys.executable, "-m", "training", "--minutes", "0.001", "--out", tmp_path / "new.npz"]
    subprocess.run(command, env=ENVIRONMENT, cwd=ROOT / "scripts", check=True)
    with np.load(tmp_path / "new.npz") as stored:
        for name in ("race", "bets"):
            new = {key: each.shape for key, each in net.split(stored, name).items() if np.isfinite(each).all()}
            assert new == {key: each.shape for key, each in net.trained(name).items()}


@pytest.mark.slow
@pytest.mark.parametrize("variants", [(), ("hidden-bets", "crowded-track")], ids="+".join)
def test_bots_play_the_same_game_with_compiled_rollouts(variants, monkeypatch):
    need("cc")
    table = (policy("champion"), policy("expert"), policy("expert"))
    game, _ = play_game(table, variants := tuple(map(Variant, variants)), "1", sprint=True)
    monkeypatch.setattr(rollout, "run", expert.run)
    assert play_game(table, variants, "1", sprint=True)[0] == game
