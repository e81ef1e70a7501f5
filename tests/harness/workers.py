"""Shares real worker processes among all the tests that run in this process."""

import time
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import cache

from wc_net.workers import Priority, process_pool


class SharedPool(Executor):
    """A pool that outlives each host, since starting a worker and loading its nets takes about a second."""

    def __init__(self, size, priority):
        self._pool = _shared_process_pool(size, priority)

    def submit(self, work):
        return self._pool.submit(work)


@cache
def _shared_process_pool(size, priority):
    """Return the process pool of this size and priority, starting it the first time."""
    return process_pool(size, priority)


@contextmanager
def busy_workers(harness, priority=Priority.URGENT):
    """Keep every worker of this priority busy until the block ends."""
    workers = harness.host.services.workers
    busy = harness.path / "workers-are-busy"
    busy.touch()
    for _ in range(workers._size):
        workers.start(lambda _: None, _wait_while_it_exists, busy, priority=priority)
    try:
        yield
    finally:
        busy.unlink()


def _wait_while_it_exists(path):
    """Block a worker until this file is deleted."""
    while path.exists():
        time.sleep(0.005)
