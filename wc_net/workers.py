"""Processes for whatever takes more than a moment to think about. They end when their parent does."""

import asyncio
import contextvars
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from wc_net.log import log

T = TypeVar("T")

_MOST_WORKERS = 4
_QUEUED_FOR_EACH = 16
PATIENCE = 5.0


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


class Workers:
    """Nothing is started until the first job. A job that cannot be done in time gives None."""

    def __init__(self) -> None:
        self._size = max(1, min(_MOST_WORKERS, cores() - 1))
        self._pool: ProcessPoolExecutor | None = None
        self._jobs: set[Future[Any]] = set()

    def start(
        self, then: Callable[[T | None], object], job: Callable[..., T], *arguments: object, spare: bool = False
    ) -> None:
        """Call `then` in the event loop, once. A `spare` job is dropped sooner, to leave room for bots."""
        loop, context = asyncio.get_running_loop(), contextvars.Context()
        future = self._submit(job, arguments, self._size * _QUEUED_FOR_EACH // (2 if spare else 1))
        if future is None:
            loop.call_soon(then, None, context=context)
            return
        pool, answered = self._pool, False

        def answer() -> None:
            nonlocal answered
            future.cancel()
            done = future.done() and not future.cancelled()
            failure = future.exception() if done else None
            if future.done():
                self._jobs.discard(future)
            if failure:
                log.warning("a worker failed, and its job was dropped: %r", failure)
            if isinstance(failure, BrokenExecutor) and pool is self._pool:
                self.stop()
            if not answered:
                answered = True
                timer.cancel()
                then(future.result() if done and not failure else None)

        def finished(_future: Future[T]) -> None:
            # This runs in the pool's thread, perhaps after the loop has closed.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(answer, context=context)

        timer = loop.call_later(PATIENCE, answer, context=context)
        future.add_done_callback(finished)

    async def run(self, job: Callable[..., T], *arguments: object) -> T | None:
        """A spare job, to wait for."""
        result: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()
        self.start(lambda value: None if result.done() else result.set_result(value), job, *arguments, spare=True)
        return await result

    def _submit(self, job: Callable[..., T], arguments: tuple[object, ...], room: int) -> Future[T] | None:
        if len(self._jobs) >= room:
            return None
        try:
            self._pool = self._pool or process_pool(self._size)
            future = self._pool.submit(job, *arguments)
        except (BrokenExecutor, OSError):
            self.stop()
            return None
        self._jobs.add(future)
        return future

    def stop(self) -> None:
        """Let the workers go. The next job starts new ones."""
        pool, self._pool = self._pool, None
        self._jobs.clear()
        if pool:
            pool.shutdown(wait=False, cancel_futures=True)
