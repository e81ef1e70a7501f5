"""The flags of `host` that set up its web server. Importing this loads aiohttp."""

from argparse import Namespace

from wc_net import addresses
from wc_net.web.origins import public_url
from wc_net.web.server import WebOptions
from wc_tui.errors import BAD_INPUT, CommandError
from wc_tui.system.streams import warn


def parse_web_flags(arguments: Namespace) -> WebOptions:
    """Check `--web`, `--web-url` and `--trusted-proxy`, and return them as the web server's options."""
    try:
        url = public_url(arguments.web_url) if arguments.web_url else None
    except ValueError as error:
        raise CommandError(f"cannot use --web-url {arguments.web_url!r}: {error}.", BAD_INPUT) from None
    try:
        proxy = addresses.parse(arguments.trusted_proxy.strip("[]")) if arguments.trusted_proxy else None
    except ValueError:
        raise CommandError(f"--trusted-proxy {arguments.trusted_proxy!r} is not an IP address.", BAD_INPUT) from None
    if url and url.scheme == "https" and not proxy:
        warn("without --trusted-proxy, everyone behind the proxy shares its address: its limits, and its way in.")
    return WebOptions(arguments.web, url, proxy)
