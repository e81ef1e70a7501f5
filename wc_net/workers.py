"""Worker processes for slow computations, such as bots' choices, hints and reviews. They end when their parent does."""

import asyncio
import contextvars
import multiprocessing
import os
import signal
import sys
import threading
import weakref
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import Enum
from functools import partial
from typing import Any, TypeVar

from wc_net.clock import Clock, Timer
from wc_net.log import log

T = TypeVar("T")

_MAX_WORKERS = 4
_MAX_WAITING_PER_WORKER = 16
TIMEOUT_SECONDS = 5.0


def cores() -> int:
    """Return the number of processor cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _initialise_worker(niceness: int) -> None:
    """Set up a new worker process: lower its priority, and make it exit when its parent does."""
    # Ctrl+C reaches the whole process group, and is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The arrays are small, and each of numpy's threads would reserve memory for nothing.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(os, "nice"):
        os.nice(niceness)

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(0)

    threading.Thread(target=exit_with_parent, daemon=True).start()


class Priority(Enum):
    """How soon a job's result is needed. Each priority has processes of its own, and its value is their niceness."""

    URGENT = 10
    """Someone is waiting for it in a game. It times out from when it was asked for."""
    BACKGROUND = 15
    """It may wait its turn for any length of time, and times out from when it starts."""


def process_pool(size: int, priority: Priority = Priority.URGENT) -> ProcessPoolExecutor:
    """Return a pool of up to `size` workers, which start as jobs need them."""
    # Spawned, on every system: a fork would inherit the guests' sockets and the database.
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _initialise_worker, (priority.value,))


def end_worker_processes() -> None:
    """End every worker now. Otherwise a program that exits waits for their jobs, which is long on a busy machine."""
    for worker in multiprocessing.active_children():
        worker.terminate()


@contextmanager
def _interrupts_deferred() -> Iterator[None]:
    """Hold back Ctrl+C for the length of a block. A worker that starts in it is safe until it has been set up."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _always() -> bool:
    """Return True. It is the default `is_wanted` of a job."""
    return True


@dataclass(eq=False)
class _Job:
    """One piece of work, and the callback that waits for its result."""

    work: Callable[[], Any]
    is_wanted: Callable[[], bool]
    then: Callable[[Any], object] | None
    """The callback for the result. It is None once it has been called."""
    timeout: Timer | None = None

    def answer(self, result: object) -> None:
        """Pass the result to the job's callback, unless that has been called already."""
        if self.timeout:
            self.timeout.cancel()
        then = self.then
        self.then = None
        if then:
            then(result)


class Workers:
    """Runs jobs in other processes, which start with the first job. A job that fails or takes too long gives None.

    A running job cannot be interrupted, and part of a review can take a second. So background jobs have their own
    processes, and the operating system runs the urgent ones first.
    """

    def __init__(
        self, clock: Clock | None = None, open_pool: Callable[[int, Priority], Executor] = process_pool
    ) -> None:
        clock = clock or Clock()
        self._size = max(1, min(_MAX_WORKERS, cores() - 1))
        self._queues = {
            priority: _JobQueue(clock, self._size, partial(open_pool, self._size, priority)) for priority in Priority
        }

    @property
    def is_crowded(self) -> bool:
        """Whether half of the room for urgent jobs is taken."""
        return 2 * len(self._queues[Priority.URGENT].waiting) >= self._size * _MAX_WAITING_PER_WORKER

    def start(
        self,
        then: Callable[[T | None], object],
        work: Callable[..., T],
        *arguments: object,
        priority: Priority = Priority.URGENT,
        is_wanted: Callable[[], bool] = _always,
    ) -> None:
        """Run `work(*arguments)` in a worker, and later call `then` once with the result, in the event loop.

        If `is_wanted` returns False when the job's turn comes, the job is skipped and its result is None.
        """
        job = _Job(partial(work, *arguments), is_wanted, then)
        queue = self._queues[priority]
        if priority is Priority.BACKGROUND:
            queue.add(job)
        elif len(queue.waiting) < self._size * _MAX_WAITING_PER_WORKER:
            queue.start_timeout(job)
            queue.add(job)
        else:
            queue.give_up_soon(job)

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
        for queue in self._queues.values():
            queue.stop()


class _JobQueue:
    """The jobs of one priority, and the pool that runs them.

    Jobs wait here and not in the pool, so that none of the pool's futures is ever cancelled. If a worker dies while
    the pool holds a cancelled future, the pool's thread crashes, and the program cannot exit.
    """

    def __init__(self, clock: Clock, size: int, open_pool: Callable[[], Executor]) -> None:
        self._clock = clock
        self._size = size
        self._open_pool = open_pool
        self._pool: Executor | None = None
        self.waiting: deque[_Job] = deque()
        self._submitted: set[_Job] = set()

    def add(self, job: _Job) -> None:
        """Queue a job, and start it at once if the pool has room."""
        self.waiting.append(job)
        self._submit_waiting()

    def stop(self) -> None:
        """Give up the waiting jobs, and close the pool."""
        while self.waiting:
            self.give_up_soon(self.waiting.popleft())
        self._close_pool()

    def give_up_soon(self, job: _Job) -> None:
        """Answer a job with None, once the present callback has returned."""
        self._clock.after(0, partial(job.answer, None))

    def start_timeout(self, job: _Job) -> None:
        """Start a job's timeout, unless it is running already."""
        job.timeout = job.timeout or self._clock.after(TIMEOUT_SECONDS, partial(self._time_out, job))

    def _time_out(self, job: _Job) -> None:
        """Take a job that has run out of time off the queue, and answer it with None."""
        if job in self.waiting:
            self.waiting.remove(job)
        job.answer(None)

    def _submit_waiting(self) -> None:
        """Move waiting jobs to the pool for as long as it has room."""
        # The pool holds one job more than there are workers, so that none is idle while the event loop is busy.
        while self.waiting and len(self._submitted) <= self._size:
            self._submit(self.waiting.popleft())

    def _submit(self, job: _Job) -> None:
        """Hand a job to the pool, which is opened if need be. A job that is unwanted or cannot start gets None."""
        if not job.is_wanted():
            self.give_up_soon(job)
            return
        self.start_timeout(job)
        try:
            if self._pool is None:
                self._pool = self._open_pool()
            with _interrupts_deferred():
                future = self._pool.submit(job.work)
        except (BrokenExecutor, OSError) as failure:
            log.warning("a worker could not be started, and its job was dropped: %r", failure)
            self._close_pool()
            self.give_up_soon(job)
            return
        self._submitted.add(job)
        loop = asyncio.get_running_loop()
        # On Python 3.13.0, a pool deadlocks if a worker dies while a future has the last reference to that pool.
        pool = weakref.ref(self._pool)

        def on_done(future: Future[Any]) -> None:
            """Pass the finished job from the pool's thread to the event loop."""
            # The loop may have closed by now.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(self._finish, job, future, pool, context=contextvars.Context())

        future.add_done_callback(on_done)

    def _finish(self, job: _Job, future: Future[Any], pool: weakref.ref[Executor]) -> None:
        """Answer a job that the pool has finished, and submit the next. A pool that has broken is closed."""
        self._submitted.discard(job)
        failure = future.exception()
        if failure:
            log.warning("a worker failed, and its job was dropped: %r", failure)
        if isinstance(failure, BrokenExecutor) and pool() is self._pool:
            self._close_pool()
        self._submit_waiting()
        job.answer(None if failure else future.result())

    def _close_pool(self) -> None:
        """Shut the pool down without waiting for it. The next job opens a new one."""
        if self._pool:
            self._pool.shutdown(wait=False)
        self._pool = None
