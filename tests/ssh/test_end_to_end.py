"""The real host process, and the real OpenSSH client on a pty."""

import json
import os
import re
import signal
import socket
import stat
import subprocess

import pytest

from tests.harness.processes import COMMAND, cli, make_key, press_enter, wait_for
from wc_tui.terminal.driver import RESTORE

TTY = {"options": ["-t"]}


def test_two_guests_reach_final_standings_with_enter_alone(start_host, terminal, tmp_path):
    host = start_host(command=COMMAND)
    ann = terminal(host.ssh("ann", "join", "friday", key=make_key(tmp_path / "key"), **TTY)).sees("Waiting room")
    bo = terminal(host.ssh("bo", "join", "friday", **TTY)).sees("Waiting room")
    press_enter([ann, bo])
    (game,) = json.loads(cli("games", "--json", "--data-dir", tmp_path / "data").stdout)
    assert game["players"] == ["ann", "bo"]
    assert game["finished"] is True
    for line in ("'ann' joined from 127.0.0.1, with a key", "'bo' joined from 127.0.0.1, with no key", "finished at"):
        assert line in host.log


def test_the_app_follows_a_resize_and_leaving_restores_the_terminal(start_host, terminal):
    ann = terminal(start_host().ssh("ann")).sees("Your name: ann")
    ann.send("\r")
    ann.sees("Quick game").resize(120, 40)
    ann.sees(" " * 80 + "ann")
    wait_for(lambda: "leave" in ann.text.split("\n")[39], lambda: ann.text, ann.read)
    ann.send("?")
    ann.sees("Payout table").send("\x1b")
    ann.sees("None yet").send("\x03")
    ann.sees("Leave?").send("\r")
    assert ann.ends() == 0
    assert RESTORE.encode() + b"Thanks for playing!" in ann.output


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_stopping_the_host_restores_every_terminal(start_host, terminal, how):
    host = start_host(command=COMMAND)
    guests = [terminal(host.ssh(name, "join", "friday", **TTY)).sees("Waiting room") for name in ("ann", "bo")]
    assert host.stop(how) == 0
    for guest in guests:
        assert guest.ends() == 0
        assert RESTORE.encode() + b"The host has stopped" in guest.output
        assert "Your rejoin code is" in guest.text


def test_a_dropped_connection_ends_only_that_guest_and_each_comes_back(start_host, terminal, tmp_path):
    host = start_host()
    key = make_key(tmp_path / "key")
    ann = terminal(host.ssh("ann", "join", "friday", key=key, **TTY)).sees("Waiting room")
    bo = terminal(host.ssh("bo", "join", "friday", **TTY)).sees("Your rejoin code is")
    code = re.search(r"\w{4}-\w{4}", bo.text)[0]
    press_enter([ann, bo], "Race 1 of 3")
    ann.process.kill()
    bo.sees("ann is away")
    ann = terminal(host.ssh("whoever", key=key)).sees("Race 1 of 3")
    # A laptop that sleeps leaves its connection open.
    bo.process.send_signal(signal.SIGSTOP)
    bo = terminal(host.ssh("bo", "rejoin", code, **TTY)).sees("You are now bo on this device")
    press_enter([ann, bo], "If it ended now")


def test_the_host_key_is_made_once_and_kept_private(start_host, tmp_path):
    host = start_host()
    key = tmp_path / "data/host_key"
    listed = subprocess.run(["ssh-keygen", "-lf", key], capture_output=True, text=True, check=True).stdout
    assert listed.split()[1] in host.log
    host.stop()
    host.start()
    assert listed.split()[1] in host.log
    for name in ("host_key", "host.sqlite3"):
        assert stat.S_IMODE((key.parent / name).stat().st_mode) == 0o600


def test_a_host_that_cannot_start_says_why_in_one_line(start_host, tmp_path):
    host = start_host()
    (tmp_path / "file").touch()
    for arguments, words in [
        (["--port", host.port, "--data-dir", tmp_path / "other"], f"port {host.port} is already in use"),
        (["--port", 0, "--data-dir", tmp_path / "data"], "another `winners-circle host` is using"),
        (["--port", 0, "--data-dir", tmp_path / "file/inside"], "cannot write to the data folder"),
    ]:
        done = cli("host", "--bind", "127.0.0.1", *arguments)
        assert done.returncode == 1
        assert done.stderr.count("\n") == 1
        assert words in done.stderr
    socket.create_connection(("127.0.0.1", host.port)).close()


def test_play_opens_no_port_runs_beside_a_host_and_resumes(start_host, terminal, tmp_path):
    start_host()
    command = [*COMMAND, "play", "--speed", "instant", "--data-dir", tmp_path / "data"]
    first = terminal(command).sees("Your name")
    press_enter([first], "YOUR BET")
    press_enter([first.sees("%")], "YOUR MOVE")
    if os.path.exists("/proc/net/tcp"):
        sockets = {os.readlink(entry)[8:-1] for entry in os.scandir(f"/proc/{first.process.pid}/fd")}
        for table in ("tcp", "udp"):
            with open(f"/proc/net/{table}") as lines:
                assert not sockets & {line.split()[9] for line in lines}
    first.process.kill()
    first.process.wait()
    second = terminal(command).sees("If it ended now")
    second.send("\x03")
    second.sees("Leave?").send("\x03")
    assert second.ends() == 0
