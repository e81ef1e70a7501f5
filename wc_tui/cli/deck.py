"""The command `winners-circle deck`."""

from argparse import Namespace

from wc_core.components import CARDS
from wc_tui.cli.deck_file import read_deck
from wc_tui.cli.output import write_bytes
from wc_tui.errors import DONE
from wc_tui.reports.deck import balance_text, deck_csv


def run(arguments: Namespace) -> int:
    """Print the rulebook's horses as CSV, or check the deck in a file. `--output` saves either one as CSV."""
    cards = CARDS if arguments.file is None else read_deck(arguments.file).cards
    if arguments.output or arguments.file is None:
        # An existing file may be a deck that someone has worked on, which could not be made again.
        write_bytes(deck_csv(cards), arguments.output, overwrite=False)
    if arguments.file is not None:
        print(balance_text(cards))
    return DONE
