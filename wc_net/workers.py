"""Processes for whatever takes more than a moment to think about. They end when their parent does."""

import asyncio
import contextvars
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Any, TypeVar

from wc_net.clock import Clock, Timer
from wc_net.log import log

T = TypeVar("T")

_MOST_WORKERS = 4
_JOBS_FOR_EACH_WORKER = 16
TIMEOUT_SECONDS = 5.0


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _become_worker() -> None:
    # Ctrl+C reaches the whole process group, and is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The arrays are small, and each of numpy's threads would reserve memory for nothing.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(os, "nice"):
        os.nice(10)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()


def process_pool(size: int) -> ProcessPoolExecutor:
    # Spawned, on every system: a fork would inherit the guests' sockets and the database.
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _become_worker)


class Priority(Enum):
    URGENT = auto()
    """Someone is waiting for it in a game. It times out from when it was asked for."""
    BACKGROUND = auto()
    """It waits for as long as there is urgent work. It must be short, since it cannot be interrupted."""


def _always() -> bool:
    return True


@dataclass(eq=False)
class _Job:
    work: Callable[[], Any]
    is_wanted: Callable[[], bool]
    then: Callable[[Any], object] | None
    """Who is waiting for the result. It is None once they have been answered."""
    timeout: Timer | None = None

    def answer(self, result: object) -> None:
        """Give the result, unless one has been given already."""
        if self.timeout:
            self.timeout.cancel()
        self.timeout = None
        then = self.then
        self.then = None
        if then:
            then(result)


class Workers:
    """Runs jobs in other processes, which start with the first job. A job that fails or takes too long gives None.

    Jobs wait here and not in the pool, so that none of the pool's futures is ever cancelled. If a worker dies while
    the pool holds a cancelled future, the pool's thread crashes, and the program cannot exit.
    """

    def __init__(self, clock: Clock | None = None, open_pool: Callable[[int], Executor] = process_pool) -> None:
        self._clock = clock or Clock()
        self._open_pool = open_pool
        self._size = max(1, min(_MOST_WORKERS, cores() - 1))
        self._pool: Executor | None = None
        self._urgent: deque[_Job] = deque()
        self._background: deque[_Job] = deque()
        self._submitted: set[_Job] = set()

    @property
    def is_crowded(self) -> bool:
        """Whether half of the room for urgent jobs is taken."""
        return 2 * len(self._urgent) >= self._size * _JOBS_FOR_EACH_WORKER

    def start(
        self,
        then: Callable[[T | None], object],
        work: Callable[..., T],
        *arguments: object,
        priority: Priority = Priority.URGENT,
        is_wanted: Callable[[], bool] = _always,
    ) -> None:
        """Run `work`, and later call `then` once in the event loop. A job that is not wanted by its turn is skipped."""
        job = _Job(partial(work, *arguments), is_wanted, then)
        if priority is Priority.BACKGROUND:
            self._background.append(job)
        elif len(self._urgent) < self._size * _JOBS_FOR_EACH_WORKER:
            self._start_timeout(job)
            self._urgent.append(job)
        else:
            self._give_up_soon(job)
        self._submit_waiting()

    async def run(self, work: Callable[..., T], *arguments: object, priority: Priority = Priority.URGENT) -> T | None:
        """Run a job, and wait for its result."""
        result: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()

        def is_wanted() -> bool:
            return not result.done()

        def answer(value: T | None) -> None:
            if is_wanted():
                result.set_result(value)

        self.start(answer, work, *arguments, priority=priority, is_wanted=is_wanted)
        return await result

    def stop(self) -> None:
        """Give up the waiting jobs, and let the workers end. The next job starts new ones."""
        for queue in (self._urgent, self._background):
            while queue:
                self._give_up_soon(queue.popleft())
        self._close_pool()

    def _give_up_soon(self, job: _Job) -> None:
        self._clock.after(0, partial(job.answer, None))

    def _start_timeout(self, job: _Job) -> None:
        job.timeout = job.timeout or self._clock.after(TIMEOUT_SECONDS, partial(self._time_out, job))

    def _time_out(self, job: _Job) -> None:
        if job in self._urgent:
            self._urgent.remove(job)
        job.answer(None)

    def _submit_waiting(self) -> None:
        # One job more than there are workers, so that none is idle while the event loop is busy.
        while self._urgent and len(self._submitted) <= self._size:
            self._submit(self._urgent.popleft())
        # Only to an idle worker, so that an urgent job waits behind one of these at most.
        while self._background and len(self._submitted) < self._size:
            self._submit(self._background.popleft())

    def _submit(self, job: _Job) -> None:
        if not job.is_wanted():
            self._give_up_soon(job)
            return
        self._start_timeout(job)
        try:
            pool = self._pool = self._pool or self._open_pool(self._size)
            future = pool.submit(job.work)
        except (BrokenExecutor, OSError) as failure:
            log.warning("a worker could not be started, and its job was dropped: %r", failure)
            self._close_pool()
            self._give_up_soon(job)
            return
        self._submitted.add(job)
        loop = asyncio.get_running_loop()

        def in_the_pools_thread(future: Future[Any]) -> None:
            # The loop may have closed by now.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(self._finish, job, future, pool, context=contextvars.Context())

        future.add_done_callback(in_the_pools_thread)

    def _finish(self, job: _Job, future: Future[Any], pool: Executor) -> None:
        self._submitted.discard(job)
        failure = future.exception()
        if failure:
            log.warning("a worker failed, and its job was dropped: %r", failure)
        if isinstance(failure, BrokenExecutor) and pool is self._pool:
            self._close_pool()
        self._submit_waiting()
        job.answer(None if failure else future.result())

    def _close_pool(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False)
        self._pool = None
