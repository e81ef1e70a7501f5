"""The host plays too, on the terminal that it was started on."""

import json
import re
import signal
import time

import pytest

from tests.harness.processes import COMMAND, cli, ssh_command, wait_for
from wc_tui.terminal.driver import RESTORE

# Any quicker, and Enter would look held down.
_SECONDS_BETWEEN_PRESSES = 0.25


def host_command(tmp_path, speed="instant"):
    where = ["--bind", "127.0.0.1", "--port", "0", "--no-announce", "--data-dir", tmp_path]
    return [*COMMAND, "host", *where, "--speed", speed]


def port_of(host):
    """Wait until a host on a terminal has printed its invitation, and return the port in that."""
    host.sees("Ctrl+C stops the host")
    return re.search(r"ssh -p (\d+)", host.text)[1]


def press(terminal, keys, then_sees):
    terminal.send(keys)
    terminal.sees(then_sees)


def open_the_app(host):
    """Press Enter at the host's invitation, and give the name Hal."""
    host.sees("Press Enter to play here.")
    press(host, "\r", "Your name")
    press(host, "Hal\r", "Lobby")


def test_enter_opens_the_app_as_the_same_player_each_time_and_leaving_it_keeps_the_host(terminal, tmp_path):
    host = terminal(host_command(tmp_path))
    port = port_of(host)
    open_the_app(host)
    ann = terminal(ssh_command(port, "ann")).sees("Your name")
    host.read()
    assert b"'ann' joined" not in host.output
    press(host, "q", "Leave?")
    press(host, "y", "The host is still open.")
    assert b"'ann' joined" in host.output
    press(ann, "\r", "Lobby")
    press(host, "\r", "Play with the others")
    assert host.text.splitlines()[0].endswith("Hal")


def test_ctrl_c_asks_first_only_while_a_game_runs(terminal, tmp_path):
    host = terminal(host_command(tmp_path))
    ann = terminal(ssh_command(port_of(host), "ann")).sees("Your name")
    press(ann, "\r", "Lobby")
    press(ann, "g", "YOUR BET")
    press(host, "\x03", "1 game is under way. Stop the host?")
    press(host, "\r", "The host is still open.")
    press(ann, "\r", "Enter confirms")
    host.output = b""
    host.send("\x03")
    wait_for(lambda: b"Stop the host?" in host.output, step=host.read)
    host.send("y\r")
    assert host.ends() == 0


def test_with_no_game_ctrl_c_stops_the_host_at_once(terminal, tmp_path):
    host = terminal(host_command(tmp_path)).sees("Press Enter to play here.")
    host.send("\x03")
    assert host.ends() == 0


def test_a_signal_stops_the_host_and_restores_its_terminal_while_the_app_is_open(terminal, tmp_path):
    host = terminal(host_command(tmp_path))
    open_the_app(host)
    host.process.send_signal(signal.SIGTERM)
    assert host.ends() == 0
    assert RESTORE.encode() in host.output


def test_a_host_in_the_background_leaves_the_keyboard_to_the_shell(terminal, tmp_path):
    command = " ".join(map(str, host_command(tmp_path)))
    shell = terminal(["bash", "-m", "-c", f"{command} & read first; read second; kill $!; wait $!; echo ended $?"])
    port = port_of(shell)
    shell.send("\r")
    terminal(ssh_command(port, "ann")).sees("Your name")
    press(shell, "\r", "ended 0")
    assert b"Press Enter to play here." not in shell.output


@pytest.mark.slow
def test_four_friends_and_the_host_finish_one_game_together_with_enter_alone(terminal, tmp_path):
    host = terminal(host_command(tmp_path, speed="fast"))
    port = port_of(host)
    everyone = [host]

    def press_enter_everywhere():
        for each in everyone:
            each.read(0)
            if "Final standings" not in each.text:
                each.send("\r")
        time.sleep(_SECONDS_BETWEEN_PRESSES)

    def screens():
        return "\n".join(each.text for each in everyone)

    for name in ("ann", "bo", "cy", "di"):
        wait_for(lambda: re.search(r"Starting in 1[0-7] s", everyone[-1].text), screens, press_enter_everywhere)
        everyone.append(terminal(ssh_command(port, name)).sees("Your name"))
    wait_for(lambda: all("Final standings" in each.text for each in everyone), screens, press_enter_everywhere, 600)
    (game,) = json.loads(cli("games", "--json", "--data-dir", tmp_path).stdout)
    assert game["players"][1:] == ["ann", "bo", "cy", "di"]
    assert game["finished"] is True
