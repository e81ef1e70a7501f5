"""Running a host with its SSH server and its web server, until a signal stops it."""

import asyncio
import logging
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from wc_net import addresses, discovery
from wc_net.clock import Speed
from wc_net.host.host import Host
from wc_net.host.services import Services
from wc_net.limits import Limits
from wc_net.listener import ListenError
from wc_net.log import log
from wc_net.server_context import ServerContext, ServerOptions
from wc_net.ssh import keys
from wc_net.ssh.server import Server
from wc_net.storage.folder import HOST_KEY
from wc_net.storage.rows import Deck
from wc_net.workers import end_worker_processes
from wc_tui.data_folder.stores import exclusive_store
from wc_tui.errors import CommandError
from wc_tui.launch.console import HostConsole, LogHandler
from wc_tui.serving.garbage import schedule_collections
from wc_tui.serving.ssh import serve
from wc_tui.system.signals import on_stop_signal
from wc_tui.system.streams import has_screen

if TYPE_CHECKING:
    from wc_net.ntfy import NtfyServer
    from wc_net.web.server import WebOptions, WebServer

OnListening = Callable[[Server, "WebServer | None"], None]


@dataclass(frozen=True)
class HostSetup:
    """Everything that the flags of `host` choose."""

    folder: Path
    server_options: ServerOptions
    web_options: "WebOptions | None"
    """None for a host with no web server."""
    limits: Limits
    speed: Speed
    grace_seconds: float
    deck: Deck | None
    announce: bool
    """Whether to announce the host on the local network, with mDNS."""
    ntfy: "NtfyServer | None" = None
    """The server through which alerts are sent, if any."""


def run_host(setup: HostSetup, on_listening: OnListening) -> None:
    """Run a host until a signal stops it. `on_listening` is given the servers as soon as guests can connect."""
    with exclusive_store(setup.folder, "host") as store:
        host = Host(Services(store, setup.speed, setup.grace_seconds, setup.limits, deck=setup.deck))
        host_key = keys.load_or_create_key(setup.folder / HOST_KEY)
        server_context = ServerContext(host, setup.server_options)
        ssh_server = Server(server_context, host_key, partial(serve, host.services.workers))
        web_server = None
        if setup.web_options:
            # This is imported late, so that a host with no web server does not load aiohttp.
            from wc_tui.launch.web_server import build_web_server

            web_server = build_web_server(setup.web_options, server_context, host_key)
        if setup.ntfy:
            from wc_tui.launch.alerts import build_alert_sender

            host.services.alert_sender = build_alert_sender(setup.ntfy, server_context)
        log_handler = LogHandler(sys.stderr)
        logging.basicConfig(handlers=[log_handler], format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
        log.setLevel(logging.INFO)
        asyncio.run(_serve_until_stopped(ssh_server, web_server, on_listening, log_handler, announce=setup.announce))
    end_worker_processes()


async def _serve_until_stopped(
    ssh_server: Server,
    web_server: "WebServer | None",
    on_listening: OnListening,
    log_handler: LogHandler,
    *,
    announce: bool,
) -> None:
    """Start the host and its servers, wait for a signal to stop, and then stop them in the reverse order."""
    stop_requested = asyncio.Event()
    on_stop_signal(stop_requested.set)
    schedule_collections()
    server_context = ssh_server.server_context
    server_context.host.start()
    try:
        await ssh_server.start()
        if web_server:
            await web_server.start()
    except ListenError as error:
        await ssh_server.stop()
        await server_context.stop()
        raise CommandError(str(error)) from None
    announcer = _start_announcer(ssh_server, enabled=announce)
    console = HostConsole(server_context, log_handler, stop_requested.set) if has_screen() else None
    try:
        on_listening(ssh_server, web_server)
        await stop_requested.wait()
    finally:
        announcer.cancel()
        if web_server:
            await web_server.stop()
        await ssh_server.stop()
        await server_context.stop()
        if console:
            await console.close()
        await asyncio.wait([announcer])
    log.info("stopped; every game is saved")


def _start_announcer(ssh_server: Server, *, enabled: bool) -> asyncio.Task[None]:
    """Start a task that announces the host with mDNS until it is cancelled. If not enabled, it ends at once."""
    own_addresses = (
        discovery.addresses_to_announce(ssh_server.server_context.bound, addresses.interfaces()) if enabled else []
    )
    log_failure = partial(log.warning, "cannot announce this host (%s); friends can still use the lines above")
    return asyncio.create_task(discovery.announce(own_addresses, ssh_server.port, ssh_server.fingerprint, log_failure))
