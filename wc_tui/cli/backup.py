"""The command `winners-circle backup`."""

from argparse import Namespace

from wc_net.storage.backup import back_up
from wc_net.text import strip_controls
from wc_tui.cli.folder import chosen_folder
from wc_tui.data_folder.stores import storage_errors_explained
from wc_tui.errors import DONE


def run(arguments: Namespace) -> int:
    """Copy the data folder, and print what was copied."""
    with storage_errors_explained():
        names = back_up(chosen_folder(arguments), arguments.folder)
    print(strip_controls(f"Copied {', '.join(names)} to {arguments.folder}. To restore, use it as the data folder."))
    return DONE
