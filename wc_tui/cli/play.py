"""The command `winners-circle play`."""

from argparse import Namespace

from wc_net.clock import Speed
from wc_tui.cli.deck_file import read_deck
from wc_tui.cli.folder import chosen_folder
from wc_tui.errors import DONE
from wc_tui.launch.play import play_locally


def run(arguments: Namespace) -> int:
    """Play on this terminal, with no network."""
    deck = read_deck(arguments.deck) if arguments.deck else None
    play_locally(chosen_folder(arguments), Speed(arguments.speed), deck, plain=arguments.plain)
    return DONE
