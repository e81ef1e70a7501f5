"""Fits the number of guests to the number of files that the system lets a process open."""

import sys
from contextlib import suppress

# These files are kept for the database, listeners, workers, mDNS, and sockets that are being turned away.
_RESERVED_FILES = 112


def room_for_guests(wanted: int) -> int:
    """Raise the limit on open files as far as is needed and allowed, and return how many of `wanted` guests fit."""
    if sys.platform == "win32":
        return wanted
    import resource

    # macOS starts a process with room for only 256.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return wanted
    needed = wanted + _RESERVED_FILES
    with suppress(ValueError, OSError):
        new_limit = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, new_limit), hard))
    allowed = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    # Under a very low limit the reserve would leave nothing, so guests always get a quarter of the files.
    for_guests = max(allowed - _RESERVED_FILES, allowed // 4)
    return min(wanted, for_guests)
