"""Putting a host's web server together. Importing this loads aiohttp."""

from asyncssh import SSHKey

from wc_net.server_context import ServerContext
from wc_net.web.server import WebOptions, WebServer
from wc_tui.web.serve import BrowserApps
from wc_tui.web.site import Site


def build_web_server(options: WebOptions, server_context: ServerContext, host_key: SSHKey) -> WebServer:
    """Return a web server, not yet started, that serves the game's page and runs an app for each browser."""
    # The host key is the only secret that lasts across restarts, so the cookies' secret comes from it.
    secret = host_key.export_private_key("pkcs8-der")
    return WebServer(server_context, secret, Site(), BrowserApps(server_context.host.services.workers), options)
