"""`winners-circle simulate`: bots against each other, on every core."""

import json
import math
import secrets
import statistics
import sys
import time
from argparse import Namespace
from array import array
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from rich.console import Console
from rich.progress import track

from wc_core import bots, chance
from wc_core.actions import Action, Choice
from wc_core.bots import Level
from wc_core.components import CARDS, MAX_SEATS, MIN_SEATS, Card, Variant, in_order
from wc_core.record import Record, write_record
from wc_core.rules import apply
from wc_core.state import Game, Phase
from wc_core.view import View, recollection
from wc_net import workers
from wc_tui.cli import BAD_INPUT, DONE, CommandError
from wc_tui.cli.deck_file import read_deck

BOTS = ("random", *Level)
_Z_95 = 1.96
_BATCH = 2000
_TIMES_KEPT = 200_000


@dataclass
class _Tally:
    bot: str
    wins: float = 0
    money: int = 0
    seconds: "array[float]" = field(default_factory=lambda: array("f"))


Policy = Callable[[View, Random], Choice]
Played = tuple[Game, list[list[float]]]


def _at_random(view: View, rng: Random) -> Choice:
    return rng.choice(view.choices)


def policy(name: str) -> Policy:
    return _at_random if name == "random" else partial(bots.choose, Level(name))


def play_game(
    policies: tuple[Policy, ...],
    variants: tuple[Variant, ...],
    seed: str,
    *,
    sprint: bool = False,
    cards: tuple[Card, ...] = CARDS,
) -> Played:
    """A whole game, and the processor time of each seat's decisions. A forced move is no decision."""
    dice, wits = Random(f"{seed} dice"), Random(f"{seed} bots")
    game, seconds = Game(len(policies), variants, sprint=sprint), [list[float]() for _ in policies]
    while game.phase is not Phase.FINISHED:
        action: Action
        if game.turn is None:
            action = chance.deal(game, dice, cards)
        elif game.phase is Phase.ROLLING:
            action = chance.roll(dice)
        else:
            view, began = recollection(game, game.turn), time.process_time()
            action = policies[game.turn](view, wits)
            seconds[game.turn] += [time.process_time() - began] * (len(view.choices) > 1)
        game, _ = apply(game, action)
    return game, seconds


def interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    spread = _Z_95 * math.sqrt(wins * (games - wins) / games + _Z_95**2 / 4)
    low, high = ((wins + _Z_95**2 / 2 + sign * spread) / (games + _Z_95**2) for sign in (-1, 1))
    return max(0.0, low), min(1.0, high)


def run(arguments: Namespace) -> int:
    names = tuple(name.strip() for name in arguments.bots.split(","))
    _check(names, BOTS, "bot")
    _check(tuple(arguments.variant), tuple(Variant), "variant")
    if not MIN_SEATS <= len(names) <= MAX_SEATS:
        raise CommandError(f"--bots needs {MIN_SEATS} to {MAX_SEATS} bots, with commas between them.", BAD_INPUT)
    variants = in_order(arguments.variant)
    cards = read_deck(arguments.deck).cards if arguments.deck else CARDS
    if Variant.DIVERSE_FIELD in variants and not chance.gives_diverse_fields(cards):
        raise CommandError(f"{arguments.deck} has too few different heads to give three diverse fields.", BAD_INPUT)
    seed = secrets.randbelow(2**32) if arguments.seed is None else arguments.seed
    paths = _record_paths(arguments.records, arguments.games)
    players = tuple(f"{name} {seat}" for seat, name in enumerate(names, 1))
    tallies = [_Tally(name) for name in names]

    play = partial(play_game, tuple(map(policy, names)), variants, sprint=arguments.sprint, cards=cards)
    results = _play_games(
        play, seed, arguments.games, 1 if any(level.thinks and level in names for level in Level) else 10
    )
    bar = track(
        results,
        "Playing",
        arguments.games,
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    )
    for game, seconds in bar:
        for seat, tally in enumerate(tallies):
            tally.wins += (seat in game.winners) / len(game.winners)
            tally.money += game.money[seat]
            tally.seconds.extend(seconds[seat] if len(tally.seconds) < _TIMES_KEPT else ())
        if path := next(paths, None):
            _save(path, Record(players, game))

    seats = [_summary(tally, arguments.games) for tally in tallies]
    report = {"games": arguments.games, "seed": seed, "variants": variants, "sprint": arguments.sprint, "seats": seats}
    print(json.dumps(report) if arguments.json else "\n".join(_table(report)))
    return DONE


def _check(names: tuple[str, ...], known: tuple[str, ...], kind: str) -> None:
    for name in names:
        if name not in known:
            raise CommandError(f"there is no {kind} {name!r}. The {kind}s are: {', '.join(known)}.", BAD_INPUT)


def _play_games(play: Callable[[str], Played], seed: int, games: int, at_a_time: int) -> Iterator[Played]:
    pool = workers.process_pool(min(workers.cores(), games))
    try:
        # Each game has its own seed, so the results do not depend on how they are shared out.
        for start in range(0, games, _BATCH):
            seeds = [f"{seed} {number}" for number in range(start, min(games, start + _BATCH))]
            # Not `pool.map`, which cancels futures: see `Workers`.
            shares = [seeds[at : at + at_a_time] for at in range(0, len(seeds), at_a_time)]
            futures = [pool.submit(_play_each, play, share) for share in shares]
            for future in futures:
                yield from future.result()
    except BrokenExecutor:
        raise CommandError("a worker process was killed, perhaps for lack of memory.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _play_each(play: Callable[[str], Played], seeds: list[str]) -> list[Played]:
    return [play(seed) for seed in seeds]


def _record_paths(folder: Path | None, games: int) -> Iterator[Path]:
    """Numbered on from any that are there, so that nothing is overwritten."""
    if folder is None:
        return iter(())
    try:
        folder.mkdir(parents=True, exist_ok=True)
        numbers = [path.stem.removeprefix("game-") for path in folder.glob("game-*.json")]
    except OSError as error:
        raise CommandError(f"cannot write records to {folder}: {error.strerror}.") from None
    first = max((int(number) for number in numbers if number.isdecimal()), default=0) + 1
    return (folder / f"game-{number:06}.json" for number in range(first, first + games))


def _save(path: Path, record: Record) -> None:
    try:
        path.write_bytes(write_record(record).encode())
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror}.") from None


def _summary(tally: _Tally, games: int) -> dict[str, Any]:
    return {
        "bot": tally.bot,
        "wins": round(tally.wins, 3),
        "win_share": round(tally.wins / games, 4),
        "interval": [round(end, 4) for end in interval(tally.wins, games)],
        "mean_money": round(tally.money / games, 1),
        "median_decision_ms": round(statistics.median(tally.seconds) * 1000, 3),
    }


def _table(report: dict[str, Any]) -> Iterator[str]:
    games = "sprints" if report["sprint"] else "games"
    yield f"{report['games']} {games}, {', '.join(report['variants']) or 'classic'}, seed {report['seed']}"
    yield "Seat  Bot        Wins   95% interval   Mean money   Median decision"
    for number, seat in enumerate(report["seats"], 1):
        low, high = seat["interval"]
        money = f"${seat['mean_money']:,.0f}"
        wins = f"{seat['win_share']:7.1%}  {low:6.1%} -{high:6.1%}"
        yield f"{number:4}  {seat['bot']:8}{wins}{money:>12}{seat['median_decision_ms']:15.2f} ms"
