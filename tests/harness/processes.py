"""Runs the real host as a process on loopback, and real clients on ptys."""

import fcntl
import os
import pty
import re
import select
import shutil
import signal
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte
import pytest

from tests.harness.forks import ForkedCommand

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "wc_tui"]
ENVIRONMENT = {"PATH": os.environ["PATH"], "PYTHONPATH": str(ROOT), "TERM": "xterm-256color", "LANG": "C.UTF-8"}
# How many seconds to wait for another process before the test fails.
WAIT_SECONDS = 90 if os.environ.get("CI") else 30


def require_program(program):
    """Return `program` if it is installed. Otherwise skip the test, or fail it in CI, which installs everything."""
    if not shutil.which(program):
        if os.environ.get("CI"):
            pytest.fail(f"{program} is not installed")
        pytest.skip(f"{program} is not installed")
    return program


def wait_for(
    condition, explain=lambda: "the condition never held", step=lambda: time.sleep(0.01), seconds=WAIT_SECONDS
):
    """Call `step` until `condition` returns something true, and return that. On a timeout, fail with `explain()`."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, explain()
        step()
    return result


def cli(*arguments, env=None, **options):
    """Run `winners-circle` with these arguments to its end, and return the `CompletedProcess`."""
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, env=ENVIRONMENT | (env or {}), timeout=120, **options
    )


def make_key(path, kind="ed25519", passphrase=""):
    """Write a new SSH key pair to `path` and `path`.pub, and return `path`."""
    subprocess.run(
        [require_program("ssh-keygen"), "-q", "-t", kind, "-N", passphrase, "-C", "test", "-f", path], check=True
    )
    return path


class HostProcess:
    """A host in a process of its own. It is forked, unless it has its own `command` or environment."""

    def __init__(self, folder, *arguments, env=None, command=None, bind="127.0.0.1"):
        assert bind or "netns" in command, "only a host in a namespace may listen on every interface"
        self.folder = folder
        self.port = 0
        self.address = bind
        self._command = command or (COMMAND if env else None)
        self._arguments = ["host", "--data-dir", folder / "data", "--speed", "instant", *arguments]
        self._environment = ENVIRONMENT | (env or {})
        self.start()

    def start(self):
        """Start the host, and wait until it is listening. After the first time, it uses the same port again."""
        bind = ["--bind", self.address] if self.address else []
        arguments = [*self._arguments, *bind, "--port", str(self.port)]
        surroundings = {"env": self._environment, "cwd": self.folder}
        with (self.folder / "host.log").open("wb") as log:
            if self._command:
                streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
                self.process = subprocess.Popen([*self._command, *arguments], **streams, **surroundings)
            else:
                self.process = ForkedCommand(arguments, log=log.name, **surroundings)
        wait_for(lambda: "Ctrl+C" in self.log or self.process.poll() is not None, lambda: self.log)
        assert self.process.poll() is None, self.log
        self.port = int(re.search(r"ssh -p (\d+)", self.log)[1])

    @property
    def log(self):
        """Return what the host has printed since it last started."""
        return (self.folder / "host.log").read_text()

    def stop(self, how=signal.SIGTERM):
        """Send the host a signal, wait for it to end, and return its exit status."""
        self.process.send_signal(how)
        return self.process.wait(WAIT_SECONDS)

    def ssh(self, user, *words, key=None, options=()):
        """Return the ssh command line that logs in to this host and sends it `words`."""
        return ssh_command(self.port, user, *words, key=key, options=options, address=self.address)


def ssh_command(port, user, *words, key=None, options=(), address="127.0.0.1"):
    """Return an OpenSSH command line that ignores the user's configuration, known hosts and key files."""
    settings = ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "LogLevel=ERROR", "SendEnv=LANG NO_COLOR"]
    settings += [f"IdentityFile={key or 'none'}"]
    flags = [word for setting in settings for word in ("-o", setting)]
    return [require_program("ssh"), "-F", "/dev/null", *options, *flags, "-p", str(port), "-l", user, address, *words]


class PtyProcess:
    """A program on a pty, and the screen that a person would see."""

    def __init__(self, command, size=(80, 24), env=None):
        self.screen = pyte.Screen(*size)
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)
        self._master, slave = pty.openpty()
        self._set_size(size)
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=ENVIRONMENT | (env or {}),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)

    def _set_size(self, size):
        """Tell the pty its size, which sends the program SIGWINCH."""
        width, height = size
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def resize(self, width, height):
        """Change the size of the screen and of the pty."""
        self.screen.resize(height, width)
        self._set_size((width, height))

    def read(self, seconds=0.02):
        """Wait up to `seconds` for output, and feed all that there is to the screen."""
        while select.select([self._master], [], [], seconds)[0]:
            try:
                data = os.read(self._master, 65536)
            except OSError:
                # The program has closed the pty. Sleeping keeps a caller's loop from spinning.
                time.sleep(seconds)
                return
            self.output += data
            self._stream.feed(data)
            seconds = 0

    @property
    def text(self):
        """Return the screen's text, as of the last `read`."""
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)).rstrip() for row in rows)

    def send(self, keys):
        """Type this text."""
        os.write(self._master, keys.encode())

    def sees(self, words):
        """Wait until these words are on the screen, and return the terminal."""
        wait_for(lambda: words in self.text, lambda: f"{words!r} is not on\n{self.text}", self.read)
        return self

    def ends(self):
        """Wait for the program to end, and return its exit status."""
        wait_for(lambda: self.process.poll() is not None, lambda: self.text, self.read)
        self.read()
        return self.process.returncode

    def close(self):
        """Kill the program, and close the pty."""
        self.process.kill()
        self.process.wait()
        os.close(self._master)


def press_enter(terminals, goal="Final standings", *others):
    """Press Enter on each terminal until it shows `goal`, or any of the `others`."""

    def has_arrived(terminal):
        return any(words in terminal.text for words in (goal, *others))

    def step():
        for terminal in terminals:
            if not has_arrived(terminal):
                terminal.send("\r")
            terminal.read(0.005)

    def screens():
        return "\n".join(each.text for each in terminals)

    # This is a whole game, and not one step of it.
    wait_for(lambda: all(map(has_arrived, terminals)), screens, step, seconds=4 * WAIT_SECONDS)
