"""`winners-circle host`."""

import asyncio
import logging
import os
import sys
from argparse import Namespace
from contextlib import suppress
from functools import partial
from pathlib import Path

from wc_net import discovery, text
from wc_net.clock import Speed
from wc_net.host.host import Host
from wc_net.host.services import Services
from wc_net.limits import Limits
from wc_net.log import log
from wc_net import addresses
from wc_net.ssh import keys
from wc_net.admission import Access
from wc_net.ssh.server import ListenError, Server, ServerOptions
from wc_tui.cli import BAD_INPUT, DONE, PASSWORD_VARIABLE, CommandError
from wc_tui.cli.folder import data_folder, own_store
from wc_tui.cli.garbage import schedule_collections
from wc_tui.cli.signals import on_stop
from wc_tui.terminal.serve import serve


def run(arguments: Namespace) -> int:
    access = Access(_invited(arguments.authorized_keys), _password(arguments.password_file))
    advertise = arguments.advertise and text.clean(arguments.advertise, 253).strip("[]")
    options = ServerOptions(arguments.bind, arguments.port, arguments.public, advertise, access)
    limits = Limits(arguments.max_guests, arguments.max_guests_per_address)
    folder = data_folder(arguments)
    with own_store(folder, "host") as store:
        host = Host(Services(store, Speed(arguments.speed), arguments.grace, limits))
        program = partial(serve, host.services.workers)
        server = Server(host, keys.own_key(folder / "host_key"), program, options)
        _prepare_process(limits)
        asyncio.run(_serve(server, folder, announce=not arguments.no_announce))
    return DONE


async def _serve(server: Server, folder: Path, *, announce: bool) -> None:
    stop = asyncio.Event()
    on_stop(stop.set)
    schedule_collections()
    try:
        await server.start()
    except ListenError as error:
        raise CommandError(str(error)) from None
    on = discovery.announced_on(server.bound, addresses.interfaces()) if announce else []
    failed = partial(log.warning, "cannot announce this host (%s); friends can still use the lines above")
    announcing = asyncio.create_task(discovery.announce(on, server.port, server.fingerprint, failed))
    try:
        _greet(server, folder)
        await stop.wait()
    finally:
        announcing.cancel()
        await server.stop()
        await asyncio.wait([announcing])
    log.info("stopped; every game is saved")


def _greet(server: Server, folder: Path) -> None:
    options = server.options
    ways = [] if options.access.keys is None else ["an invited key"]
    if options.access.password:
        ways.append("the password")
    who = "anyone" if options.public else "anyone on the local network"
    lines = ["Winner's Circle is open. Friends join with:", ""]
    lines += [f"    ssh -p {server.port} {address}" for address in server.reachable_at()]
    lines += ["", f"Host key:  {server.fingerprint} (ED25519)"]
    lines += [f"Open to:   {who}" + (f" with {' or '.join(ways)}" if ways else ""), f"Data:      {folder}"]
    print("\n".join([*lines, "Ctrl+C stops the host. Games are saved as they are played.", ""]), flush=True)


def _prepare_process(limits: Limits) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    log.setLevel(logging.INFO)
    if sys.platform != "win32":
        import resource

        # macOS starts a process with room for only 256 sockets.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = limits.guests + 1024
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted if hard < 0 else min(wanted, hard)), hard))


def _read(path: Path) -> str:
    try:
        return keys.read_text(path)
    except (OSError, ValueError) as error:
        raise CommandError(f"cannot read {path}: {getattr(error, 'strerror', error)}.", BAD_INPUT) from None


def _invited(path: Path | None) -> frozenset[str] | None:
    if path is None:
        return None
    invited = keys.read_authorized_keys(_read(path))
    for number, reason in invited.problems[:50]:
        print(f"winners-circle: {path}, line {number} admits nobody: {reason}.", file=sys.stderr)
    if not invited.fingerprints:
        raise CommandError(f"{path} has no usable key, so it would admit nobody.", BAD_INPUT)
    return invited.fingerprints


def _password(path: Path | None) -> str | None:
    # Taken out of the environment, so that no worker inherits it.
    password = os.environ.pop(PASSWORD_VARIABLE, None)
    if path:
        password = next((line.strip() for line in _read(path).splitlines() if line.strip()), "")
    if password is not None and not password.strip():
        raise CommandError(f"the password in {path or PASSWORD_VARIABLE} is empty.", BAD_INPUT)
    return password
