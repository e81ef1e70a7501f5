"""`winners-circle backup`."""

from argparse import Namespace

from wc_net.storage.backup import back_up
from wc_net.text import inert
from wc_tui.cli import DONE
from wc_tui.cli.folder import data_folder, explained


def run(arguments: Namespace) -> int:
    with explained():
        names = back_up(data_folder(arguments), arguments.folder)
    print(inert(f"Copied {', '.join(names)} to {arguments.folder}. To restore, use it as the data folder."))
    return DONE
