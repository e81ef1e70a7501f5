"""`winners-circle deck`."""

from argparse import Namespace
from statistics import median

from msgspec.structs import astuple

from wc_core.chance import gives_diverse_fields
from wc_core.components import CARDS, DIE, Card
from wc_tui.cli import DONE
from wc_tui.cli.deck_file import read_deck
from wc_tui.cli.output import write_bytes
from wc_tui.cli.spreadsheet import csv_bytes
from wc_tui.decks.header import COLUMNS

_TOLERANCE = 0.1


def _pace(card: Card) -> float:
    return sum(map(card.speed, DIE)) / len(DIE)


def run(arguments: Namespace) -> int:
    cards = CARDS if arguments.file is None else read_deck(arguments.file).cards
    if arguments.output or arguments.file is None:
        # A file that is there may be a deck that someone has worked on, and it cannot be made again.
        write_bytes(csv_bytes([COLUMNS, *map(astuple, cards)]), arguments.output, overwrite=False)
    if arguments.file is not None:
        _print_check(cards)
    return DONE


def _print_check(cards: tuple[Card, ...]) -> None:
    usual = median(map(_pace, cards))
    print(f"{len(cards)} horses. The middle one averages {usual:.1f} spaces a roll, and the rulebook's all average 5.")
    odd = [
        card for card in sorted(cards, key=_pace, reverse=True) if round(abs(_pace(card) / usual - 1), 6) > _TOLERANCE
    ]
    for card in odd:
        print(f"Too {'strong' if _pace(card) > usual else 'weak'}: {card.name}, at {_pace(card):.1f}.")
    if not odd:
        print(f"All are within {_TOLERANCE:.0%} of that.")
    if not gives_diverse_fields(cards):
        print("It cannot be used with the diverse field, which needs three sets of seven different head values.")
