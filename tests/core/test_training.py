"""What `champion` is trained on, against the real rules; and that its nets can learn."""

import itertools
import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest

from tests.harness.games import VARIANT_SETS, for_all_seats_and_variants
from tests.harness.processes import ENVIRONMENT, ROOT, require_program
from wc_core.actions import Bet, Deal, Move, Roll
from wc_core.bots import rollout, steady
from wc_core.bots.learned import endings, net, race_net
from wc_core.bots.learned.batches import HORSE_COUNT, RaceProgress
from wc_core.bots.learned.betting import CHIP_VALUES, BettingState
from wc_core.components import DIE, MAX_SEATS, Card, Symbol, Variant
from wc_core.rules import apply
from wc_core.simulation import play_game, policy
from wc_core.state import Game, Phase
from wc_core.view import view_of

sys.path.append(str(ROOT / "scripts"))
from training import expert, learner
from training.beliefs import ChipBeliefs
from training.games import GameBatch


def deal_both_ways(seats, variants, seed):
    """Return the same first race as a `BettingState` and as a `Game`. An odd seed gives invented horses."""
    rng = np.random.default_rng(seed)
    games = GameBatch.start(1, seats, variants, sprint=False, rng=rng)
    setup = games.deal(rng, invented_deck_rate=seed % 2).setup
    field = tuple(Card(str(horse), *map(int, speeds)) for horse, speeds in enumerate(setup.speeds[0]))
    # Invented horses may share a head value, which a diverse field would refuse.
    other_variants = tuple(variant for variant in variants if variant is not Variant.DIVERSE_FIELD)
    game, _ = apply(Game(seats, other_variants), Deal(field, 0))
    return BettingState.start(setup), game


@for_all_seats_and_variants()
def test_the_arrays_follow_the_rules(seats, variants):
    betting, game = deal_both_ways(seats, variants, seed=seats)
    rng = Random(seats)
    while not betting.is_over:
        view = view_of(game, game.turn)
        assert {Bet(horse + 1, chip) for horse, chip in np.argwhere(betting.legal_bets[0])} == set(view.choices)
        assert betting.steady_horse[0, betting.seat].argmax() + 1 == steady.choose(view).horse
        bet = rng.choice(view.choices)
        betting = betting.after_bet(np.array([bet.horse - 1]), np.array([bet.chip]))
        game, _ = apply(game, bet)

    setup = betting.setup
    progress = RaceProgress.at_the_gates(setup)
    while game.turn is not None:
        assert not progress.is_over[0]
        roll = rng.choice(list(Symbol))
        game, _ = apply(game, Roll(roll))
        ends = progress.landings(setup.speeds, setup.crowded)[0, :, list(Symbol).index(roll)]
        landings = view_of(game, game.turn).landings
        by_the_arrays = [(index + 1, ends[index]) for index in np.flatnonzero(progress.movable)]
        assert by_the_arrays == [(landing.horse, landing.end) for landing in landings]
        horse = rng.choice(landings).horse
        progress = progress.after_move(np.array([horse - 1]), ends[[horse - 1]])
        game, _ = apply(game, Move(horse))

    # Once the race is over, only the real ending is possible, whatever the net says.
    outputs = np.zeros((1, 1, HORSE_COUNT, race_net.OUTCOMES), np.float32)
    prediction = race_net.chances_from_outputs(outputs, race_net.impossible_outcomes(progress))
    money = race_net.expected_value(endings.money_after_payout(setup), *prediction)[0]
    assert money == pytest.approx(game.money, abs=0.01)


@pytest.mark.parametrize("variants", VARIANT_SETS, ids="+".join)
@pytest.mark.parametrize("seats", [2, 5])
def test_the_compiled_rollouts_follow_the_rules(seats, variants):
    require_program("cc")
    betting, game = deal_both_ways(seats, variants, seed=seats)
    rng = np.random.default_rng(seats)
    lanes = expert.lanes()
    dice = expert.FACES[rng.integers(len(DIE), size=(expert.TURNS, lanes))]
    beliefs = ChipBeliefs(betting)
    # Every seat is believed to place its chips highest first, as `steady` does.
    beliefs.weights[:, :, 1:] = 0
    guesses = beliefs.sample(np.arange(1), seat=0, count=lanes, rng=rng)
    shared, races = expert.pack(betting.setup, RaceProgress.at_the_gates(betting.setup), guesses, bet_count=0)
    first_bet = Bet(5, 1)
    option = CHIP_VALUES * (first_bet.horse - 1) + first_bet.chip
    winnings = np.zeros((MAX_SEATS, lanes), np.int16)

    pointer = expert.pointer
    expert.library().play_out(pointer(shared), pointer(races), option, pointer(dice), pointer(winnings))

    for lane in range(0, lanes, lanes // 8):
        real, _ = apply(game, first_bet)
        rolls = itertools.cycle(list(Symbol)[index] for index in dice[:, lane])
        while real.turn is not None:
            action = Roll(next(rolls)) if real.phase is Phase.ROLLING else steady.choose(view_of(real, real.turn))
            real, _ = apply(real, action)
        assert tuple(winnings[:seats, lane].clip(0)) == real.money


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc/cpuinfo")
def test_the_compiled_vectors_are_as_wide_as_the_processors():
    require_program("cc")
    flags = Path("/proc/cpuinfo").read_text().split()
    if "avx512bw" in flags:
        vector_bits = 512
    elif "avx2" in flags:
        vector_bits = 256
    else:
        vector_bits = 128
    assert 16 * expert.lanes() == vector_bits


@pytest.mark.parametrize(("seats", "pools"), [(1, 1), (3, 3)])
def test_the_gradients_match_finite_differences(seats, pools):
    rng = np.random.default_rng(0)
    weights = learner.random_weights(inputs=5, width=8, layers=2, pools=pools, outputs=2, rng=rng)
    weights = {name: array.astype(float) for name, array in weights.items()}
    inputs = rng.normal(size=(2, seats, HORSE_COUNT, 5))
    output_gradient = rng.normal(size=(2, seats, HORSE_COUNT, 2))
    trace = []
    loss = (net.run(weights, inputs, trace) * output_gradient).sum()
    for name, gradient in learner.gradients(weights, inputs, trace, output_gradient).items():
        nudge = rng.normal(size=gradient.shape) * 1e-7
        nudged_loss = (net.run(weights | {name: weights[name] + nudge}, inputs) * output_gradient).sum()
        assert nudged_loss - loss == pytest.approx((gradient * nudge).sum(), rel=1e-3)


def shapes(weights):
    """Return the shape of each of a net's arrays, by name."""
    return {name: array.shape for name, array in weights.items()}


@pytest.mark.slow
def test_training_from_nothing_gives_nets_shaped_like_ours(tmp_path):
    require_program("cc")
    command = [sys.executable, "-m", "training", "--minutes", "0.001", "--out", tmp_path / "new.npz"]
    subprocess.run(command, env=ENVIRONMENT, cwd=ROOT / "scripts", check=True)
    with np.load(tmp_path / "new.npz") as stored:
        for name in ("race", "bets"):
            weights = net.extract_weights(stored, name)
            assert shapes(weights) == shapes(net.trained_weights(name))
            assert all(np.isfinite(array).all() for array in weights.values())


@pytest.mark.slow
@pytest.mark.parametrize("variants", [(), (Variant.HIDDEN_BETS, Variant.CROWDED_TRACK)], ids="+".join)
def test_bots_play_the_same_game_with_compiled_rollouts(variants, monkeypatch):
    require_program("cc")
    policies = (policy("champion"), policy("expert"), policy("expert"))
    with_numpy = play_game(policies, variants, "1", sprint=True)
    monkeypatch.setattr(rollout, "run", expert.run)
    with_c = play_game(policies, variants, "1", sprint=True)
    assert with_c == with_numpy
