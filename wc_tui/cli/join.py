"""The command `winners-circle join`."""

from argparse import Namespace

from wc_net.ssh.target import Target, parse_target
from wc_tui.cli.arguments import DEFAULT_SSH_PORT
from wc_tui.cli.folder import chosen_folder
from wc_tui.errors import BAD_INPUT, DONE, CommandError
from wc_tui.launch.join import JoinSetup, join_host
from wc_tui.system.streams import has_screen


def run(arguments: Namespace) -> int:
    """Join a host with the app on this machine, or list the hosts nearby."""
    if arguments.tv and (arguments.plain or not has_screen()):
        raise CommandError("--tv needs a terminal, and cannot be --plain.", BAD_INPUT)
    if arguments.no_chat and not arguments.tv:
        raise CommandError("--no-chat goes with --tv.", BAD_INPUT)
    setup = JoinSetup(
        folder=chosen_folder(arguments),
        target=_parse_host(arguments),
        default_port=DEFAULT_SSH_PORT,
        name=arguments.name,
        identity=arguments.identity,
        accepted_key=arguments.accept_key,
        table=" ".join(arguments.table),
        tournament=arguments.tournament,
        tv=arguments.tv,
        tv_chat=not arguments.no_chat,
        plain=arguments.plain,
    )
    join_host(setup, _print_join_line)
    return DONE


def _parse_host(arguments: Namespace) -> Target | None:
    """Return the host that the command line names, or None if it names none."""
    if not arguments.host:
        return None
    try:
        return parse_target(arguments.host, arguments.port or 0)
    except ValueError as error:
        raise CommandError(f"cannot join {arguments.host!r}: {error}.", BAD_INPUT) from None


def _print_join_line(name: str, target: Target) -> None:
    """Print a nearby host's name, and the command that joins it."""
    print(f"{name}: winners-circle join {target}")
