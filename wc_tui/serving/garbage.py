"""When the host collects garbage, which is what sets its slowest keys.

A full collection stops every guest, for longer the more there are. So the cycles in whatever ends are broken by hand,
and a full collection is only for the little that is left: it runs often while it is quick, and otherwise hardly ever.
"""

import asyncio
import contextvars
import gc
import sys

# In blocks of memory. A guest has about 7,000, and a collection of this many takes a tenth of a second.
QUICK_UP_TO = 400_000
GROWTH_IF_QUICK, GROWTH_OTHERWISE = 50_000, 3_000_000
_NEVER = 2**30


def is_due(blocks: int, after_the_last: int) -> bool:
    return blocks - after_the_last > (GROWTH_IF_QUICK if blocks <= QUICK_UP_TO else GROWTH_OTHERWISE)


def schedule_collections() -> None:
    """Take over this process's full collections. Call it in the event loop, once everything is imported."""
    loop = asyncio.get_running_loop()
    gc.freeze()
    # Play frees objects about as fast as it makes them, so at higher thresholds young ones pile up into a long pause.
    gc.set_threshold(700, 5, _NEVER)
    frozen, after_the_last = sys.getallocatedblocks(), 0

    def consider() -> None:
        nonlocal after_the_last
        blocks = sys.getallocatedblocks() - frozen
        after_the_last = min(after_the_last, blocks)
        if is_due(blocks, after_the_last):
            gc.collect()
            after_the_last = sys.getallocatedblocks() - frozen

    def collected(phase: str, info: dict[str, int]) -> None:
        # Young collections come only while objects are being made, so an idle host needs no timer.
        if phase == "stop" and info["generation"] == 1 and not loop.is_closed():
            loop.call_soon_threadsafe(consider, context=contextvars.Context())

    gc.callbacks.append(collected)
