"""When the host collects garbage, which is what sets its slowest keys.

A full collection stops every guest, for longer the more there are. Playing leaves no cycles for it to find: only an
app that has ended does. So it runs once enough apps have ended, and otherwise hardly ever.
"""

import asyncio
import contextvars
import gc

from wc_net.ssh.session import Program, Terminal

_FEWEST_ENDED = 50
# By then the last app's connection has closed, and is garbage too.
_SETTLE_SECONDS = 0.1


def collecting_after(program: Program) -> Program:
    """Take over this process's full collections. Call it once everything is imported."""
    gc.freeze()
    # Play frees objects about as fast as it makes them, so at higher thresholds young ones pile up into a long pause.
    gc.set_threshold(150, 2, 20_000)
    running = ended = 0

    async def run(terminal: Terminal) -> int:
        nonlocal running, ended
        running += 1
        try:
            return await program(terminal)
        finally:
            running, ended = running - 1, ended + 1
            if ended >= max(_FEWEST_ENDED, running):
                ended = 0
                asyncio.get_running_loop().call_later(_SETTLE_SECONDS, gc.collect, context=contextvars.Context())

    return run
