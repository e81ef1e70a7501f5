"""The command `winners-circle export`."""

from argparse import Namespace

from wc_core.record import write_record
from wc_tui.cli.folder import chosen_folder
from wc_tui.cli.output import write_bytes
from wc_tui.data_folder.saved_games import find_record
from wc_tui.errors import DONE


def run(arguments: Namespace) -> int:
    """Print or save a finished game's record, which is UTF-8 whatever the locale."""
    record = find_record(chosen_folder(arguments), arguments.id)
    write_bytes(write_record(record).encode(), arguments.output)
    return DONE
