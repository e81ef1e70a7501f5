"""Calling a host again after the line has dropped."""

import asyncio
from collections.abc import Awaitable, Callable

from wc_net.connection import Connection, ConnectionFailed
from wc_net.protocol.errors import Code

_FIRST_RETRY, _LONGEST_RETRY = 0.25, 5.0
WORTH_RETRYING = ("lost", "refused", "timeout", "unreachable", "unknown-name", "turned-away", Code.HOST_STOPPED)

Reconnect = Callable[[], Awaitable[Connection]]


async def dial_until_answered(reconnect: Reconnect) -> Connection:
    pause = _FIRST_RETRY
    while True:
        await asyncio.sleep(pause)
        try:
            return await reconnect()
        except ConnectionFailed as failure:
            if failure.code not in WORTH_RETRYING:
                raise
        pause = min(2 * pause, _LONGEST_RETRY)
