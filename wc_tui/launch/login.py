"""Logging in to a host over SSH, asking the player for what that needs: a passphrase, a password, or trust."""

import getpass
import os
import sys
from dataclasses import replace
from pathlib import Path

from wc_net.connection import Connection, ConnectionFailed
from wc_net.ssh import client_keys
from wc_net.ssh.client_config import HostConfig
from wc_net.ssh.connect import ConnectOptions, connect_to_host
from wc_net.ssh.target import Target
from wc_tui.errors import BAD_INPUT, CommandError
from wc_tui.text.i18n import N_, Translator

_MAX_PASSWORD_PROMPTS = 3
# No acceptable answer is this long, so the rest of a longer one need not be kept.
_MAX_ANSWER_BYTES = 10
_FAILURE_TEXTS = {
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
_KEY_CHANGED = N_(
    "The key of {target} has changed. Its data folder may be new, or someone may be posing as it. "
    "If the host's own screen shows {key}, join again with: --accept-key {key}"
)


async def load_player_keys(
    _: Translator, identity: Path | None, folder: Path, config: HostConfig
) -> list[client_keys.Key]:
    """Return the SSH keys to log in with: the one in `identity` if that is given, or else the player's usual ones."""

    def ask_passphrase(path: Path) -> str:
        return _ask_secret(_("Passphrase for {path} (Enter to go without this key):", path=path))

    if identity is None:
        return await client_keys.player_keys(folder, ask_passphrase, config)
    try:
        key = client_keys.read_key(identity, ask_passphrase)
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else "it is not a private key"
        raise CommandError(f"cannot use {identity}: {reason}.", BAD_INPUT) from None
    if key is None:
        raise CommandError(f"cannot use {identity} without its passphrase.", BAD_INPUT)
    return [key]


async def log_in(
    _: Translator, target: Target, options: ConnectOptions, folder: Path, *, accepted_key: str | None, tv: bool
) -> tuple[Connection, ConnectOptions]:
    """Connect to a host, asking the player to accept its key and to give its password if need be.

    `accepted_key` is a fingerprint to trust without asking. Returns the connection, and `options` with the
    fingerprint and the password that worked, for reconnecting. Raises CommandError if the login fails.
    """
    known_hosts = client_keys.KnownHosts(folder)
    options = replace(options, fingerprint=known_hosts.fingerprint(target) or "")
    password_prompts = 0

    def require_trust(offered_key: str) -> None:
        """Have the player accept the host's key, unless they already have, and remember it."""
        saved_key = known_hosts.fingerprint(target)
        if offered_key == saved_key:
            return
        if offered_key != accepted_key:
            if saved_key:
                raise CommandError(_(_KEY_CHANGED, target=target, key=offered_key))
            _ask_to_accept_key(_, target, offered_key)
        known_hosts.accept(target, offered_key)

    while True:
        try:
            return await connect_to_host(options), options
        except ConnectionFailed as failure:
            if failure.code == "host-key":
                # A TV may have no keyboard. It goes on with a new host's key, but for this run only.
                skips_the_check = tv and not (options.fingerprint or options.password or accepted_key)
                if not skips_the_check:
                    require_trust(failure.detail)
                options = replace(options, fingerprint=failure.detail)
                continue
            if failure.code == "password" and options.fingerprint and password_prompts < _MAX_PASSWORD_PROMPTS:
                # A password goes only to a host whose key was accepted, even from a TV.
                require_trust(options.fingerprint)
                password_prompts += 1
                prompt = _("Wrong password. Try again:") if options.password else _("This host's password:")
                if password := _ask_secret(prompt):
                    options = replace(options, password=password)
                    continue
            raise CommandError(_explain_failure(_, target, options, failure)) from None


def _ask_secret(prompt: str) -> str:
    """Ask for a password or a passphrase without showing it. Returns "" if there is no terminal to ask on."""
    if not sys.stdin.isatty():
        return ""
    try:
        return getpass.getpass(f"{prompt} ")
    except EOFError:
        return ""


def _ask_to_accept_key(_: Translator, target: Target, fingerprint: str) -> None:
    """Show a new host's key, and raise CommandError unless the player accepts it."""
    print(_("This is your first visit to {target}. Its key should match the one that the host printed:", target=target))
    print(f"    {fingerprint}")
    print(_("Press Enter to accept it, or Ctrl+C to stop."), flush=True)
    answer = _read_answer()
    if not answer or answer.strip().lower() not in (b"", b"y", b"yes"):
        raise CommandError(_("The host's key was not accepted."))


def _read_answer() -> bytes:
    """Read one line from standard input, cut short if it is long. Returns empty bytes if the input has ended."""
    answer = b""
    while not answer.endswith(b"\n"):
        # It is read a byte at a time, so that the lines after it are left for plain mode.
        byte = os.read(sys.stdin.fileno(), 1)
        if not byte:
            break
        answer = answer[: _MAX_ANSWER_BYTES - 1] + byte
    return answer


def _explain_failure(_: Translator, target: Target, options: ConnectOptions, failure: ConnectionFailed) -> str:
    """Return a sentence that tells the player why the connection failed."""
    is_slow_login = failure.code == "timeout" and bool(failure.detail)
    template = _SLOW_LOGIN if is_slow_login else _FAILURE_TEXTS[failure.code]
    public_key = client_keys.public_line(options.keys[0])
    return _(template, target=target, host=target.host, detail=failure.detail, key=public_key)
