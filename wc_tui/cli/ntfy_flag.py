"""The flag of `host` that turns alerts on. Importing this loads aiohttp."""

import os

from wc_net.ntfy import NtfyServer
from wc_net.web.origins import public_url
from wc_tui.errors import BAD_INPUT, CommandError

_TOKEN_VARIABLE = "WINNERS_CIRCLE_NTFY_TOKEN"


def parse_ntfy_flag(typed: str) -> NtfyServer:
    """Check the address that `--ntfy` gives, and return it with any token from the environment."""
    try:
        url = public_url(typed)
    except ValueError as error:
        # The address is not repeated, since one that is refused may hold a password.
        raise CommandError(f"cannot use the address after --ntfy: {error}.", BAD_INPUT) from None
    token = os.environ.get(_TOKEN_VARIABLE, "").strip()
    if not (token.isascii() and token.isprintable()):
        raise CommandError(f"{_TOKEN_VARIABLE} has a character that no token has.", BAD_INPUT)
    return NtfyServer(url, token or None)
