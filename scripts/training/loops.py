"""The two training loops, which run in separate processes.

The bet net's process places bets, and puts `(betting, games)` on the `races_to_run` queue. The race net's process runs
those races, and puts `(its latest weights, games)` on the `race_results` queue. None on either queue means the end.
"""

import math
import queue
import time
from collections import defaultdict, deque
from contextlib import suppress
from functools import partial

import numpy as np

from training import bet_play, race_play, weights_file
from training.games import BetStyle, GameBatch, draw, empty_setup, random_rules
from training.learner import Learner, ReplayBuffer, random_weights
from wc_core.bots.learned import bet_features, bet_net, endings, race_features, race_net
from wc_core.bots.learned.batches import RaceProgress
from wc_core.bots.learned.betting import BettingState

_GAMES_AT_ONCE = 128
# Each example is learned from this many times, on average.
_USES_PER_EXAMPLE = 1.5

_RACE_BATCH_SIZE = 192
_RACE_BUFFER_SIZE = 120_000
# The bet net's targets come from the race net's view at the gates, so that position is added this many more times.
_EXTRA_COPIES_OF_THE_START = 3

_BET_BATCH_SIZE = 96
_BET_BUFFER_SIZE = 30_000
# After each batch of games, the bet net learns from one part in this many of its backlog of examples.
_BACKLOG_DIVISOR = 8
# How often a race with two, one and no races to come is dealt. The last race is the hardest to learn.
_RACES_TO_COME_SHARES = {2: 0.32, 1: 0.26, 0: 0.42}
_UNFINISHED_BATCHES_KEPT = 40
# Over a whole run, the bet net is copied this many times, to serve as a rival later.
_SNAPSHOTS = 30
_REPORTS = 20


class Schedule:
    """The clock of a training run, which starts when this is created."""

    def __init__(self, minutes, peak_rate):
        self._started = time.monotonic()
        self._seconds = minutes * 60
        self._peak_rate = peak_rate

    @property
    def progress(self):
        """Return the share of the run's time that has passed. It is over 1 once the time is up."""
        return (time.monotonic() - self._started) / self._seconds

    @property
    def learning_rate(self):
        """Return the learning rate, which falls along a cosine from its peak to 2% of that."""
        return self._peak_rate * (0.02 + 0.49 * (1 + math.cos(math.pi * min(1, self.progress))))


def untrained_weights(rng):
    """Return random weights for the race net and for the bet net."""
    # The features of any one race show how many input channels each net needs.
    setup = empty_setup(games=1, seats=2, variants=(), sprint=False)
    at_the_gates = RaceProgress.at_the_gates(setup)
    race_inputs = race_features.features(setup, race_features.seat_features(setup), at_the_gates, np.arange(1))
    bet_inputs = bet_features.features(BettingState.start(setup))
    race_weights = random_weights(
        race_inputs.shape[-1], width=96, layers=4, pools=1, outputs=race_net.OUTCOMES, rng=rng
    )
    bet_weights = random_weights(bet_inputs.shape[-1], width=64, layers=3, pools=3, outputs=1, rng=rng)
    return race_weights, bet_weights


def train_race_net(weights, schedule, races_to_run, race_results):
    """Run each batch of races that arrives, learn from it, and send back the games and the latest weights."""
    rng = np.random.default_rng(1)
    learner = Learner(weights)
    buffer = ReplayBuffer(_RACE_BUFFER_SIZE)
    while message := races_to_run.get():
        betting, games = message
        setup, money, history = race_play.run_races(learner.weights, betting, games.players["move_style"], rng)

        # The targets lean more on the net's own estimates as it improves, over the first quarter of the run.
        bootstrap_weight = 0.05 + 0.2 * min(1, 4 * schedule.progress)
        examples = list(race_play.examples(learner.weights, history, bootstrap_weight))
        at_the_gates = examples[-1]
        for batch in examples + [at_the_gates] * _EXTRA_COPIES_OF_THE_START:
            buffer.add(*batch)

        new_examples = sum(len(turn.races) for turn in history)
        for _ in range(int(_USES_PER_EXAMPLE * new_examples / _RACE_BATCH_SIZE)):
            inputs, impossible, targets = buffer.sample(_RACE_BATCH_SIZE, rng)
            learner.learn(inputs, partial(_race_loss_gradient, impossible, targets), schedule.learning_rate)
        race_results.put((learner.weights, games.after_payout(setup, money)))
    race_results.put(None)


def _race_loss_gradient(impossible, targets, outputs):
    """Return the gradient of the mean cross-entropy with respect to the race net's outputs."""
    chances = race_net.horse_chances(*race_net.chances_from_outputs(outputs, impossible))
    return ((chances - targets) * ~impossible / _RACE_BATCH_SIZE)[:, None]


def train_bet_net(race_weights, weights, schedule, races_to_run, race_results, path):
    """Place bets and learn from them until the time is up. Report progress, and save both nets to `path`."""
    rng = np.random.default_rng(2)
    learner = Learner(weights)
    snapshots = []
    # The key is the number of races to come.
    unfinished_games = defaultdict(lambda: deque(maxlen=_UNFINISHED_BATCHES_KEPT))
    # Examples from tables of different sizes have different shapes, so the key of these two is the number of seats.
    buffers = defaultdict(lambda: ReplayBuffer(_BET_BUFFER_SIZE))
    backlog = defaultdict(int)
    report = ProgressReport()

    while schedule.progress < 1:
        if schedule.progress * _SNAPSHOTS >= len(snapshots):
            snapshots.append({name: array.copy() for name, array in learner.weights.items()})
        for latest_race_weights, games in _drain(race_results):
            race_weights = latest_race_weights
            unfinished_games[games.setup.races_to_come].append(games)
        # The oldest quarter of the snapshots is not used.
        earlier_weights = snapshots[rng.integers(len(snapshots) // 4, len(snapshots))]
        nets = {BetStyle.NET: learner.weights, BetStyle.EARLIER_NET: earlier_weights}

        # This is checked before betting. Otherwise small tables, whose betting is quick, would seldom find room.
        queue_has_room = not races_to_run.full()
        games = _choose_games(unfinished_games, rng).deal(rng)
        states, greedy_chances = bet_play.place_bets(games, nets, rng)
        if queue_has_room:
            races_to_run.put((states[-1], games))

        final_chances = _win_chances_at_the_gates(race_weights, states[-1].setup)
        seats = games.setup.seats
        for batch in bet_play.examples(learner.weights, states, greedy_chances, final_chances):
            buffers[seats].add(*batch)
        backlog[seats] += len(states) * _GAMES_AT_ONCE * _USES_PER_EXAMPLE
        _learn_from_backlog(learner, buffers, backlog, schedule, rng)

        report.add(games, final_chances)
        if report.is_due(schedule.progress):
            report.print_and_reset(schedule.progress)
            weights_file.save(path, race_weights, learner.weights)

    races_to_run.put(None)
    while message := race_results.get():
        race_weights, _games = message
    weights_file.save(path, race_weights, learner.weights)


def _drain(messages):
    """Yield whatever is in a queue, without waiting for more."""
    with suppress(queue.Empty):
        while True:
            yield messages.get_nowait()


def _choose_games(unfinished_games, rng):
    """Return a batch of games that have reached a randomly chosen race, or new games if there is none.

    Earlier races are really run rather than made up, because the nets read too much into made-up habits.
    """
    races_to_come = draw(_RACES_TO_COME_SHARES, rng)
    batches = unfinished_games[races_to_come]
    if batches:
        return batches[rng.integers(len(batches))]
    seats, variants, sprint = random_rules(rng)
    return GameBatch.start(_GAMES_AT_ONCE, seats, variants, sprint, rng)


def _win_chances_at_the_gates(race_weights, setup):
    """Return each seat's chance of the game by the race net, as (races, seats), once all bets are down."""
    prediction = race_net.predict(race_weights, setup, RaceProgress.at_the_gates(setup), np.arange(setup.race_count))
    chances_by_ending = endings.win_chances(endings.money_after_payout(setup), setup.races_to_come)
    return race_net.expected_value(chances_by_ending, *prediction)


def _learn_from_backlog(learner, buffers, backlog, schedule, rng):
    """Train the bet net on part of its backlog, and reduce that. Taking only a part mixes tables of all sizes."""
    for _ in range(int(sum(backlog.values()) / _BACKLOG_DIVISOR / _BET_BATCH_SIZE)):
        seats = rng.choice(list(backlog), p=np.array(list(backlog.values())) / sum(backlog.values()))
        backlog[seats] = max(1, backlog[seats] - _BET_BATCH_SIZE)
        inputs, base_scores, targets = buffers[seats].sample(_BET_BATCH_SIZE, rng)
        learner.learn(inputs, partial(_bet_loss_gradient, base_scores, targets), schedule.learning_rate)


def _bet_loss_gradient(base_scores, targets, outputs):
    """Return the gradient of the mean cross-entropy with respect to the bet net's outputs."""
    errors = bet_net.chances_from_outputs(outputs, base_scores) - targets
    return np.broadcast_to(errors[:, :, None, None] / _BET_BATCH_SIZE, outputs.shape)


class ProgressReport:
    """The line printed now and then: the net's own estimate of its chances against experts and against habits."""

    def __init__(self):
        self._reports_printed = 0
        self._races = 0
        # The key is (seats, the rivals' style, whether bets are hidden).
        self._chances = defaultdict(list)

    def add(self, games, chances):
        """Record the net's chances in last races where all rivals bet in one style. `chances` is (games, seats)."""
        setup = games.setup
        self._races += setup.race_count
        if setup.factor == 1 or (setup.hidden and setup.seats != 4):
            return
        own_chances = chances[np.arange(setup.race_count), setup.own_seat]
        # The net's own style sorts first.
        rival_styles = np.sort(games.players["bet_style"], axis=1)[:, 1:]
        for style in (BetStyle.EXPERT, BetStyle.HABIT):
            all_alike = (rival_styles == style).all(axis=1)
            self._chances[setup.seats, style.name, setup.hidden] += own_chances[all_alike].tolist()

    def is_due(self, progress):
        """Return whether the run has gone far enough for the next report."""
        return progress * _REPORTS >= self._reports_printed + 1

    def print_and_reset(self, progress):
        """Print the mean chances since the last report, for tables of two, four and six."""
        means = [
            f"{seats} {style.lower()}{' hidden' if hidden else ''} {np.mean(chances):.0%}"
            for (seats, style, hidden), chances in sorted(self._chances.items())
            if seats % 2 == 0
        ]
        print(f"{progress:.0%}, {self._races} races' bets. By seats, it expects: {', '.join(means)}", flush=True)
        self._reports_printed += 1
        self._chances.clear()
