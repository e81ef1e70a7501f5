"""Counting down a time limit that the host has sent."""

import time


def time_left(deadline: float | None, received_at: float) -> float | None:
    """Return how much is left of `deadline` seconds that were received at a monotonic time. None means no limit."""
    if deadline is None:
        return None
    elapsed = time.monotonic() - received_at
    return max(0.0, deadline - elapsed)
