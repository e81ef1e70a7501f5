"""How well the odds are calibrated, and how `expert` does against styles that it does not model."""

import argparse
from functools import partial
from random import Random

import numpy as np

from wc_core import bots
from wc_core.actions import Bet, Move
from wc_core.bots import Level, analysis, steady
from wc_core.components import HORSES, Variant
from wc_core.record import Record
from wc_core.state import Phase
from wc_core.view import view_of
from wc_net import workers
from wc_tui.cli.simulate import interval, play_game, policy


def _scored(score, view, rng):
    """Any horse, with any chip; and then the move with the best score."""
    if view.phase is Phase.BETTING:
        return Bet(rng.choice([horse for horse in HORSES if not view.bet(view.seat, horse)][:4]), rng.choice(view.hand))
    return Move(max(view.landings, key=lambda each: score(view, each.horse) * steady.gain(view, each)).horse)


def _selfish(view, horse):
    return bet.units if (bet := view.bet(view.seat, horse)) else -0.1


def _vengeful(view, horse):
    """Against the richest rival, and against seat 0 while nobody is richer."""
    target = max((seat for seat in range(view.seats) if seat != view.seat), key=view.money.__getitem__)
    return _selfish(view, horse) - (2 * bet.units if (bet := view.bet(target, horse)) else 0)


def _erratic(view, rng):
    return rng.choice(view.choices) if rng.random() < 0.25 else bots.choose(Level.STEADY, view, rng)


STYLES = {"selfish": partial(_scored, _selfish), "vengeful": partial(_scored, _vengeful), "erratic": _erratic}


def styles(pool, games):
    for name, style in {"novice": policy("novice"), **STYLES}.items():
        play = partial(play_game, (policy("expert"), style, style, style), ())
        wins = sum((0 in game.winners) / len(game.winners) for game, _ in pool.map(play, map(str, range(games))))
        low, high = interval(wins, games)
        print(f"expert against three {name}: {wins / games:.1%} ({low:.1%} to {high:.1%}), {games} games", flush=True)


def _predictions(number):
    """Seat 0's odds at some moments of one game, each with whether it came true."""
    table = (policy("steady"), policy("novice"), _erratic, policy("expert"))
    game, _ = play_game(table, (Variant.HIDDEN_BETS,) * (number % 2), str(number))
    moments = [each for _, each, _ in Record(("",) * 4, game).steps() if each.turn is not None]
    rows = []
    for moment in Random(number).sample(moments, 12):
        race = game.races[len(moment.races) - 1]
        for horse, shares in zip(HORSES, analysis.odds(view_of(moment, 0), number), strict=True):
            rows.append((shares, (race.podium[0] == horse, horse in race.podium, race.payout.last == horse)))
    return rows


def calibration(pool, games):
    rows = np.array([row for rows in pool.map(_predictions, range(games)) for row in rows], dtype=float)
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


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/measure-bots", description=__doc__)
    parser.add_argument("what", choices=("calibration", "styles"))
    parser.add_argument("games", type=int, nargs="?", default=200)
    arguments = parser.parse_args()
    with workers.process_pool(workers.cores()) as pool:
        {"calibration": calibration, "styles": styles}[arguments.what](pool, arguments.games)
