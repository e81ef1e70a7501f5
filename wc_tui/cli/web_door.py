"""`host --web`: its flags, and putting the web server together."""

import sys
from argparse import Namespace

from asyncssh import SSHKey

from wc_net import addresses
from wc_net.entrance import Entrance
from wc_net.web.origins import public_url
from wc_net.web.server import WebOptions, WebServer
from wc_tui.cli import BAD_INPUT, CommandError
from wc_tui.web.serve import Pages
from wc_tui.web.site import Site


def options(arguments: Namespace) -> WebOptions:
    try:
        url = public_url(arguments.web_url) if arguments.web_url else None
    except ValueError as error:
        raise CommandError(f"cannot use --web-url {arguments.web_url!r}: {error}.", BAD_INPUT) from None
    try:
        proxy = addresses.parse(arguments.trusted_proxy.strip("[]")) if arguments.trusted_proxy else None
    except ValueError:
        raise CommandError(f"--trusted-proxy {arguments.trusted_proxy!r} is not an IP address.", BAD_INPUT) from None
    if url and url.scheme == "https" and not proxy:
        words = "without --trusted-proxy, everyone behind the proxy shares its address: its limits, and its way in."
        print(f"winners-circle: {words}", file=sys.stderr)
    return WebOptions(arguments.web, url, proxy)


def open_web(chosen: WebOptions, entrance: Entrance, key: SSHKey) -> WebServer:
    # The host's key is the one secret that it keeps for good.
    secret = key.export_private_key("pkcs8-der")
    return WebServer(entrance, secret, Site(), Pages(entrance.host.services.workers), chosen)
