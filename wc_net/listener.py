"""Opening listening sockets, and an accept loop that survives any one connection's failure.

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

_MAX_CONCURRENT_ACCEPTS = 8
_BACKLOG = 512
_OUT_OF_RESOURCES = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)
_RETRY_SECONDS = 0.01


class ListenError(Exception):
    """A server cannot listen. The message is one line, for whoever ran the command."""


def _bind_addresses(bind: str | None) -> list[tuple[socket.AddressFamily, tuple[str, ...]]]:
    """Resolve `--bind` to a list of families and socket addresses. None means every interface."""
    if bind is None:
        return [(socket.AF_INET, ("0.0.0.0",)), (socket.AF_INET6, ("::",))]
    found = socket.getaddrinfo(bind.strip("[]"), None, type=socket.SOCK_STREAM)
    return sorted({(family, address) for family, _, _, _, address in found})  # type: ignore[misc]


def listening_sockets(bind: str | None, port: int, flag: str) -> list[socket.socket]:
    """Open a listening socket for each address of `bind`, all on one port, or raise ListenError.

    `flag` is the command-line flag that sets the port, for the error's message.
    """
    sockets: list[socket.socket] = []
    try:
        for family, address in _bind_addresses(bind):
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
        error_number = getattr(error, "errno", None)
        if error_number == errno.EADDRINUSE:
            raise ListenError(f"port {port} is already in use. Choose another with {flag}.") from None
        if error_number == errno.EADDRNOTAVAIL or isinstance(error, socket.gaierror | UnicodeError):
            raise ListenError(f"cannot listen on {bind}: it is not an address of this machine.") from None
        where = f"{bind or 'every interface'}, port {port}"
        raise ListenError(f"cannot listen on {where}: {os.strerror(error_number or 0)}.") from None
    return sockets


def _should_log(record: logging.LogRecord) -> bool:
    """Filter out asyncio's own report of each failed accept on Windows, which the accept loop has handled."""
    return "accept_coro" not in str(record.msg)


async def accept_for_ever(sock: socket.socket, make_protocol: Callable[[], asyncio.BaseProtocol]) -> None:
    """Accept connections until cancelled, giving each a protocol from `make_protocol`. Then close the socket."""
    loop = asyncio.get_running_loop()
    slots = asyncio.Semaphore(_MAX_CONCURRENT_ACCEPTS)
    warned = False

    async def attach_protocol(accepted: socket.socket) -> None:
        try:
            await loop.connect_accepted_socket(make_protocol, accepted)
        except OSError:
            accepted.close()
        finally:
            slots.release()

    logging.getLogger("asyncio").addFilter(_should_log)
    with closing(sock):
        sock.setblocking(False)
        sock.listen(_BACKLOG)
        async with asyncio.TaskGroup() as tasks:
            while True:
                await slots.acquire()
                try:
                    accepted, _address = await loop.sock_accept(sock)
                except OSError as error:
                    if error.errno in _OUT_OF_RESOURCES and not warned:
                        log.warning("newcomers have to wait: %s", error.strerror)
                        warned = True
                    slots.release()
                    await asyncio.sleep(_RETRY_SECONDS)
                else:
                    tasks.create_task(attach_protocol(accepted))
