"""`winners-circle export`."""

from argparse import Namespace

from wc_core.record import write_record
from wc_net.storage import games
from wc_net.text import inert
from wc_tui.cli import BAD_INPUT, DONE, CommandError
from wc_tui.cli.folder import data_folder, explained, stores_to_read
from wc_tui.cli.output import write_bytes


def run(arguments: Namespace) -> int:
    folder, game = data_folder(arguments), inert(arguments.id).strip().lower()
    with explained():
        for store in stores_to_read(folder):
            if record := games.record(store, game):
                # A record is UTF-8 whatever the locale.
                write_bytes(write_record(record).encode(), arguments.output)
                return DONE
            if games.exists(store, game):
                raise CommandError(f"game {game} is not finished, and its record would show hidden chips.", BAD_INPUT)
    raise CommandError(f"there is no game {game!r} in {folder}. `winners-circle games` lists them.", BAD_INPUT)
