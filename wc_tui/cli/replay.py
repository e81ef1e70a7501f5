"""The command `winners-circle replay`. What `--json` does not need is imported late, so that it starts at once."""

import json
import os
from argparse import Namespace

from wc_core import record as records
from wc_core.record import Record
from wc_tui.errors import DONE
from wc_tui.files.records import read_record_file
from wc_tui.system.streams import has_screen


def run(arguments: Namespace) -> int:
    """Check a record, and then print its result as JSON, show its review, or print its moves as text."""
    record = read_record_file(arguments.file)
    if arguments.json:
        print(json.dumps(records.result(record)))
    elif has_screen() and record.game.winners:
        _show_review(record)
    else:
        _print_narration(record)
    return DONE


def _show_review(record: Record) -> None:
    """Open the game's review on this terminal."""
    import asyncio

    from wc_tui.launch.local import run_review_locally

    asyncio.run(run_review_locally(record))


def _print_narration(record: Record) -> None:
    """Print what happened in the game, in the language that the environment names."""
    from wc_tui.client.narration import narrate
    from wc_tui.text.i18n import language_of, translator

    for line in narrate(translator(language_of(os.environ)), record):
        print(line)
