"""The `--data-dir` flag."""

from argparse import Namespace
from pathlib import Path

from wc_net.storage.folder import default_folder


def chosen_folder(arguments: Namespace) -> Path:
    """Return the data folder that `--data-dir` names, or else the usual one."""
    named: Path | None = arguments.data_dir
    return named or default_folder()
