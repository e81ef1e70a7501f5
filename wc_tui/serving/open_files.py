"""Fitting the number of guests to the number of files that the system lets a process open."""

import sys
from contextlib import suppress

# For the database, listeners, workers, mDNS, and sockets that are being turned away.
_KEPT_BACK = 112


def room_for_guests(wanted: int) -> int:
    """Raise the limit as far as need be, or as it goes. Returns how many guests then fit."""
    if sys.platform == "win32":
        return wanted
    import resource

    # macOS starts a process with room for only 256.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return wanted
    needed = wanted + _KEPT_BACK
    with suppress(ValueError, OSError):
        most = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
    allowed = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return min(wanted, max(allowed - _KEPT_BACK, allowed // 4))
