"""How strong the bots are, how alike they bet, how accurate the odds are, and how the review ranks the levels."""

import argparse
import statistics
from collections import Counter
from functools import partial
from random import Random

import numpy as np
from bot_styles import TRAINED_STYLES, UNSEEN_STYLES, erratic
from training import expert

from wc_core import review
from wc_core.actions import Choice
from wc_core.bots import Level, analysis, rollout
from wc_core.components import HORSES, Variant
from wc_core.record import Record
from wc_core.simulation import play_game, policy, win_share_interval
from wc_core.view import view_with_history
from wc_net import workers
from wc_tui.simulation.timing import play_timed_game

_MOMENTS_PER_GAME = 30
_CALIBRATION_BINS = 10
_Z_95 = 1.96

# The rows of the strength table. Each has the rivals' policy, the number of rivals, and the variants.
ROWS = {
    "three-experts": (policy("expert"), 3, ()),
    "hidden-bets": (policy("expert"), 3, (Variant.HIDDEN_BETS,)),
    "one-expert": (policy("expert"), 1, ()),
    "five-experts": (policy("expert"), 5, ()),
    **{name: (style, 3, ()) for name, style in (TRAINED_STYLES | UNSEEN_STYLES).items()},
    **{name: (policy(name), 3, ()) for name in ("steady", "novice")},
}


def _play_strength_game(bot, row, seed, compiled, number):
    """Play one game of a row, and return the bot's share of the win and the seconds that each of its decisions took."""
    if compiled:
        rollout.run = expert.run
    rival, rival_count, variants = ROWS[row]
    bot_seat = number % (rival_count + 1)
    policies = [policy(bot) if seat == bot_seat else rival for seat in range(rival_count + 1)]
    game, seconds = play_timed_game(policies, variants, f"{seed} {row} {number}")
    win_share = 1 / len(game.winners) if bot_seat in game.winners else 0
    return win_share, seconds[bot_seat]


def print_strength(pool, arguments):
    """Print, for each row, how often the bot wins and how long its decisions take."""
    games = arguments.games
    for row in arguments.rows or ROWS:
        play = partial(_play_strength_game, arguments.bot, row, arguments.seed, arguments.compiled)
        results = list(pool.map(play, range(games), chunksize=4))
        wins = sum(win_share for win_share, _ in results)
        low, high = win_share_interval(wins, games)
        line = f"{arguments.bot}, {row}: {wins / games:.1%} ({low:.1%} to {high:.1%}) of {games}"
        if not arguments.compiled:
            seconds = [decision for _, decisions in results for decision in decisions]
            line += f"; a decision takes {statistics.median(seconds) * 1000:.1f} ms"
            line += f", and at most {max(seconds) * 1000:.0f}"
        print(line, flush=True)


def _most_seats_alike(seed, compiled, number):
    """Play a sprint among four `champion` bots, and return the size of the largest group that made the same bets."""
    if compiled:
        rollout.run = expert.run
    game = play_game([policy("champion")] * 4, (), f"{seed} {number}", sprint=True)
    bets_by_seat = (
        frozenset((bet.horse, bet.chip) for bet in game.race.bets if bet.seat == seat) for seat in range(game.seats)
    )
    return max(Counter(bets_by_seat).values())


def print_likeness(pool, arguments):
    """Print how often two, three or all of four `champion` bots make the same bets in a sprint."""
    play = partial(_most_seats_alike, arguments.seed, arguments.compiled)
    group_sizes = np.array(list(pool.map(play, range(arguments.games), chunksize=4)))
    for size in (2, 3, 4):
        print(f"{size} or more bet alike in {(group_sizes >= size).mean():.1%} of {arguments.games} sprints")


def _sample_odds(seed, number):
    """Play one game, and return (seat 0's odds, what happened) for each horse at some random moments of it."""
    strong_bot = "expert" if number % 4 < 2 else "champion"
    policies = (policy("steady"), policy("novice"), erratic, policy(strong_bot))
    variants = (Variant.HIDDEN_BETS,) if number % 2 else ()
    game = play_game(policies, variants, f"{seed} {number}")
    moments = [state for _, state, _ in Record(("",) * len(policies), game).steps() if state.turn is not None]
    samples = []
    for moment in Random(number).sample(moments, _MOMENTS_PER_GAME):
        race = game.races[len(moment.races) - 1]
        for horse, odds in zip(HORSES, analysis.odds(view_with_history(moment, 0), number), strict=True):
            happened = (race.podium[0] == horse, horse in race.podium, race.payout.last == horse)
            samples.append((odds, happened))
    return samples


def print_calibration(pool, arguments):
    """Print a table that compares the odds given with how often those things happened."""
    games = arguments.games
    samples_by_game = pool.map(partial(_sample_odds, arguments.seed), range(games))
    # (samples, the odds given or what happened, win or first three or last)
    samples = np.array([sample for game_samples in samples_by_game for sample in game_samples], float)
    print(f"{len(samples)} horses' odds from {games} games. Each cell: mean chance given, share that did it (how many)")
    print("| Given | Win | First three | Last |\n|---|---|---|---|")
    percent_per_bin = 100 // _CALIBRATION_BINS
    for index in range(_CALIBRATION_BINS):
        cells = []
        for given, happened in samples.transpose(2, 1, 0):
            in_bin = np.minimum(given * _CALIBRATION_BINS, _CALIBRATION_BINS - 1).astype(int) == index
            if in_bin.any():
                cells.append(f"{given[in_bin].mean():.0%}, {happened[in_bin].mean():.0%} ({in_bin.sum()})")
            else:
                cells.append("")
        print(f"| {index * percent_per_bin}-{(index + 1) * percent_per_bin}% | {' | '.join(cells)} |")


def _review_one_game(seed, number):
    """Play and review a game among all four levels, and return (accuracy, chance given away) for each level."""
    seating = Random(number).sample(list(Level), len(Level))
    variants = (Variant.HIDDEN_BETS,) if number % 4 == 0 else ()
    game = play_game(list(map(policy, seating)), variants, f"{seed} {number}")
    before = game.unplayed
    assessments = []
    for action, after, _events in Record(("",) * len(seating), game).steps():
        if isinstance(action, Choice):
            assessments.append(analysis.assess(before, action))
        before = after
    seats = [seating.index(level) for level in Level]
    return [(review.accuracy(assessments, seat), review.given_away(assessments, seat)) for seat in seats]


def print_reviews(pool, arguments):
    """Print each level's mean accuracy and chance given away, with 95% margins."""
    # (games, levels, accuracy or chance given away)
    scores = np.array(list(pool.map(partial(_review_one_game, arguments.seed), range(arguments.games))))
    means = scores.mean(axis=0)
    margins = _Z_95 * scores.std(axis=0) / len(scores) ** 0.5
    for level, (accuracy, lost), (accuracy_margin, lost_margin) in zip(Level, means, margins, strict=True):
        print(f"{level}: accuracy {accuracy:.1%} ± {accuracy_margin:.1%}, gave away {lost:.1%} ± {lost_margin:.1%}")


if __name__ == "__main__":
    measurements = {
        "strength": print_strength,
        "likeness": print_likeness,
        "calibration": print_calibration,
        "reviews": print_reviews,
    }
    parser = argparse.ArgumentParser(prog="scripts/measure-bots", description=__doc__)
    parser.add_argument("what", choices=measurements)
    parser.add_argument("games", type=int, nargs="?", default=200)
    parser.add_argument("--bot", choices=list(Level), default="champion")
    parser.add_argument("--rows", nargs="+", choices=ROWS, metavar="ROW", help=f"any of {', '.join(ROWS)}")
    parser.add_argument("--compiled", action="store_true", help="the same games sooner, with rollouts in C")
    parser.add_argument("--seed", default="0")
    arguments = parser.parse_args()
    with workers.process_pool(workers.cores()) as pool:
        measurements[arguments.what](pool, arguments)
