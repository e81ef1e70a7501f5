"""The commands and their flags, and parsing them. This imports nothing heavy, so that `--help` starts at once."""

import argparse
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from wc_tui.version import VERSION

DEFAULT_SSH_PORT = 2222
DEFAULT_WEB_PORT = 2280
_MAX_PORT = 65535
# `int` refuses thousands of digits with an error of its own, so the length is checked first.
_MAX_DIGITS = 29
_TOP_LEVEL_FLAGS = ("-h", "--help", "--version")
_SPEEDS = ("slow", "normal", "fast", "instant")

_PLAIN_HELP = "lines of text in place of screens, for screen readers"
_DECK_HELP = "your own horses, as a workbook or CSV file: see `deck`"
_CSV_HELP = "print it as CSV, for a spreadsheet"
_OUTPUT_HELP = "save it in this file; a name that ends in .csv or .json chooses that format"
_WEB_HELP = f"let phones and TVs in with a browser too (default port: {DEFAULT_WEB_PORT})"

_Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def parse_arguments(words: Sequence[str]) -> argparse.Namespace:
    """Parse a command line, whose command is `play` unless it names one. A faulty line ends the process."""
    if not _names_a_command(words):
        words = ["play", *words]
    parser = build_parser()
    arguments, leftovers = parser.parse_known_args(words)
    if leftovers and not _take_late_positionals(arguments, leftovers):
        # Parsing strictly makes argparse report the words that it does not know.
        parser.parse_args(words)
    if hasattr(arguments, "csv"):
        _choose_format(parser, arguments)
    return arguments


def _names_a_command(words: Sequence[str]) -> bool:
    """Return whether the line starts with a command, or with a flag such as `--help` that needs none."""
    if not words:
        return False
    return words[0] in _TOP_LEVEL_FLAGS or not words[0].startswith("-")


def _take_late_positionals(arguments: argparse.Namespace, leftovers: list[str]) -> bool:
    """Add a table's or an operator's name that came after a flag to `arguments`. Returns whether there was one.

    argparse takes an optional positional only before the first flag, but `join HOST --tv friday` is natural.
    """
    if any(word.startswith("-") for word in leftovers):
        return False
    if arguments.command == "join":
        arguments.table += leftovers
        return True
    if arguments.command == "operator" and arguments.name is None and len(leftovers) == 1:
        arguments.name = leftovers[0]
        return True
    return False


def _choose_format(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> None:
    """Refuse both `--csv` and `--json`. With neither, set the one that the extension of `--output` names."""
    if arguments.csv and arguments.json:
        parser.error("give --json or --csv, and not both")
    if arguments.output and not (arguments.csv or arguments.json):
        extension = arguments.output.suffix.lower()
        arguments.csv = extension == ".csv"
        arguments.json = extension == ".json"


def build_parser() -> argparse.ArgumentParser:
    """Return the parser for every command. `--help` lists the commands in the order in which they are added."""
    parser = argparse.ArgumentParser(
        prog="winners-circle",
        description="Reiner Knizia's horse-race betting game, in the terminal. With no command, it is `play`.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    _add_playing_commands(commands)
    _add_data_commands(commands)
    _add_analysis_commands(commands)
    return parser


def _add_playing_commands(commands: _Commands) -> None:
    """Add `play`, `host` and `join`."""
    add = _add_command(
        commands, "play", "play on this terminal: against bots, or taking turns at one keyboard", has_speed=True
    )
    add("--deck", type=_path, metavar="FILE", help=_DECK_HELP)
    add("--plain", action="store_true", help=_PLAIN_HELP)

    add = _add_command(commands, "host", "host games, for friends to join with ssh", has_speed=True)
    add("--bind", metavar="ADDR", help="listen on this address only (default: every interface)")
    add(
        "--port",
        type=_whole_number(0, _MAX_PORT),
        default=DEFAULT_SSH_PORT,
        help="default: %(default)s; 0 picks a free one",
    )
    add("--web", type=_whole_number(0, _MAX_PORT), nargs="?", const=DEFAULT_WEB_PORT, metavar="PORT", help=_WEB_HELP)
    add("--web-url", metavar="URL", help="the address to give browsers, behind a proxy or under a name of your own")
    add("--trusted-proxy", metavar="ADDR", help="believe X-Forwarded-For from this address, and no other")
    add(
        "--grace",
        type=_whole_number(0, 86400),
        default=60,
        metavar="SECONDS",
        help="until a bot stands in (default: 60)",
    )
    add("--public", action="store_true", help="admit addresses outside the local network too")
    add("--authorized-keys", type=_path, metavar="FILE", help="admit only these SSH keys, or the password")
    add("--password-file", type=_path, metavar="FILE", help="ask for this password; or set WINNERS_CIRCLE_PASSWORD")
    add("--max-guests", type=_whole_number(1, 100_000), default=1024, metavar="N", help="default: %(default)s")
    add(
        "--max-guests-per-address", type=_whole_number(1, 100_000), default=64, metavar="N", help="default: %(default)s"
    )
    add("--advertise", metavar="ADDR", help="the address to tell friends, for containers and NAT")
    add("--deck", type=_path, metavar="FILE", help=_DECK_HELP)
    add("--ntfy", metavar="URL", help="alert players to their turns through this ntfy server")
    add("--no-announce", action="store_true", help="do not announce this host with mDNS")

    add = _add_command(commands, "join", "join a host, with the app running on this machine")
    add("host", nargs="?", metavar="HOST", help="HOST, HOST:PORT, IPv6 or ssh://; without it, look on the LAN")
    add("table", nargs="*", metavar="TABLE", help="go straight to this table; for a private one, give its code")
    add(
        "--port",
        type=_whole_number(1, _MAX_PORT),
        help=f"default: the one in ~/.ssh/config, or else {DEFAULT_SSH_PORT}",
    )
    add("--name", help="play under this name")
    add("--identity", type=_path, metavar="FILE", help="this private key, in place of your agent and ~/.ssh")
    add("--accept-key", metavar="FINGERPRINT", help="trust this host key, even if it has changed")
    add("--tournament", metavar="NAME", help="enter this tournament")
    add("--tv", action="store_true", help="be a screen for the room, which takes no seat and needs no keys")
    add("--no-chat", action="store_true", help="with --tv, leave chat out")
    add("--plain", action="store_true", help=_PLAIN_HELP)


def _add_data_commands(commands: _Commands) -> None:
    """Add `games`, `standings`, `deck`, `export`, `backup` and `operator`."""
    add = _add_command(commands, "games", "list the saved games")
    add("--json", action="store_true", help="print a list of objects with id, players, finished, money and more")
    add("--csv", action="store_true", help=_CSV_HELP)
    add("--output", type=_path, metavar="FILE", help=_OUTPUT_HELP)

    add = _add_command(commands, "standings", "print a tournament's table, or the season's")
    add("tournament", nargs="?", metavar="TOURNAMENT", help="its name or title")
    add("--season", type=_whole_number(1, 10**6), metavar="N", help="a past season, counted from 1")
    add("--json", action="store_true", help="print a list of objects with name, place, points, money and games")
    add("--csv", action="store_true", help=_CSV_HELP)
    add("--output", type=_path, metavar="FILE", help=_OUTPUT_HELP)

    add = _add_command(
        commands, "deck", "print the usual horses as CSV, or check a file of your own", has_data_dir=False
    )
    add("file", nargs="?", type=_path, metavar="FILE", help="with name, head, helmet, saddle and horseshoe")
    add("--output", type=_path, metavar="FILE", help="save the horses in this new file, as CSV")

    add = _add_command(commands, "export", "print a finished game's record")
    add("id", metavar="ID", help="as `games` shows it")
    add("--output", type=_path, metavar="FILE", help="save it in this file")

    add = _add_command(commands, "backup", "copy the data folder, whether or not a host is running")
    add("folder", type=_path, metavar="FOLDER", help="a new or empty folder")

    add = _add_command(commands, "operator", "say who may look after a host, whether or not it is running")
    add("action", choices=("add", "remove", "list"))
    add("name", nargs="?", metavar="NAME", help="a player's name on that host")


def _add_analysis_commands(commands: _Commands) -> None:
    """Add `replay` and `simulate`."""
    add = _add_command(commands, "replay", "check a game record, and go through it", has_data_dir=False)
    add("file", type=_path, metavar="FILE")
    add("--json", action="store_true", help="print the result as JSON")

    add = _add_command(commands, "simulate", "play bots against each other", has_data_dir=False)
    add("--bots", required=True, metavar="A,B,...", help="2 to 6 of random, novice, steady, expert and champion")
    add("--games", required=True, type=_whole_number(1, 10**7), metavar="N")
    add("--variant", action="append", default=[], metavar="ID", help="may be given more than once")
    add("--sprint", action="store_true", help="games of one race")
    add("--deck", type=_path, metavar="FILE", help=_DECK_HELP)
    add("--seed", type=int, metavar="N", help="repeats a run, within one release")
    add("--records", type=_path, metavar="DIR", help="write each game's record there")
    add("--json", action="store_true", help="print the result as JSON")


def _add_command(
    commands: _Commands, name: str, summary: str, *, has_data_dir: bool = True, has_speed: bool = False
) -> Callable[..., Any]:
    """Add a command with the flags that it shares with others, and return its `add_argument` for adding the rest."""
    add = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False).add_argument
    if has_data_dir:
        add("--data-dir", type=_path, metavar="DIR", help="where games and keys are kept")
    if has_speed:
        add("--speed", choices=_SPEEDS, default="normal", help="instant removes every pause and animation")
    return add


def _whole_number(least: int, most: int) -> Callable[[str], int]:
    """Return an argparse type that accepts a whole number from `least` to `most`."""

    def parse(typed: str) -> int:
        is_number = typed.isdecimal() and len(typed) <= _MAX_DIGITS
        if not is_number or not least <= int(typed) <= most:
            raise argparse.ArgumentTypeError(f"{typed!r} is not a whole number from {least} to {most}")
        return int(typed)

    return parse


def _path(typed: str) -> Path:
    """Parse a path. A leading `~` is expanded here, since not every shell does it."""
    return Path(os.path.expanduser(typed))
