"""Accepting connections, whatever goes wrong with one of them.

asyncio's own server closes its socket for good on Windows when one connection is reset (cpython#93821). Elsewhere it
accepts a whole queue at once, and logs a traceback for each file handle that it then lacks.
"""

import asyncio
import errno
import logging
import os
import socket
from collections.abc import Callable
from contextlib import closing

from wc_net.log import log

_AT_ONCE, _QUEUED = 8, 512
_OUT_OF_ROOM = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)
_REST_SECONDS = 0.01


class ListenError(Exception):
    """A server cannot listen. The message is one line, for whoever ran the command."""


def _wanted(bind: str | None) -> list[tuple[socket.AddressFamily, tuple[str, ...]]]:
    if bind is None:
        return [(socket.AF_INET, ("0.0.0.0",)), (socket.AF_INET6, ("::",))]
    found = socket.getaddrinfo(bind.strip("[]"), None, type=socket.SOCK_STREAM)
    return sorted({(family, address) for family, _, _, _, address in found})  # type: ignore[misc]


def listening_sockets(bind: str | None, port: int, flag: str) -> list[socket.socket]:
    """All on one port. `flag` is how the user would choose another."""
    sockets: list[socket.socket] = []
    try:
        for family, address in _wanted(bind):
            try:
                sockets.append(socket.create_server((address[0], port, *address[2:]), family=family))
            except OSError as error:
                # A machine without IPv6 is no reason not to play.
                if family != socket.AF_INET6 or error.errno == errno.EADDRINUSE or not sockets:
                    raise
                continue
            port = sockets[-1].getsockname()[1]
    except (OSError, UnicodeError) as error:
        for sock in sockets:
            sock.close()
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise ListenError(f"port {port} is already in use. Choose another with {flag}.") from None
        if number == errno.EADDRNOTAVAIL or isinstance(error, socket.gaierror | UnicodeError):
            raise ListenError(f"cannot listen on {bind}: it is not an address of this machine.") from None
        where = f"{bind or 'every interface'}, port {port}"
        raise ListenError(f"cannot listen on {where}: {os.strerror(number or 0)}.") from None
    return sockets


def _is_news(record: logging.LogRecord) -> bool:
    """On Windows, asyncio also reports each failed accept as the fault of a task of its own."""
    return "accept_coro" not in str(record.msg)


async def accept_for_ever(sock: socket.socket, make_protocol: Callable[[], asyncio.BaseProtocol]) -> None:
    """Cancelling it closes the socket."""
    loop, turns, warned = asyncio.get_running_loop(), asyncio.Semaphore(_AT_ONCE), False

    async def take(accepted: socket.socket) -> None:
        try:
            await loop.connect_accepted_socket(make_protocol, accepted)
        except OSError:
            accepted.close()
        finally:
            turns.release()

    logging.getLogger("asyncio").addFilter(_is_news)
    with closing(sock):
        sock.setblocking(False)
        sock.listen(_QUEUED)
        async with asyncio.TaskGroup() as tasks:
            while True:
                await turns.acquire()
                try:
                    accepted, _address = await loop.sock_accept(sock)
                except OSError as error:
                    if error.errno in _OUT_OF_ROOM and not warned:
                        log.warning("newcomers have to wait: %s", error.strerror)
                        warned = True
                    turns.release()
                    await asyncio.sleep(_REST_SECONDS)
                else:
                    tasks.create_task(take(accepted))
