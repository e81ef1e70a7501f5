"""Checks of the Host and Origin headers, so that no other site can reach this host through a guest's browser."""

import re
import socket
from contextlib import suppress

from yarl import URL

from wc_net import addresses

_HOST = re.compile(r"(\[[0-9a-fA-F:.]+\]|[\w.-]+)(:[0-9]{1,5})?", re.ASCII)
_MAX_URL_LENGTH = 200


def public_url(typed: str) -> URL:
    """Parse the value of --web-url. Raises ValueError with the reason."""
    url = URL(typed.strip())
    if url.scheme not in ("http", "https") or not url.host:
        raise ValueError("it must start with http:// or https://")
    if url.path not in ("", "/") or url.query_string or url.fragment or url.user:
        raise ValueError("it must be a whole site, with no path")
    if len(str(url)) > _MAX_URL_LENGTH:
        raise ValueError("it is too long")
    return url.origin()


def _parse_origin(text: str) -> URL | None:
    """Parse a URL that has only a scheme, a host and perhaps a port. Returns None for anything else."""
    with suppress(ValueError):
        url = URL(text)
        if url.host and url.path in ("", "/") and not (url.user or url.query_string or url.fragment):
            return url.origin()
    return None


class Origins:
    """The names and addresses under which this host may be reached. `public` is the value of --web-url."""

    def __init__(self, public: URL | None, *names: str | None) -> None:
        machine = socket.gethostname().lower()
        own = ("localhost", machine, machine.partition(".")[0] + ".local", public and public.host, *names)
        self._public = public
        self._names = {name.lower() for name in own if name}

    def is_our_host(self, header: str, local: addresses.Address) -> bool:
        """Return whether a Host header names this machine. `local` is the address that the request came to.

        Without this check, anyone could point a name of theirs at this machine, and read its pages as their own site's.
        """
        url = _parse_origin(f"http://{header}") if _HOST.fullmatch(header) else None
        name = (url.host or "").rstrip(".") if url else ""
        if name in self._names:
            return True
        try:
            address = addresses.parse(name)
        except ValueError:
            return False
        return (
            address == local or address.is_loopback or any(address == each.address for each in addresses.interfaces())
        )

    def is_our_origin(self, origin: str | None, host: str) -> bool:
        """Return whether an Origin header, given the request's Host header, is that of this host's own pages.

        A missing header is accepted: only a client that is not a browser omits it, and that has nobody else's cookie.
        """
        if origin is None:
            return True
        given = _parse_origin(origin)
        if given is None:
            return False
        ours = filter(None, (_parse_origin(f"http://{host}"), self._public))
        return any((given.scheme, given.host, given.port) == (url.scheme, url.host, url.port) for url in ours)

    def is_secure(self, host: str) -> bool:
        """Return whether a request with this Host header came by HTTPS, which is so only through an https --web-url."""
        public = self._public
        if public is None or public.scheme != "https":
            return False
        url = _parse_origin(f"https://{host}")
        return url is not None and (url.host, url.port) == (public.host, public.port)
