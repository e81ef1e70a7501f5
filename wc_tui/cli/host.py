"""The command `winners-circle host`."""

from argparse import Namespace
from functools import partial
from typing import TYPE_CHECKING

from wc_net import text
from wc_net.admission import Access
from wc_net.clock import Speed
from wc_net.limits import Limits
from wc_net.server_context import ServerOptions
from wc_tui.cli.deck_file import read_deck
from wc_tui.cli.folder import chosen_folder
from wc_tui.cli.host_banner import print_banner
from wc_tui.errors import BAD_INPUT, DONE, CommandError
from wc_tui.files.access import read_invited_keys, read_passwords
from wc_tui.launch.host import HostSetup, run_host
from wc_tui.serving.open_files import room_for_guests
from wc_tui.system.streams import warn

if TYPE_CHECKING:
    from wc_net.ntfy import NtfyServer
    from wc_net.web.server import WebOptions

# DNS allows no longer name.
_MAX_HOST_NAME = 253


def run(arguments: Namespace) -> int:
    """Host games until a signal stops the host."""
    setup = HostSetup(
        folder=chosen_folder(arguments),
        server_options=_server_options(arguments),
        limits=_limits(arguments),
        web_options=_web_options(arguments),
        speed=Speed(arguments.speed),
        grace_seconds=arguments.grace,
        deck=read_deck(arguments.deck) if arguments.deck else None,
        announce=not arguments.no_announce,
        ntfy=_ntfy_server(arguments),
    )
    run_host(setup, partial(print_banner, setup.folder))
    return DONE


def _server_options(arguments: Namespace) -> ServerOptions:
    """Return where the host listens, who may come in, and the address that it gives out."""
    access = Access(read_invited_keys(arguments.authorized_keys), read_passwords(arguments.password_file))
    advertise = arguments.advertise
    if advertise:
        advertise = text.clean(advertise, _MAX_HOST_NAME).strip("[]")
    return ServerOptions(arguments.bind, arguments.port, arguments.public, advertise, access)


def _limits(arguments: Namespace) -> Limits:
    """Return the limits on guests. Warns if the system allows too few open files for `--max-guests`."""
    guests = room_for_guests(arguments.max_guests)
    if guests < arguments.max_guests:
        warn(f"the limit on open files leaves room for {guests} guests. Raise it with `ulimit -n` for more.")
    return Limits(guests, arguments.max_guests_per_address)


def _web_options(arguments: Namespace) -> "WebOptions | None":
    """Return the web server's options, or None without `--web`."""
    if arguments.web is None:
        if arguments.web_url or arguments.trusted_proxy:
            raise CommandError("--web-url and --trusted-proxy go with --web.", BAD_INPUT)
        return None
    # This is imported late, so that a host with no web server does not load aiohttp.
    from wc_tui.cli.web_flags import parse_web_flags

    return parse_web_flags(arguments)


def _ntfy_server(arguments: Namespace) -> "NtfyServer | None":
    """Return the server for alerts, or None without `--ntfy`."""
    if arguments.ntfy is None:
        return None
    from wc_tui.cli.ntfy_flag import parse_ntfy_flag

    return parse_ntfy_flag(arguments.ntfy)
