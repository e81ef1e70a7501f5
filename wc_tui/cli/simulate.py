"""The command `winners-circle simulate`."""

import secrets
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.progress import track

from wc_core import chance
from wc_core.components import CARDS, MAX_SEATS, MIN_SEATS, Variant, sorted_variants
from wc_core.record import Record
from wc_core.simulation import BOT_NAMES
from wc_tui.cli.deck_file import read_deck
from wc_tui.errors import BAD_INPUT, DONE, CommandError
from wc_tui.files.records import new_record_paths, write_record_file
from wc_tui.reports.simulation import simulation_json, simulation_text
from wc_tui.simulation.plan import SimulationPlan
from wc_tui.simulation.pool import play_games
from wc_tui.simulation.timing import TimedGame
from wc_tui.simulation.totals import SeatTotals, add_to_totals


def run(arguments: Namespace) -> int:
    """Play bots against each other, save the records if that is asked for, and print each seat's results."""
    plan = _parse_plan(arguments)
    record_paths = new_record_paths(arguments.records, plan.games) if arguments.records else None
    totals = [SeatTotals(bot) for bot in plan.bots]
    for played in _with_progress_bar(play_games(plan), plan.games):
        add_to_totals(totals, played)
        if record_paths is not None:
            write_record_file(next(record_paths), Record(plan.player_names, played.game))
    print(simulation_json(plan, totals) if arguments.json else simulation_text(plan, totals))
    return DONE


def _parse_plan(arguments: Namespace) -> SimulationPlan:
    """Check the flags, and return what they ask to be played. Without `--seed`, the seed is random."""
    bots = tuple(name.strip() for name in arguments.bots.split(","))
    _check_names(bots, BOT_NAMES, "bot")
    _check_names(arguments.variant, tuple(Variant), "variant")
    if not MIN_SEATS <= len(bots) <= MAX_SEATS:
        raise CommandError(f"--bots needs {MIN_SEATS} to {MAX_SEATS} bots, with commas between them.", BAD_INPUT)
    variants = sorted_variants(arguments.variant)
    cards = read_deck(arguments.deck).cards if arguments.deck else CARDS
    if Variant.DIVERSE_FIELD in variants and not chance.gives_diverse_fields(cards):
        raise CommandError(f"{arguments.deck} has too few different heads to give three diverse fields.", BAD_INPUT)
    seed = secrets.randbits(32) if arguments.seed is None else arguments.seed
    return SimulationPlan(bots, arguments.games, seed, variants, arguments.sprint, cards)


def _check_names(names: Sequence[str], known: Sequence[str], kind: str) -> None:
    """Raise CommandError, listing the known names of this kind, if any of `names` is not one of them."""
    for name in names:
        if name not in known:
            raise CommandError(f"there is no {kind} {name!r}. The {kind}s are: {', '.join(known)}.", BAD_INPUT)


def _with_progress_bar(games: Iterable[TimedGame], count: int) -> Iterable[TimedGame]:
    """Pass the games through, showing a progress bar on standard error if that is a terminal."""
    console = Console(stderr=True)
    return track(games, "Playing", count, console=console, transient=True, disable=not sys.stderr.isatty())
