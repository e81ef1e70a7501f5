"""Decides when the host runs a full garbage collection.

A full collection pauses every guest, and takes longer the more guests there are. Python starts one when enough objects
have grown old, even if they have been freed since, so a host's caches would set off many that find nothing. The host
collects only when its memory has really grown.
"""

import asyncio
import contextvars
import gc
import sys

MAX_GROWTH = 1.15
"""Memory may grow to this multiple of its lowest size since the last full collection.

About half of a pause is spent freeing garbage, so a higher limit makes pauses longer as well as rarer.
"""

# Play frees objects about as fast as it makes them, so at higher thresholds young ones pile up into a long pause.
_YOUNG_THRESHOLDS = 700, 5
_NEVER = 2**30


class GrowthCollector:
    """Runs a full collection whenever the number of allocated blocks has grown by more than `MAX_GROWTH` allows."""

    def __init__(self) -> None:
        self._fewest_blocks = sys.getallocatedblocks()

    def collect_if_grown(self) -> None:
        blocks = sys.getallocatedblocks()
        if blocks > self._fewest_blocks * MAX_GROWTH:
            gc.collect()
            self._fewest_blocks = sys.getallocatedblocks()
        else:
            self._fewest_blocks = min(self._fewest_blocks, blocks)


def schedule_collections() -> None:
    """Take over this process's full collections. Call it in the event loop, once everything is imported."""
    loop = asyncio.get_running_loop()
    collector = GrowthCollector()
    # What has been imported is never garbage, so no collection needs to look at it.
    gc.freeze()
    gc.set_threshold(*_YOUNG_THRESHOLDS, _NEVER)

    def check_after_young_collection(phase: str, info: dict[str, int]) -> None:
        # Young collections come only while objects are being made, so an idle host needs no timer.
        if phase == "stop" and info["generation"] == 1 and not loop.is_closed():
            loop.call_soon_threadsafe(collector.collect_if_grown, context=contextvars.Context())

    gc.callbacks.append(check_after_young_collection)
