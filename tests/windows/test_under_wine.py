"""Windows Python, started as the README says. scripts/try-windows sets it up."""

import json
import os
import socket
import struct
import subprocess
from pathlib import Path

import pytest

from tests.harness.processes import ROOT, press_enter

pytestmark = pytest.mark.windows


@pytest.fixture(scope="module")
def windows():
    """Return the command that runs the game under Wine, and its environment.

    The command must be given pipes, since Wine cannot hand it a file.
    """
    python = Path(os.environ["WINDOWS_PYTHON"])
    wine = {name: value for name, value in os.environ.items() if name.startswith(("WINE", "PIP_", "HOME", "PATH"))}
    environment = wine | {"WINNERS_CIRCLE_VENV": f"Z:{python.parent.parent}/venv", "LANG": "C.UTF-8"}
    command = ["wine", python, f"Z:{ROOT}/scripts/run.py"]
    first = subprocess.run([*command, "--version"], input=b"", capture_output=True, env=environment)
    assert first.stdout.startswith(b"winners-circle"), first.stderr
    return command, environment


def run(windows, *words, typed=""):
    """Run a subcommand under Wine with `typed` as its input, check that it succeeds, and return its output."""
    command, environment = windows
    done = subprocess.run([*command, *map(str, words)], input=typed.encode(), capture_output=True, env=environment)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode(errors="replace")


def test_it_hosts_a_whole_game_after_reset_connections_and_backs_it_up(windows, start_host, terminal, tmp_path):
    command, environment = windows
    host = start_host(command=["sh", "-c", '"$@" 2>&1 | cat', "sh", *command], env=environment)
    for _ in range(50):
        with socket.create_connection(("127.0.0.1", host.port)) as rude:
            rude.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    press_enter([terminal(host.ssh("ann"))])
    run(windows, "backup", tmp_path / "copy", "--data-dir", tmp_path / "data")
    (game,) = json.loads(run(windows, "games", "--json", "--data-dir", tmp_path / "copy"))
    assert game["players"][0] == "ann"
    assert game["finished"] is True


def test_plain_mode_keeps_a_name_that_is_not_ascii(windows, terminal, tmp_path):
    command, environment = windows
    console = terminal([*command, "play", "--plain", "--data-dir", tmp_path], env=environment).sees("name")
    console.send("José\r")
    console.sees("quick")
    console.send("quick\r")
    console.sees("Your bet")
    console.send("quit\r")
    console.ends()
    assert json.loads(run(windows, "games", "--json", "--data-dir", tmp_path))[0]["players"][0] == "José"


def test_a_frame_is_not_late_merely_because_the_clock_ticks_slowly(windows):
    _, environment = windows
    ticks = (
        "import time, wc_tui.serving.ssh as s; "
        "print(s._MAX_FRAME_LATENESS / time.get_clock_info('monotonic').resolution)"
    )
    python = environment["WINNERS_CIRCLE_VENV"] + "/Scripts/python.exe"
    done = subprocess.run(["wine", python, "-c", ticks], input=b"", capture_output=True, env=environment, cwd=ROOT)
    assert float(done.stdout) > 2
