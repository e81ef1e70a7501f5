"""`winners-circle host`."""

import asyncio
import io
import logging
import os
import re
import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import segno

from wc_net import addresses, discovery, text, text_files
from wc_net.admission import Access
from wc_net.clock import Speed
from wc_net.entrance import Entrance, ServerOptions
from wc_net.host.host import Host
from wc_net.host.services import Services
from wc_net.limits import Limits
from wc_net.listener import ListenError
from wc_net.log import log
from wc_net.ssh import keys
from wc_net.ssh.server import Server
from wc_net.storage.folder import HOST_KEY
from wc_tui.cli import BAD_INPUT, DONE, PASSWORD_VARIABLE, CommandError
from wc_tui.cli.deck_file import read_deck
from wc_tui.cli.folder import data_folder, own_store
from wc_tui.cli.signals import on_stop
from wc_tui.serving.garbage import schedule_collections
from wc_tui.serving.open_files import room_for_guests
from wc_tui.serving.ssh import serve

if TYPE_CHECKING:
    from asyncssh import SSHKey

    from wc_net.web.server import WebServer


def run(arguments: Namespace) -> int:
    access = Access(_invited(arguments.authorized_keys), _passwords(arguments.password_file))
    advertise = arguments.advertise and text.clean(arguments.advertise, 253).strip("[]")
    options = ServerOptions(arguments.bind, arguments.port, arguments.public, advertise, access)
    limits, open_web = _limits(arguments), _web_door(arguments)
    folder, deck = data_folder(arguments), read_deck(arguments.deck) if arguments.deck else None
    with own_store(folder, "host") as store:
        host = Host(Services(store, Speed(arguments.speed), arguments.grace, limits, deck=deck))
        program = partial(serve, host.services.workers)
        key = keys.own_key(folder / HOST_KEY)
        entrance = Entrance(host, options)
        server = Server(entrance, key, program)
        web = open_web(entrance, key) if open_web else None
        logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
        log.setLevel(logging.INFO)
        asyncio.run(_serve(server, web, folder, announce=not arguments.no_announce))
    return DONE


def _web_door(arguments: Namespace) -> "Callable[[Entrance, SSHKey], WebServer] | None":
    if arguments.web is None:
        if arguments.web_url or arguments.trusted_proxy:
            raise CommandError("--web-url and --trusted-proxy go with --web.", BAD_INPUT)
        return None
    # A host without it is spared loading aiohttp.
    from wc_tui.cli import web_door

    return partial(web_door.open_web, web_door.options(arguments))


async def _serve(server: Server, web: "WebServer | None", folder: Path, *, announce: bool) -> None:
    stop = asyncio.Event()
    on_stop(stop.set)
    schedule_collections()
    entrance = server.entrance
    entrance.host.start()
    try:
        await server.start()
        if web:
            await web.start()
    except ListenError as error:
        await server.stop()
        await entrance.stop()
        raise CommandError(str(error)) from None
    on = discovery.announced_on(entrance.bound, addresses.interfaces()) if announce else []
    failed = partial(log.warning, "cannot announce this host (%s); friends can still use the lines above")
    announcing = asyncio.create_task(discovery.announce(on, server.port, server.fingerprint, failed))
    try:
        _greet(server, web, folder)
        await stop.wait()
    finally:
        announcing.cancel()
        if web:
            await web.stop()
        await server.stop()
        await entrance.stop()
        await asyncio.wait([announcing])
    log.info("stopped; every game is saved")


def _scannable(url: str) -> str:
    """segno draws it for a dark terminal, so the colours are set too."""
    drawn, compact = io.StringIO(), sys.stdout.encoding.lower().startswith("utf")
    segno.make_qr(url).terminal(drawn, border=2, compact=compact)
    colours = "\x1b[97;40m" if compact else ""
    return "\n".join(f"    {colours}{row}\x1b[m" for row in drawn.getvalue().splitlines())


def _for_browsers(server: Server, web: "WebServer | None") -> list[str]:
    if web is None:
        return ["To let phones and TVs join with a browser, add --web."]
    if not server.options.access.admits_browsers:
        return ["No browser can come in, unless a player with an invited key adds it as a device, in their settings."]
    urls = list(dict.fromkeys(map(web.url, server.entrance.reachable_at())))
    lines = ["Or in a browser, and for a TV with /tv at the end:", "", *(f"    {url}" for url in urls)]
    if sys.stdout.isatty():
        lines += ["", _scannable(urls[0])]
    return lines


def _greet(server: Server, web: "WebServer | None", folder: Path) -> None:
    options = server.options
    ways = [] if options.access.keys is None else ["an invited key"]
    if options.access.passwords:
        ways.append("the password")
    who = "anyone" if options.public else "anyone on the local network"
    lines = ["Winner's Circle is open. Friends join with:", ""]
    lines += [f"    ssh -p {server.port} {address}" for address in server.entrance.reachable_at()]
    lines += ["", *_for_browsers(server, web), "", f"Host key:  {server.fingerprint} (ED25519)"]
    lines += [f"Open to:   {who}" + (f" with {' or '.join(ways)}" if ways else ""), f"Data:      {folder}"]
    print("\n".join([*lines, "Ctrl+C stops the host. Games are saved as they are played.", ""]), flush=True)


def _limits(arguments: Namespace) -> Limits:
    guests = room_for_guests(arguments.max_guests)
    if guests < arguments.max_guests:
        _warn(f"the limit on open files leaves room for {guests} guests. Raise it with `ulimit -n` for more.")
    return Limits(guests, arguments.max_guests_per_address)


def _warn(words: str) -> None:
    print(f"winners-circle: {words}", file=sys.stderr)


def _readings(path: Path) -> list[str]:
    try:
        return text_files.readings(text_files.read_small_file(path))
    except (OSError, ValueError) as error:
        raise CommandError(f"cannot read {path}: {getattr(error, 'strerror', error)}.", BAD_INPUT) from None


def _invited(path: Path | None) -> frozenset[str] | None:
    if path is None:
        return None
    # A key is ASCII, so a reading in the wrong encoding has either the same keys or none.
    invited = max(map(keys.read_authorized_keys, _readings(path)), key=lambda found: len(found.fingerprints))
    for number, reason in invited.problems[:50]:
        _warn(f"{path}, line {number} admits nobody: {reason}.")
    for number in invited.crowded[:50]:
        _warn(f"{path}, line {number} has more than one key, and admits only the first. Give each its own line.")
    if not invited.fingerprints:
        raise CommandError(f"{path} has no usable key, so it would admit nobody.", BAD_INPUT)
    return invited.fingerprints


def _passwords(path: Path | None) -> tuple[str, ...]:
    # Taken out of the environment, so that no worker inherits it.
    given = os.environ.pop(PASSWORD_VARIABLE, None)
    passwords = [] if given is None else [given]
    if path:
        passwords = [re.split(r"[\r\n]", text.strip(), maxsplit=1)[0].strip() for text in _readings(path)]
        if len(set(passwords)) > 1:
            _warn(f"{path} is not UTF-8, so its encoding is a guess. If the password is refused, save it as UTF-8.")
    if not all(password.strip() for password in passwords):
        raise CommandError(f"the password in {path or PASSWORD_VARIABLE} is empty.", BAD_INPUT)
    return tuple(passwords)
