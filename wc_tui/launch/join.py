"""Joining a host with the app running on this machine, so that only the protocol crosses the network."""

import asyncio
import os
import signal
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from wc_net.connection import Connection
from wc_net.protocol.errors import Code
from wc_net.ssh.client_config import HostConfig, config_path, read_config
from wc_net.ssh.connect import ConnectOptions, connect_to_host
from wc_net.ssh.target import Target
from wc_net.text import strip_controls
from wc_net.workers import Workers
from wc_tui.client.base_session import QUIT
from wc_tui.client.destination import Destination, join_command
from wc_tui.client.session import Session, farewell
from wc_tui.client.settings import Settings
from wc_tui.client.tv import session_for
from wc_tui.data_folder.stores import storage_errors_explained
from wc_tui.errors import CommandError
from wc_tui.launch.local import local_settings, local_user_name, print_encoded, run_session_locally
from wc_tui.launch.login import load_player_keys, log_in
from wc_tui.launch.nearby import list_nearby_hosts, pick_nearby_host
from wc_tui.system.environment import PASSWORD_VARIABLE
from wc_tui.system.streams import has_screen, warn

_NORMAL_ENDINGS = (QUIT, Code.REPLACED, Code.ERASED)

OnHostFound = Callable[[str, Target], None]


@dataclass(frozen=True)
class JoinSetup:
    """Everything that the flags of `join` choose."""

    folder: Path
    target: Target | None
    """The host to join, or None to look for one on the local network."""
    default_port: int
    """The port to use if neither the target nor the SSH configuration gives one."""
    name: str | None
    identity: Path | None
    """A private key's file, to use in place of the player's usual keys."""
    accepted_key: str | None
    """The fingerprint of a host key to trust without asking."""
    table: str
    tournament: str | None
    tv: bool
    tv_chat: bool
    plain: bool


def join_host(setup: JoinSetup, on_host_found: OnHostFound) -> None:
    """Connect to a host, and run the app until the player leaves.

    With no host named and no screen to pick one on, each host nearby is passed to `on_host_found` instead.
    """
    with storage_errors_explained():
        asyncio.run(_find_connect_and_play(setup, local_settings(), on_host_found))


async def _find_connect_and_play(setup: JoinSetup, settings: Settings, on_host_found: OnHostFound) -> None:
    # With asyncio's own handler, Ctrl+C would not interrupt a prompt.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    target = setup.target or await _find_host(setup, settings, on_host_found)
    if target is None:
        return
    connection, options = await _connect(setup, settings, target)
    table = setup.table or target.table
    destination = Destination(
        options.user,
        join_command(table) if table else None,
        name_is_explicit=bool(setup.name),
        tv=setup.tv,
        chat=setup.tv_chat,
        tournament=setup.tournament,
    )
    session = session_for(connection, settings, destination, partial(connect_to_host, options))
    await _run_session(session, plain=setup.plain)


async def _find_host(setup: JoinSetup, settings: Settings, on_host_found: OnHostFound) -> Target | None:
    """Return the nearby host that the player picks, or for a TV the only one. Otherwise report them all."""
    if has_screen() and not (setup.plain or setup.tv):
        return await pick_nearby_host(settings)
    hosts = await list_nearby_hosts(settings)
    if setup.tv and len(hosts) == 1:
        _name, target = hosts[0]
        return target
    for name, target in hosts:
        on_host_found(name, target)
    return None


async def _connect(setup: JoinSetup, settings: Settings, target: Target) -> tuple[Connection, ConnectOptions]:
    """Work out the port, the name and the keys, and log in. Returns the connection and how to make it again."""
    config = _read_ssh_config(target.host)
    target = replace(target, port=target.port or config.port or setup.default_port)
    name = setup.name or target.user or config.user or local_user_name()
    keys = await load_player_keys(settings.translator, setup.identity, setup.folder, config)
    password = os.environ.get(PASSWORD_VARIABLE)
    options = ConnectOptions(target.host, target.port, name, keys, password, config=config.path)
    return await log_in(
        settings.translator, target, options, setup.folder, accepted_key=setup.accepted_key, tv=setup.tv
    )


def _read_ssh_config(host: str) -> HostConfig:
    """Return what `~/.ssh/config` says about a host. If the file cannot be used, warn and go on without it."""
    try:
        return read_config(host)
    except (OSError, ValueError) as error:
        warn(strip_controls(f"going on without {config_path()}: {error}"))
        return HostConfig()


async def _run_session(session: Session, *, plain: bool) -> None:
    """Show the session on this terminal, and then say why it ended. Raises CommandError if it ended badly."""
    workers = Workers()
    try:
        ending = await run_session_locally(session, workers, plain=plain, alone=False)
    finally:
        workers.stop()
    lines = farewell(session, ending)
    if ending not in _NORMAL_ENDINGS:
        raise CommandError(lines[0])
    print_encoded(session.settings, "".join(line + "\n" for line in lines))
