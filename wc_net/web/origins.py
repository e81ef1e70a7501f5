"""Which names are this host's, so that no other site can speak to it through a guest's browser."""

import re
import socket
from contextlib import suppress

from yarl import URL

from wc_net import addresses

_HOST = re.compile(r"(\[[0-9a-fA-F:.]+\]|[\w.-]+)(:[0-9]{1,5})?", re.ASCII)


def public_url(typed: str) -> URL:
    """The value of --web-url. Raises ValueError, with the reason."""
    url = URL(typed.strip())
    if url.scheme not in ("http", "https") or not url.host:
        raise ValueError("it must start with http:// or https://")
    if url.path not in ("", "/") or url.query_string or url.fragment or url.user:
        raise ValueError("it must be a whole site, with no path")
    if len(str(url)) > 200:
        raise ValueError("it is too long")
    return url.origin()


def _parse(text: str) -> URL | None:
    with suppress(ValueError):
        url = URL(text)
        if url.host and url.path in ("", "/") and not (url.user or url.query_string or url.fragment):
            return url.origin()
    return None


class Origins:
    def __init__(self, public: URL | None, *names: str | None) -> None:
        machine = socket.gethostname().lower()
        own = ("localhost", machine, machine.partition(".")[0] + ".local", public and public.host, *names)
        self._public, self._names = public, {name.lower() for name in own if name}

    def is_our_host(self, header: str, local: addresses.Address) -> bool:
        """Anyone can point a name of theirs at this machine, and then read its pages as their own site's."""
        url = _parse(f"http://{header}") if _HOST.fullmatch(header) else None
        name = (url.host or "").rstrip(".") if url else ""
        if name in self._names:
            return True
        try:
            address = addresses.parse(name)
        except ValueError:
            return False
        return address == local or address.is_loopback or any(address == i.address for i in addresses.interfaces())

    def is_our_origin(self, origin: str | None, host: str) -> bool:
        """Only what is not a browser leaves it out, and that has nobody else's cookie."""
        if origin is None:
            return True
        given, ours = _parse(origin), filter(None, (_parse(f"http://{host}"), self._public))
        return given is not None and any(
            (given.scheme, given.host, given.port) == (u.scheme, u.host, u.port) for u in ours
        )

    def is_secure(self, host: str) -> bool:
        url, public = _parse(f"https://{host}"), self._public
        return bool(url and public and public.scheme == "https" and (url.host, url.port) == (public.host, public.port))
