"""Trains the race net on one core and the bet net on another, each against the other's latest."""

import argparse
import math
import multiprocessing
import os
import queue
import time
from collections import defaultdict, deque
from contextlib import suppress
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

from training import learner, playing, rivals
from training.learner import Examples, Learner
from training.playing import Games
from training.rivals import Style
from wc_core.bots.learned import bet_net, endings, net, race_features, race_net
from wc_core.bots.learned.batches import RaceProgress

WEIGHTS = Path(net.__file__).with_name("weights.npz")
_GAMES, _BATCH = 128, 192
# How often an example is learned from, on average.
_LESSONS = 1.5
# How often it deals a race with two, one and none to come. The last is the hardest, since every move turns on the sums.
_RACES = {2: 0.32, 1: 0.26, 0: 0.42}
_STANDINGS_KEPT = 40


class Schedule:
    def __init__(self, minutes, rate):
        self._began, self._seconds, self._rate = time.monotonic(), minutes * 60, rate

    @property
    def done(self):
        return (time.monotonic() - self._began) / self._seconds

    @property
    def rate(self):
        return self._rate * (0.02 + 0.49 * (1 + math.cos(math.pi * min(1, self.done))))


def _arrived(inbox):
    with suppress(queue.Empty):
        while True:
            yield inbox.get_nowait()


def _starting_weights(start, rng):
    if start:
        with np.load(start) as stored:
            return dict(net.split(stored, "race")), dict(net.split(stored, "bets"))
    board = rivals.new_board(1, 2, (), False)
    of_races = race_features.features(
        board, race_features.wishes(board), RaceProgress.at_the_gates(board), np.arange(1)
    ).shape[-1]
    of_bets = bet_net.features(bet_net.BettingState(board, 0, np.zeros(board.units.shape, np.int16))).shape[-1]
    return learner.fresh_weights(of_races, 96, 4, 1, 5, rng), learner.fresh_weights(of_bets, 64, 3, 3, 1, rng)


def train_races(weights, schedule, starts, news):
    """From the bets that the other process lays. It is sent the weights, and the games as they then stand."""
    rng, student, examples = np.random.default_rng(1), Learner(weights), Examples(120_000)
    while start := starts.get():
        betting, games = start
        games = games.settled(*playing.run_races(student.weights, betting, games.moving, rng, seen := []))
        for batch in playing.race_examples(student.weights, seen, 0.05 + 0.2 * min(1, 4 * schedule.done)):
            examples.add(*batch)
        # The bet net leans on the start, so that is seen more often.
        for _ in range(3):
            examples.add(*batch)
        for _ in range(int(_LESSONS * sum(len(each[0]) for each in seen) / _BATCH)):
            inputs, barred, targets = examples.sample(_BATCH, rng)

            def slope(scores, barred=barred, targets=targets):
                return ((race_net.by_horse(*race_net.from_scores(scores, barred)) - targets) * ~barred / _BATCH)[
                    :, None
                ]

            student.learn(inputs, slope, schedule.rate)
        news.put((student.weights, games))
    news.put(None)


def _next_games(standings, rng):
    """New ones, or some whose earlier races were really run: the nets read too much into made-up habits."""
    if kept := standings[rng.choice(list(_RACES), p=list(_RACES.values()))]:
        return kept[rng.integers(len(kept))]
    seats, variants, sprint = rivals.any_rules(rng)
    return Games(rivals.new_board(_GAMES, seats, variants, sprint), *rivals.styles(_GAMES, seats, rng))


def train_bets(race_weights, weights, schedule, starts, news, path):
    rng, student, earlier = np.random.default_rng(2), Learner(weights), []
    standings, everyone = defaultdict(lambda: deque(maxlen=_STANDINGS_KEPT)), np.arange(_GAMES)
    examples, owed, scores, reports, laid = defaultdict(lambda: Examples(30_000)), {}, defaultdict(list), 0, 0
    while schedule.done < 1:
        if schedule.done * 30 >= len(earlier):
            earlier.append({name: each.copy() for name, each in student.weights.items()})
        for latest, games in _arrived(news):
            race_weights = latest
            standings[games.board.races_to_come].append(games)
        nets = {Style.NET: student.weights, Style.EARLIER_NET: earlier[rng.integers(len(earlier) // 4, len(earlier))]}
        # Asked first, or else small tables, whose bets are soon laid, would seldom find room.
        wanted = not starts.full()
        states, regrets = playing.lay_bets(games := _next_games(standings, rng).dealt(rng), nets, rng)
        if wanted:
            starts.put((states[-1], games))
        board, seats = states[-1].board, games.board.seats
        outlook = race_net.outlook(race_weights, board, RaceProgress.at_the_gates(board), everyone)
        outcome = race_net.expected(endings.chances(endings.purses(board), board.races_to_come), *outlook)
        for batch in playing.bet_examples(student.weights, states, regrets, outcome):
            examples[seats].add(*batch)
        owed[seats], laid = owed.get(seats, 0) + len(states) * _GAMES * 1.5, laid + _GAMES
        rival_styles = np.sort(games.betting, axis=1)[:, [1, -1]]
        for style in (Style.EXPERT, Style.COPYCAT) if board.factor > 1 and (seats == 4 or not board.hidden) else ():
            scores[seats, style.name, board.hidden] += outcome[everyone, board.me][
                (rival_styles == style).all(axis=1)
            ].tolist()
        # What is owed is paid off gradually, so that tables of all sizes are learned from in turn.
        for _ in range(int(sum(owed.values()) / 8 / 96)):
            seats = rng.choice(list(owed), p=np.array(list(owed.values())) / sum(owed.values()))
            owed[seats] = max(1, owed[seats] - 96)
            inputs, base, targets = examples[seats].sample(96, rng)

            def slope(scores, base=base, targets=targets):
                return np.broadcast_to(
                    (bet_net.from_scores(scores, base) - targets)[:, :, None, None] / 96, scores.shape
                )

            student.learn(inputs, slope, schedule.rate)
        if schedule.done * 20 >= reports + 1:
            reports += 1
            wins = (
                f"{n} {name[:4].lower()}{' hidden' * hidden} {np.mean(each):.0%}"
                for (n, name, hidden), each in sorted(scores.items())
                if n % 2 == 0
            )
            print(f"{schedule.done:.0%}, {laid} races' bets. By seats, it expects: {', '.join(wins)}", flush=True)
            scores.clear()
            save(path, race_weights, student.weights)
    starts.put(None)
    while latest := news.get():
        race_weights = latest[0]
    save(path, race_weights, student.weights)


def save(path, race_weights, bet_weights):
    nets = {"race": race_weights, "bets": bet_weights}
    draft = path.with_suffix(".draft.npz")
    np.savez(draft, **{f"{name}/{key}": each for name, weights in nets.items() for key, each in weights.items()})
    draft.replace(path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/train-champion", description=__doc__)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--rate", type=float, default=1e-3, help="the greatest learning rate")
    parser.add_argument("--start", type=Path, help="go on from these weights")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    for_races, for_bets = _starting_weights(arguments.start, np.random.default_rng(0))
    plan, laid_bets, learned = (
        Schedule(arguments.minutes, arguments.rate),
        multiprocessing.Queue(4),
        multiprocessing.Queue(),
    )
    multiprocessing.Process(target=train_races, args=(for_races, plan, laid_bets, learned), daemon=True).start()
    train_bets(for_races, for_bets, plan, laid_bets, learned, arguments.out)
