"""Starts the servers that are measured, and reads what they use. Everything stays on 127.0.0.1."""

import asyncio
import os
import re
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

_HOSTING = ["host", "--bind", "127.0.0.1", "--port", "0", "--max-guests", "9000", "--max-guests-per-address", "9000"]
_MODULES = {"ours": "wc_tui", "timed": "benchmark.timed_host", "stock": "benchmark.stock", "echo": "benchmark.echo"}


class ServerProcess:
    """A running server, and the background tasks that put load on it."""

    def __init__(self, pid, log_path):
        self.port = None
        self.url = None
        self.tasks = []
        self._proc = Path(f"/proc/{pid}")
        self._log_path = log_path

    def cpu_seconds(self):
        """Return how long the server's threads have run. Its workers are other processes, and are not counted."""
        nanoseconds = sum(int(path.read_text().split()[0]) for path in self._proc.glob("task/*/schedstat"))
        return nanoseconds / 1e9

    def mebibytes(self):
        """Return the server's resident memory."""
        status = (self._proc / "status").read_text()
        return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024

    def collection_pauses(self):
        """Return the seconds of each garbage collection that a `timed` server has logged so far."""
        return [float(seconds) for seconds in re.findall(r"collection pause: (\S+) s", self._log_path.read_text())]

    def spawn(self, coroutine):
        """Start a task that is cancelled when the server stops, and return it."""
        task = asyncio.create_task(coroutine)
        self.tasks.append(task)
        return task


async def _read_until_match(process, pattern):
    """Read a server's output up to the first line that has the pattern, and return the match."""
    while line := await process.stdout.readline():
        if match := re.search(pattern, line.decode()):
            return match
    raise RuntimeError("the server did not start")


@asynccontextmanager
async def running_server(kind, folder=None, web=False, speed=None):
    """Run a server for the length of a block, and fail afterwards if it logged a traceback.

    `kind` is a key of `_MODULES`. Without a `folder`, the server's data goes in a temporary one.
    """
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-W", "ignore", "-m", _MODULES[kind], *_HOSTING, "--data-dir", folder or scratch]
        if web:
            command += ["--web", "0"]
        if speed:
            command += ["--speed", speed]
        log_path = Path(scratch, "log")
        with log_path.open("w") as log:
            process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE, stderr=log)
        server = ServerProcess(process.pid, log_path)
        try:
            server.port = int((await _read_until_match(process, r"ssh -p (\d+)"))[1])
            if web:
                server.url = (await _read_until_match(process, r"http://\S+"))[0]
            yield server
        finally:
            for task in server.tasks:
                task.cancel()
            if process.returncode is None:
                process.kill()
            await process.wait()
            before, traceback, after = log_path.read_text().partition("Traceback")
            assert not traceback, before[-200:] + traceback + after[:4000]


def describe_machine():
    """Return a line that names this machine's processor, its number of cores and its Python."""
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"{model[1] if model else 'unknown processor'}, {os.cpu_count()} cores, Python {sys.version.split()[0]}"
