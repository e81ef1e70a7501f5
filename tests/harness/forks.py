"""Starts `winners-circle` by forking a process that has already imported it, which saves most of a second."""

import multiprocessing
import os
import sys

from wc_tui.cli import main

_STDOUT_AND_STDERR = (1, 2)
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["wc_tui.cli.host", "wc_tui.cli.web_flags", "wc_tui.launch.web_server", __name__])


class ForkedCommand:
    """A real process that runs `winners-circle`. It has the methods of `subprocess.Popen` that the tests use."""

    def __init__(self, arguments, *, log, env, cwd):
        self._process = _FORKS.Process(target=_run, args=(list(map(str, arguments)), log, env, cwd))
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        """Return the exit status, or None if the process is still running."""
        return self._process.exitcode

    def wait(self, timeout=None):
        """Wait for the process to end, and return its exit status."""
        self._process.join(timeout)
        assert self.poll() is not None, "the process has not ended"
        return self.poll()

    def send_signal(self, number):
        """Send the process a signal, unless it has ended."""
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self._process.kill()


def _run(arguments, log, env, cwd):
    """Run the command in the forked process, appending its output to the file `log`."""
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    with open(log, "ab") as file:
        for descriptor in _STDOUT_AND_STDERR:
            os.dup2(file.fileno(), descriptor)
    sys.exit(main(arguments))
