"""`winners-circle join`: the app on this machine, and only the protocol on the line."""

import asyncio
import getpass
import os
import signal
import sys
from argparse import Namespace
from dataclasses import replace
from functools import partial
from pathlib import Path

from wc_net import discovery
from wc_net.connection import Connection, ConnectionFailed
from wc_net.protocol.errors import Code
from wc_net.ssh import client_keys
from wc_net.ssh.client_config import HostConfig, config_path, read_config
from wc_net.ssh.connect import Call, dial
from wc_net.ssh.target import Target, parse_target
from wc_net.text import inert
from wc_net.workers import Workers
from wc_tui.app import NearbyApp
from wc_tui.cli import BAD_INPUT, DONE, PASSWORD_VARIABLE, PORT, CommandError, has_screen
from wc_tui.cli.folder import data_folder, explained
from wc_tui.cli.local import own_name, own_settings, own_terminal, run_here, say
from wc_tui.client.destination import Destination, join_command
from wc_tui.client.session import QUIT, farewell
from wc_tui.client.settings import Settings
from wc_tui.client.tv import session_for
from wc_tui.screens import nearby
from wc_tui.text.i18n import N_, Translator

_PASSWORD_TRIES = 3
_FAILURES = {
    "unknown-name": N_(
        "No machine called {host} was found. Check the spelling, or use the address that the host printed."
    ),
    "refused": N_("{target} refused the connection. Is the host running, and on that port?"),
    "timeout": N_("{target} did not answer in time. Check the address, and the host's firewall."),
    "unreachable": N_("There is no route to {host}. Are you on the same network?"),
    "not-ours": N_("{target} answers, but it is not a Winner's Circle host. Check the port."),
    "turned-away": N_("{target} turned you away: {detail}"),
    "not-invited": N_("{target} admits invited keys only. Send its owner your public key: {key}"),
    "password": N_("{target} needs its password, and did not get it."),
    "lost": N_("The connection to the host was lost."),
}
_SLOW_LOGIN = N_("{target} answered, but the login did not finish. Is your SSH agent waiting for approval?")


def run(arguments: Namespace) -> int:
    with explained():
        asyncio.run(_join(arguments, own_settings()))
    return DONE


async def _join(arguments: Namespace, settings: Settings) -> None:
    # asyncio's own handler would not interrupt a question.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    _ = settings.translator
    if arguments.tv and (arguments.plain or not has_screen()):
        raise CommandError("--tv needs a terminal, and cannot be --plain.", BAD_INPUT)
    if arguments.no_chat and not arguments.tv:
        raise CommandError("--no-chat goes with --tv.", BAD_INPUT)
    target = _parse(arguments.host, arguments.port or 0) if arguments.host else await _discover(settings, arguments)
    if target is None:
        return
    config = _config(target.host)
    target = replace(target, port=target.port or config.port or PORT)
    name = arguments.name or target.user or config.user or own_name()
    keys, password = await _keys(_, arguments, config), os.environ.get(PASSWORD_VARIABLE)
    call = Call(target.host, target.port, name, keys, password, config=config.path)
    connection, call = await _connect(_, target, call, arguments)
    table = " ".join(arguments.table) or target.table
    join = join_command(table) if table else None
    destination = Destination(
        call.user,
        join,
        insists=bool(arguments.name),
        tv=arguments.tv,
        chat=not arguments.no_chat,
        tournament=arguments.tournament,
    )
    session, workers = session_for(connection, settings, destination, partial(dial, call)), Workers()
    try:
        ending = await run_here(session, workers, plain=arguments.plain, alone=False)
    finally:
        workers.stop()
    if ending not in (QUIT, Code.REPLACED, Code.ERASED):
        raise CommandError(farewell(session, ending)[0])
    say(settings, "".join(line + "\n" for line in farewell(session, ending)))


def _parse(typed: str, port: int) -> Target:
    try:
        return parse_target(typed, port)
    except ValueError as error:
        raise CommandError(f"cannot join {typed!r}: {error}.", BAD_INPUT) from None


def _config(host: str) -> HostConfig:
    try:
        return read_config(host)
    except (OSError, ValueError) as error:
        print(inert(f"winners-circle: going on without {config_path()}: {error}"), file=sys.stderr)
        return HostConfig()


async def _discover(settings: Settings, arguments: Namespace) -> Target | None:
    picker: NearbyApp | None = None
    async with discovery.browse(lambda: picker.show_soon() if picker else None) as found:
        if has_screen() and not (arguments.plain or arguments.tv):
            with own_terminal() as terminal:
                picker = NearbyApp(settings, found, terminal)
                await picker.serve()
            return await _reach(picker.chosen) if picker.chosen else None
        await asyncio.sleep(nearby.PATIENCE)
    if not found:
        raise CommandError(settings.translator(nearby.NONE_FOUND))
    if arguments.tv and len(found) == 1:
        return await _reach(*found.values())
    for host in found.values():
        print(f"{host.name}: winners-circle join {await _reach(host)}")
    return None


async def _reach(host: nearby.Listed) -> Target:
    return Target(await discovery.answering((host.address, *host.others), host.port), host.port)


def _secret(prompt: str) -> str:
    try:
        return getpass.getpass(f"{prompt} ") if sys.stdin.isatty() else ""
    except EOFError:
        return ""


async def _keys(_: Translator, arguments: Namespace, config: HostConfig) -> list[client_keys.Key]:
    def ask(path: Path) -> str:
        return _secret(_("Passphrase for {path} (Enter to go without this key):", path=path))

    if arguments.identity is None:
        return await client_keys.player_keys(data_folder(arguments), ask, config)
    try:
        key = client_keys.read_key(arguments.identity, ask)
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else "it is not a private key"
        raise CommandError(f"cannot use {arguments.identity}: {reason}.", BAD_INPUT) from None
    if key is None:
        raise CommandError(f"cannot use {arguments.identity} without its passphrase.", BAD_INPUT)
    return [key]


async def _connect(_: Translator, target: Target, call: Call, arguments: Namespace) -> tuple[Connection, Call]:
    """Call until there is nothing left to ask the player. Returns the call that worked, too."""
    known = client_keys.KnownHosts(data_folder(arguments))
    call = replace(call, fingerprint=known.fingerprint(target) or "")
    tries = 0

    def check(offered: str) -> None:
        """Have the player accept the host's key, unless they already have, and remember it."""
        saved = known.fingerprint(target)
        if offered == saved:
            return
        if offered != arguments.accept_key:
            _trust(_, target, saved, offered)
        known.accept(target, offered)

    while True:
        try:
            return await dial(call), call
        except ConnectionFailed as failure:
            if failure.code == "host-key":
                # A TV may have no keyboard. It goes on with a new host's key, but for this run only.
                goes_unchecked = arguments.tv and not (call.fingerprint or call.password or arguments.accept_key)
                if not goes_unchecked:
                    check(failure.detail)
                call = replace(call, fingerprint=failure.detail)
                continue
            tries += 1
            if failure.code == "password" and call.fingerprint and tries <= _PASSWORD_TRIES:
                check(call.fingerprint)
                prompt = _("Wrong password. Try again:") if call.password else _("This host's password:")
                if password := _secret(prompt):
                    call = replace(call, password=password)
                    continue
            raise CommandError(_explanation(_, target, call, failure)) from None


def _explanation(_: Translator, target: Target, call: Call, failure: ConnectionFailed) -> str:
    is_slow_login = failure.code == "timeout" and failure.detail
    words = _SLOW_LOGIN if is_slow_login else _FAILURES[failure.code]
    return _(words, target=target, host=target.host, detail=failure.detail, key=client_keys.public_line(call.keys[0]))


def _trust(_: Translator, target: Target, known: str | None, offered: str) -> None:
    if known:
        changed = N_(
            "The key of {target} has changed. Its data folder may be new, or someone may be posing as it. "
            "If the host's own screen shows {key}, join again with: --accept-key {key}"
        )
        raise CommandError(_(changed, target=target, key=offered))
    print(_("This is your first visit to {target}. Its key should match the one that the host printed:", target=target))
    print(f"    {offered}\n" + _("Press Enter to accept it, or Ctrl+C to stop."), flush=True)
    # A byte at a time, so that what follows is left for plain mode.
    answer = b""
    while not answer.endswith(b"\n") and (byte := os.read(sys.stdin.fileno(), 1)):
        answer = answer[:9] + byte
    if not answer or answer.strip().lower() not in (b"", b"y", b"yes"):
        raise CommandError(_("The host's key was not accepted."))
