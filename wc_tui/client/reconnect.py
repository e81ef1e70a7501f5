"""Connect to a host again after the connection has dropped."""

import asyncio
from collections.abc import Awaitable, Callable

from wc_net.connection import Connection, ConnectionFailed
from wc_net.protocol.errors import Code

_FIRST_DELAY_SECONDS = 0.25
_MAX_DELAY_SECONDS = 5.0
# These failures may be temporary.
WORTH_RETRYING = ("lost", "refused", "timeout", "unreachable", "unknown-name", "turned-away", Code.HOST_STOPPED)

Reconnect = Callable[[], Awaitable[Connection]]


async def reconnect_with_backoff(reconnect: Reconnect) -> Connection:
    """Call `reconnect` until it succeeds, waiting longer each time. Raise any failure that is not temporary."""
    delay = _FIRST_DELAY_SECONDS
    while True:
        await asyncio.sleep(delay)
        try:
            return await reconnect()
        except ConnectionFailed as failure:
            if failure.code not in WORTH_RETRYING:
                raise
        delay = min(2 * delay, _MAX_DELAY_SECONDS)
