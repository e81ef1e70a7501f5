"""A deck's file, as the commands use it."""

from pathlib import Path

from wc_net.storage.rows import Deck
from wc_tui.cli import BAD_INPUT, CommandError
from wc_tui.decks import files


def read_deck(path: Path) -> Deck:
    """Read a deck, or end the command with the cause."""
    try:
        return files.read_deck(path)
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}.", BAD_INPUT) from None
    except ValueError as error:
        raise CommandError(f"{path}: {error}.", BAD_INPUT) from None
