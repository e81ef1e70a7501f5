"""The `--deck` flag, and the file that `deck` checks."""

from pathlib import Path

from wc_net.storage.rows import Deck
from wc_tui.decks import files
from wc_tui.errors import BAD_INPUT, CommandError


def read_deck(path: Path) -> Deck:
    """Read the deck that the command line names, or raise CommandError with the cause."""
    try:
        return files.read_deck(path)
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}.", BAD_INPUT) from None
    except ValueError as error:
        raise CommandError(f"{path}: {error}.", BAD_INPUT) from None
