"""The `join` command: reading an address, checking the host's key, logging in and reconnecting."""

import asyncio
import json
import signal
import socket
import subprocess
import sys

import asyncssh
import pytest

from tests.harness.host import until
from tests.harness.player import XTERM
from tests.harness.processes import COMMAND, ENVIRONMENT, ROOT, cli, make_key, press_enter
from tests.harness.ssh import key_of
from wc_net.connection import ConnectionFailed
from wc_net.protocol import commands as c
from wc_net.ssh.connect import ConnectOptions, connect_to_host
from wc_net.ssh.target import Target, parse_target
from wc_tui.client.destination import Destination
from wc_tui.client.session import Session
from wc_tui.client.settings import Settings


@pytest.mark.parametrize(
    ("typed", "target"),
    [
        ("barn", Target("barn", 2222)),
        (" ann@barn:22 ", Target("barn", 22, "ann")),
        ("fd00::2", Target("fd00::2", 2222)),
        ("ann@fe80::1%eth0", Target("fe80::1%eth0", 2222, "ann")),
        ("[::1]:7", Target("::1", 7)),
        ("ssh://Zo%C3%AB@[::1]:7/friday", Target("::1", 7, "Zoë", "friday")),
    ],
)
def test_a_typed_address_is_parsed(typed, target):
    assert parse_target(typed, 2222) == target


@pytest.mark.parametrize(
    "typed", ["http://barn", "barn:oats", "barn:0", "barn:99999", ":22", "[::1", "ssh -p 2222 barn"]
)
def test_a_malformed_address_is_refused_with_a_reason(typed):
    with pytest.raises(ValueError, match=r"\w"):
        parse_target(typed, 2222)


def fingerprint_of(host):
    """Return the fingerprint of the key that a host process has printed."""
    return host.log.split("Host key:")[1].split()[0]


@pytest.fixture
def join(terminal, tmp_path):
    """Provide a function that runs `winners-circle join` on a pty, with a home folder of its own."""

    def start(host, *words, **env):
        command = [*COMMAND, "join", f"127.0.0.1:{host.port}", *words, "--data-dir", tmp_path / "mine"]
        return terminal(command, env={"HOME": str(tmp_path)} | env)

    return start


def test_plain_ssh_a_native_client_and_the_example_bot_finish_a_game(start_host, terminal, join):
    host = start_host()
    ann = terminal(host.ssh("ann", "join", "friday", options=["-t"])).sees("Waiting room")
    bo = join(host, "friday", "--name", "bo").sees("Press Enter to accept")
    assert fingerprint_of(host) in bo.text
    bo.send("\r")
    bo.sees("Waiting room")
    example = [sys.executable, ROOT / "docs/example_bot.py", "127.0.0.1", str(host.port), "friday"]
    with subprocess.Popen(example, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=ENVIRONMENT) as bot:
        try:
            ann.sees("program").send("r")
            press_enter([ann, bo])
            assert bot.communicate(timeout=60)[0].startswith(b"Won by")
        finally:
            bot.kill()


def test_it_returns_to_its_seat_when_the_host_restarts_and_refuses_a_changed_key(start_host, join, tmp_path):
    host = start_host()
    ann = join(host, "friday", "--name", "ann").sees("Press Enter to accept")
    ann.send("\r")
    # Add one bot, and turn the odds off to save time.
    ann.sees("Waiting room").send("bmoz")
    press_enter([ann], "YOUR MOVE")
    host.stop(signal.SIGKILL)
    ann.sees("The line to the host has dropped")
    host.start()
    press_enter([ann], "Race 2 of 3")
    host.stop()
    (tmp_path / "data/host_key").unlink()
    host.start()
    assert ann.ends() == 1
    assert "different key" in ann.text
    refused = join(host)
    key = fingerprint_of(host)
    assert refused.ends() == 1
    assert f"--accept-key {key}".encode() in refused.output
    join(host, "--accept-key", key).sees("Race 2 of 3")
    assert json.loads((tmp_path / "mine/known_hosts.json").read_text()) == {f"127.0.0.1:{host.port}": key}


def test_it_is_the_same_person_as_over_ssh_and_asks_for_passphrase_and_password(start_host, terminal, join, tmp_path):
    host = start_host(env={"WINNERS_CIRCLE_PASSWORD": "oats"})
    (tmp_path / ".ssh").mkdir()
    first = terminal(
        host.ssh("ann", "join", "t", key=make_key(tmp_path / ".ssh/id_ed25519", passphrase="sugar"), options=["-t"])
    )
    for prompt, answer in [("passphrase", "sugar\r"), ("password", "oats\r")]:
        first.sees(prompt).send(answer)
    first.sees("Waiting room")
    second = join(host)
    for prompt, answer in [("Passphrase", "sugar"), ("to accept", ""), ("host's password", "rye"), ("Wrong", "oats")]:
        second.sees(prompt).send(answer + "\r")
    second.sees("Your seat has moved here")
    assert not (tmp_path / "mine/client_key").exists()


async def test_a_move_in_flight_is_neither_lost_nor_repeated(serve):
    harness = await serve()
    session = Session(
        await harness.open_connection("ann"),
        Settings(XTERM),
        Destination("ann", c.Join("t")),
        lambda: harness.open_connection("ann"),
    )
    running = asyncio.create_task(session.run())
    table_session = await until(lambda: session.table_session)
    session.send(c.AddBot())
    session.send(c.Say("once"))
    session.send(c.Ready())
    for bets_placed, arrives in enumerate([True, False], 1):
        await until(lambda: table_session.to_play)
        if not arrives:
            session.connection.lost()
        table_session.act(table_session.offered[0])
        session.connection.lost()
        await until(lambda: session.offline)
        await until(lambda: not session.offline and not session.waiting and table_session.to_play)
        assert sum(bet.seat == 0 for bet in harness.table("t").game.race.bets) == bets_placed
    assert sum(said.tone == "chat" for said in table_session.log) == 1
    session.quit()
    assert await running == "quit"


async def test_each_failure_has_its_own_code(monkeypatch):
    passwords = []

    class OrdinarySshServer(asyncssh.SSHServer):
        def password_auth_supported(self):
            return True

        def validate_password(self, username, password):
            passwords.append(password)
            return False

    def answer_as_http(reader, writer):
        writer.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")
        writer.close()

    # The silent server keeps its streams here, so that they stay open.
    held = []
    servers = [
        (
            "not-ours",
            await asyncssh.listen("127.0.0.1", 0, server_factory=OrdinarySshServer, server_host_keys=[key_of("x")]),
        ),
        ("not-ours", await asyncio.start_server(answer_as_http, "127.0.0.1", 0)),
        ("timeout", await asyncio.start_server(lambda *ends: held.append(ends), "127.0.0.1", 0)),
    ]
    for code, server in servers:
        port = server.sockets[0].getsockname()[1]
        with pytest.raises(ConnectionFailed, match=code):
            await connect_to_host(
                ConnectOptions("127.0.0.1", port, password="oats", timeout=0.2 if code == "timeout" else 30)
            )
        server.close()
    assert passwords == []

    def unknown(*_):
        raise socket.gaierror(socket.EAI_NONAME, "unknown")

    # No name is really looked up: that would leave this machine.
    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    with pytest.raises(ConnectionFailed, match="unknown-name"):
        await connect_to_host(ConnectOptions("barn", 2222))


def test_a_refused_connection_gets_one_line(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        done = cli(
            "join", "127.0.0.1", "--port", closed.getsockname()[1], "--data-dir", tmp_path, env={"HOME": str(tmp_path)}
        )
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1
    assert "refused the connection" in done.stderr


async def test_a_seat_taken_by_code_is_still_held_after_a_lost_connection(serve):
    harness = await serve()
    keyless = await harness.guest("ann", c.QuickGame(), key=None)
    destination = Destination("x", rejoin_code=keyless.me.code)
    session = Session(
        await harness.open_connection("x"), Settings(XTERM), destination, lambda: harness.open_connection("x")
    )
    running = asyncio.create_task(session.run())
    await until(lambda: session.table_session)
    session.connection.lost()
    await until(lambda: session.offline)
    await until(lambda: not session.offline)
    assert session.me.name == "ann"
    assert session.table_session.latest.mine == (0,)
    session.quit()
    await running


async def test_it_follows_the_ssh_configuration_through_a_jump_host(start_host, terminal, tmp_path):
    class JumpHost(asyncssh.SSHServer):
        def begin_auth(self, username):
            return False

        def connection_requested(self, host, port, *_):
            jumps.append((host, port))
            return True

    host = start_host()
    key = make_key(tmp_path / "club key")
    jumps = []
    first = terminal(host.ssh("ann", "join", "t", key=f'"{key}"', options=["-t"])).sees("Waiting room")
    async with asyncssh.listen("127.0.0.1", 0, server_factory=JumpHost, server_host_keys=[key_of("jump")]) as jump:
        (tmp_path / ".ssh").mkdir()
        public = key_of("jump").export_public_key().decode()
        (tmp_path / ".ssh/known_hosts").write_text(f"[127.0.0.1]:{jump.get_port()} {public}")
        (tmp_path / ".ssh/config").write_text(
            f'Host club\n HostName 127.0.0.1\n Port {host.port}\n IdentityFile "{key}"\n ProxyJump gate\n'
            " RequestTTY force\n RemoteCommand join friday\n"
            f"Host gate\n HostName 127.0.0.1\n Port {jump.get_port()}\n"
        )
        accept = ["--accept-key", fingerprint_of(host)]
        second = terminal([*COMMAND, "join", "club", *accept, "--data-dir", tmp_path], env={"HOME": str(tmp_path)})
        await asyncio.to_thread(second.sees, "Your seat has moved here")
        second.send("qy")
        await asyncio.to_thread(second.ends)
    assert set(jumps) == {("127.0.0.1", host.port)}
    assert first.ends() == 0


def test_a_configuration_that_cannot_be_read_is_named_and_left_out(start_host, join, tmp_path):
    (tmp_path / ".ssh").mkdir()
    (tmp_path / ".ssh/config").write_text("Port oats\n")
    join(start_host()).sees("going on without").sees("Press Enter to accept")
