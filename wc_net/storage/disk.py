"""Making sure that what was written has reached the disk."""

import os
import sys
from contextlib import suppress


def sync(descriptor: int) -> None:
    """Wait until an open file's data would survive a power cut."""
    if sys.platform == "darwin":
        import fcntl

        # There, `fsync` leaves the data in the drive's cache. Some file systems, such as SMB, have nothing better.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)
