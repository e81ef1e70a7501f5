"""Starting the command by forking a process that has already imported it, which saves most of a second each time."""

import multiprocessing
import os
import sys

from wc_tui.cli import main

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["wc_tui.cli.host", "wc_tui.cli.web_door", __name__])


class ForkedCommand:
    """A real process that runs `winners-circle`. It has the methods of `subprocess.Popen` that the tests use."""

    def __init__(self, arguments, *, log, env, cwd):
        self._process = _FORKS.Process(target=_run, args=(list(map(str, arguments)), log, env, cwd))
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        assert self.poll() is not None, "it has not ended"
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self._process.kill()


def _run(arguments, log, env, cwd):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    with open(log, "ab") as file:
        for descriptor in (1, 2):
            os.dup2(file.fileno(), descriptor)
    sys.exit(main(arguments))
