"""How strong the bots are, how well the odds are calibrated, and how the review ranks the levels."""

import argparse
import statistics
from functools import partial
from random import Random

import numpy as np
from bot_styles import UNMET, copycat, erratic
from training import expert

from wc_core import review
from wc_core.actions import Choice
from wc_core.bots import Level, analysis, rollout
from wc_core.components import HORSES, Variant
from wc_core.record import Record
from wc_core.view import recollection
from wc_net import workers
from wc_tui.cli.simulate import interval, play_game, policy

# The rival, how many of them, and the variants.
ROWS = {
    "three-experts": (policy("expert"), 3, ()),
    "hidden-bets": (policy("expert"), 3, (Variant.HIDDEN_BETS,)),
    "one-expert": (policy("expert"), 1, ()),
    "five-experts": (policy("expert"), 5, ()),
    "copycats": (copycat, 3, ()),
    **{name: (style, 3, ()) for name, style in UNMET.items()},
    **{name: (policy(name), 3, ()) for name in ("steady", "novice")},
}


def _one_game(bot, row, seed, compiled, number):
    if compiled:
        rollout.run = expert.run
    rival, count, variants = ROWS[row]
    seat = number % (count + 1)
    table = [policy(bot) if at == seat else rival for at in range(count + 1)]
    game, seconds = play_game(table, variants, f"{seed} {row} {number}")
    return (seat in game.winners) / len(game.winners), seconds[seat]


def strength(pool, arguments):
    games = arguments.games
    for row in arguments.rows or ROWS:
        one = partial(_one_game, arguments.bot, row, arguments.seed, arguments.compiled)
        results = list(pool.map(one, range(games), chunksize=4))
        wins, seconds = sum(won for won, _ in results), [each for _, times in results for each in times]
        low, high = interval(wins, games)
        share = f"{wins / games:.1%} ({low:.1%} to {high:.1%}) of {games}"
        times = f"; a decision takes {statistics.median(seconds) * 1000:.1f} ms, and at most {max(seconds) * 1000:.0f}"
        print(f"{arguments.bot}, {row}: {share}{'' if arguments.compiled else times}", flush=True)


def _predictions(seed, number):
    """Seat 0's odds at some moments of one game, each with whether it came true."""
    table = (policy("steady"), policy("novice"), erratic, policy("expert" if number % 4 < 2 else "champion"))
    game, _ = play_game(table, (Variant.HIDDEN_BETS,) * (number % 2), f"{seed} {number}")
    moments = [each for _, each, _ in Record(("",) * 4, game).steps() if each.turn is not None]
    rows = []
    for moment in Random(number).sample(moments, 30):
        race = game.races[len(moment.races) - 1]
        for horse, shares in zip(HORSES, analysis.odds(recollection(moment, 0), number), strict=True):
            rows.append((shares, (race.podium[0] == horse, horse in race.podium, race.payout.last == horse)))
    return rows


def calibration(pool, arguments):
    games = arguments.games
    rows = np.array(
        [row for rows in pool.map(partial(_predictions, arguments.seed), range(games)) for row in rows], float
    )
    print(f"{len(rows)} horses' odds from {games} games. Each cell: mean chance given, share that did it (how many)")
    print("| Given | Win | First three | Last |\n|---|---|---|---|")
    for tenth in range(10):
        cells = []
        for given, happened in rows.transpose(2, 1, 0):
            inside = np.minimum(given * 10, 9).astype(int) == tenth
            cells.append(
                f"{given[inside].mean():.0%}, {happened[inside].mean():.0%} ({inside.sum()})" if inside.any() else ""
            )
        print(f"| {tenth * 10}-{tenth * 10 + 10}% | {' | '.join(cells)} |")


def _reviewed(seed, number):
    """Each level's scores, in a game that has all four."""
    levels = Random(number).sample(list(Level), len(Level))
    game, _ = play_game(list(map(policy, levels)), (Variant.HIDDEN_BETS,) * (number % 4 == 0), f"{seed} {number}")
    before, found = game.unplayed, []
    for action, after, _events in Record(("",) * len(levels), game).steps():
        found += [analysis.assess(before, action)] if isinstance(action, Choice) else []
        before = after
    return [
        (review.accuracy(found, levels.index(level)), review.given_away(found, levels.index(level))) for level in Level
    ]


def reviews(pool, arguments):
    scores = np.array(list(pool.map(partial(_reviewed, arguments.seed), range(arguments.games))))
    margins = 1.96 * scores.std(axis=0) / len(scores) ** 0.5
    for level, (accuracy, lost), (doubt, margin) in zip(Level, scores.mean(axis=0), margins, strict=True):
        print(f"{level}: accuracy {accuracy:.1%} ± {doubt:.1%}, gave away {lost:.1%} ± {margin:.1%}")


if __name__ == "__main__":
    parts = {"strength": strength, "calibration": calibration, "reviews": reviews}
    parser = argparse.ArgumentParser(prog="scripts/measure-bots", description=__doc__)
    parser.add_argument("what", choices=parts)
    parser.add_argument("games", type=int, nargs="?", default=200)
    parser.add_argument("--bot", choices=list(Level), default="champion")
    parser.add_argument("--rows", nargs="+", choices=ROWS, metavar="ROW", help=f"any of {', '.join(ROWS)}")
    parser.add_argument("--compiled", action="store_true", help="the same games sooner, with rollouts in C")
    parser.add_argument("--seed", default="0")
    arguments = parser.parse_args()
    with workers.process_pool(workers.cores()) as pool:
        parts[arguments.what](pool, arguments)
