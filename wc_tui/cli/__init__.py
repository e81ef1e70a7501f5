"""The command line. It imports a command's module only to run it, so that `--help` starts at once."""

import argparse
import gc
import importlib
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

VERSION = "0.3.0"
DONE, FAILED, BAD_INPUT = 0, 1, 2
PORT, WEB_PORT = 2222, 2280
PASSWORD_VARIABLE = "WINNERS_CIRCLE_PASSWORD"


class CommandError(Exception):
    """One line for whoever ran the command, and the exit status that goes with it."""

    def __init__(self, message: str, status: int = FAILED) -> None:
        super().__init__(message)
        self.status = status


def has_screen() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def drop_output() -> None:
    """Whoever was reading has gone. Python would complain again when it flushes on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _whole(least: int, most: int) -> Callable[[str], int]:
    def parse(typed: str) -> int:
        if not (typed.isdecimal() and len(typed) < 30 and least <= int(typed) <= most):
            raise argparse.ArgumentTypeError(f"{typed!r} is not a whole number from {least} to {most}")
        return int(typed)

    return parse


def _path(typed: str) -> Path:
    return Path(os.path.expanduser(typed))


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="winners-circle",
        description="Reiner Knizia's horse-race betting game, in the terminal. With no command, it is `play`.",
        allow_abbrev=False,
    )
    top.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")
    commands = top.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, summary: str, *, data: bool = True, speed: bool = False) -> Callable[..., Any]:
        add = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False).add_argument
        if data:
            add("--data-dir", type=_path, metavar="DIR", help="where games and keys are kept")
        if speed:
            speeds = ("slow", "normal", "fast", "instant")
            add("--speed", choices=speeds, default="normal", help="instant removes every pause and animation")
        return add

    plain = "lines of text in place of screens, for screen readers"
    deck = "your own horses, as a workbook or CSV file: see `deck`"
    csv = "print it as CSV, for a spreadsheet"
    output = "save it in this file; a name that ends in .csv or .json chooses that format"
    add = command("play", "play on this terminal: against bots, or taking turns at one keyboard", speed=True)
    add("--deck", type=_path, metavar="FILE", help=deck)
    add("--plain", action="store_true", help=plain)

    web = f"let phones and TVs in with a browser too (default port: {WEB_PORT})"
    add = command("host", "host games, for friends to join with ssh", speed=True)
    add("--bind", metavar="ADDR", help="listen on this address only (default: every interface)")
    add("--port", type=_whole(0, 65535), default=PORT, help="default: %(default)s; 0 picks a free one")
    add("--web", type=_whole(0, 65535), nargs="?", const=WEB_PORT, metavar="PORT", help=web)
    add("--web-url", metavar="URL", help="the address to give browsers, behind a proxy or under a name of your own")
    add("--trusted-proxy", metavar="ADDR", help="believe X-Forwarded-For from this address, and no other")
    add("--grace", type=_whole(0, 86400), default=60, metavar="SECONDS", help="until a bot stands in (default: 60)")
    add("--public", action="store_true", help="admit addresses outside the local network too")
    add("--authorized-keys", type=_path, metavar="FILE", help="admit only these SSH keys, or the password")
    add("--password-file", type=_path, metavar="FILE", help="ask for this password; or set WINNERS_CIRCLE_PASSWORD")
    add("--max-guests", type=_whole(1, 100_000), default=1024, metavar="N", help="default: %(default)s")
    add("--max-guests-per-address", type=_whole(1, 100_000), default=64, metavar="N", help="default: %(default)s")
    add("--advertise", metavar="ADDR", help="the address to tell friends, for containers and NAT")
    add("--deck", type=_path, metavar="FILE", help=deck)
    add("--no-announce", action="store_true", help="do not announce this host with mDNS")

    add = command("join", "join a host, with the app running on this machine")
    add("host", nargs="?", metavar="HOST", help="HOST, HOST:PORT, IPv6 or ssh://; without it, look on the LAN")
    add("table", nargs="*", metavar="TABLE", help="go straight to this table; for a private one, give its code")
    add("--port", type=_whole(1, 65535), help=f"default: the one in ~/.ssh/config, or else {PORT}")
    add("--name", help="play under this name")
    add("--identity", type=_path, metavar="FILE", help="this private key, in place of your agent and ~/.ssh")
    add("--accept-key", metavar="FINGERPRINT", help="trust this host key, even if it has changed")
    add("--tournament", metavar="NAME", help="enter this tournament")
    add("--tv", action="store_true", help="be a screen for the room, which takes no seat and needs no keys")
    add("--no-chat", action="store_true", help="with --tv, leave chat out")
    add("--plain", action="store_true", help=plain)

    add = command("games", "list the saved games")
    add("--json", action="store_true", help="print a list of objects with id, players, finished, money and more")
    add("--csv", action="store_true", help=csv)
    add("--output", type=_path, metavar="FILE", help=output)

    add = command("standings", "print a tournament's table, or the season's")
    add("tournament", nargs="?", metavar="TOURNAMENT", help="its name or title")
    add("--season", type=_whole(1, 10**6), metavar="N", help="a past season, counted from 1")
    add("--json", action="store_true", help="print a list of objects with name, place, points, money and games")
    add("--csv", action="store_true", help=csv)
    add("--output", type=_path, metavar="FILE", help=output)

    add = command("deck", "print the usual horses as CSV, or check a file of your own", data=False)
    add("file", nargs="?", type=_path, metavar="FILE", help="with name, head, helmet, saddle and horseshoe")
    add("--output", type=_path, metavar="FILE", help="save the horses in this new file, as CSV")

    add = command("export", "print a finished game's record")
    add("id", metavar="ID", help="as `games` shows it")
    add("--output", type=_path, metavar="FILE", help="save it in this file")

    add = command("backup", "copy the data folder, whether or not a host is running")
    add("folder", type=_path, metavar="FOLDER", help="a new or empty folder")

    add = command("operator", "say who may look after a host, whether or not it is running")
    add("action", choices=("add", "remove", "list"))
    add("name", nargs="?", metavar="NAME", help="a player's name on that host")

    add = command("replay", "check a game record, and go through it", data=False)
    add("file", type=_path, metavar="FILE")
    add("--json", action="store_true", help="print the result as JSON")

    add = command("simulate", "play bots against each other", data=False)
    add("--bots", required=True, metavar="A,B,...", help="2 to 6 of random, novice, steady, expert and champion")
    add("--games", required=True, type=_whole(1, 10**7), metavar="N")
    add("--variant", action="append", default=[], metavar="ID", help="may be given more than once")
    add("--sprint", action="store_true", help="games of one race")
    add("--deck", type=_path, metavar="FILE", help=deck)
    add("--seed", type=int, metavar="N", help="repeats a run, within one release")
    add("--records", type=_path, metavar="DIR", help="write each game's record there")
    add("--json", action="store_true", help="print the result as JSON")
    return top


def _parse(words: Sequence[str] | None) -> argparse.Namespace:
    """argparse takes a table's name only before the first flag, and `join HOST --tv friday` is natural."""
    arguments, rest = parser().parse_known_args(words)
    if rest and arguments.command == "join" and not any(word.startswith("-") for word in rest):
        arguments.table += rest
    elif len(rest) == 1 and arguments.command == "operator" and arguments.name is None and rest[0][:1] != "-":
        arguments.name = rest[0]
    elif rest:
        parser().parse_args(words)
    if getattr(arguments, "csv", False) and arguments.json:
        parser().error("give --json or --csv, and not both")
    if hasattr(arguments, "csv") and arguments.output and not (arguments.csv or arguments.json):
        extension = arguments.output.suffix.lower()
        arguments.csv = extension == ".csv"
        arguments.json = extension == ".json"
    return arguments


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "play")
    arguments = _parse(words)
    _tidy_environment()
    try:
        status: int = _load(arguments.command).run(arguments)
        sys.stdout.flush()
    except CommandError as error:
        shown = "".join(char if char.isprintable() else repr(char)[1:-1] for char in str(error))
        print(f"winners-circle: {shown}", file=sys.stderr)
        return error.status
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        drop_output()
        return DONE
    return status


def _load(command: str) -> ModuleType:
    """Import a command's module. Modules are never garbage, so collecting them would only slow the start and exit."""
    gc.disable()
    try:
        return importlib.import_module(f"wc_tui.cli.{command}")
    finally:
        gc.freeze()
        gc.enable()


def _tidy_environment() -> None:
    # Textual reads these as it is imported. They would apply to every guest, and one logs their keys.
    for name in [name for name in os.environ if name.startswith("TEXTUAL")]:
        del os.environ[name]
    # That keyboard protocol garbles Chinese input.
    os.environ["TEXTUAL_DISABLE_KITTY_KEY"] = "1"
    warnings.filterwarnings("ignore", module=r"asyncssh\.")
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
