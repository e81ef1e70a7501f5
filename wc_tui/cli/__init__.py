"""The command line, which parses arguments, calls the rest of the program, and prints.

Each command is the module of the same name, whose `run` takes the parsed arguments and returns the exit status.
A command's module is imported only to run it, so that `--help` starts at once.
"""

import gc
import importlib
import sys
import warnings
from collections.abc import Sequence
from types import ModuleType

from wc_tui.cli.arguments import parse_arguments
from wc_tui.errors import DONE, INTERRUPTED, CommandError
from wc_tui.system.environment import reset_textual_variables
from wc_tui.system.streams import discard_output, escape_unencodable_output, warn


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command in `argv`, or else in `sys.argv`, and return its exit status."""
    arguments = parse_arguments(sys.argv[1:] if argv is None else argv)
    reset_textual_variables()
    escape_unencodable_output()
    warnings.filterwarnings("ignore", module=r"asyncssh\.")
    try:
        status: int = _import_command(arguments.command).run(arguments)
        sys.stdout.flush()
    except CommandError as error:
        warn(_escape_unprintable(str(error)))
        return error.status
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        discard_output()
        return DONE
    return status


def _import_command(command: str) -> ModuleType:
    """Import a command's module. Modules are never garbage, so collecting them would only slow the start and exit."""
    gc.disable()
    try:
        return importlib.import_module(f"wc_tui.cli.{command}")
    finally:
        gc.freeze()
        gc.enable()


def _escape_unprintable(text: str) -> str:
    """Replace each unprintable character with its Python escape, so that an error is one harmless line."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)
