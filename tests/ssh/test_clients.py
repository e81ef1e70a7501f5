"""Real SSH clients and agents can log in with no prompt, and a player is recognised by their key."""

import json
import subprocess
import sys

import pytest

from tests.harness.processes import COMMAND, ENVIRONMENT, make_key, require_program, wait_for

TTY = ["-t"]


def host_fingerprint(host):
    """Return the fingerprint that a host printed when it started."""
    return host.log.split("Host key:")[1].split()[0]


def make_keys(folder, count):
    """Generate this many private key files, and return their paths."""
    return [make_key(folder / f"key{number}") for number in range(count)]


def reach_waiting_room(terminal, command, **options):
    """Run a client in a new terminal, and wait until it shows the waiting room."""
    return terminal(command, **options).sees("Waiting room")


def test_openssh_logs_in_with_each_kind_of_key_with_none_and_in_batch_mode(start_host, terminal, tmp_path):
    host = start_host()
    batch = [*TTY, "-o", "BatchMode=yes"]
    for kind in ("ed25519", "ecdsa", "rsa"):
        reach_waiting_room(terminal, host.ssh(kind, "join", "t", key=make_key(tmp_path / kind, kind), options=batch))
        assert f"'{kind}' joined from 127.0.0.1, with a key" in host.log
    reach_waiting_room(terminal, host.ssh("nokey", "join", "t", options=TTY))
    reach_waiting_room(terminal, host.ssh("guest", "join", "t", options=batch))
    # The name is another key's, and this client has no other method to fall back on.
    reach_waiting_room(terminal, host.ssh("rsa", "join", "t", key=make_key(tmp_path / "second"), options=batch))
    assert "'rsa 2' joined from 127.0.0.1, with a key" in host.log


@pytest.fixture
def agent(tmp_path_factory):
    """Start an empty ssh-agent, and yield the environment that leads to it."""
    path = tmp_path_factory.mktemp("agent") / "s"
    process = subprocess.Popen([require_program("ssh-agent"), "-D", "-a", path], stdout=subprocess.DEVNULL)
    wait_for(path.exists)
    yield {"SSH_AUTH_SOCK": str(path)}
    process.kill()
    process.wait()


def test_of_several_keys_in_an_agent_the_known_one_is_used(start_host, terminal, tmp_path, agent):
    host = start_host()
    keys = make_keys(tmp_path, 32)
    reach_waiting_room(terminal, host.ssh("ann", "join", "t", key=keys[30], options=TTY))
    subprocess.run([require_program("ssh-add"), "-q", *keys], env=ENVIRONMENT | agent, check=True)
    for login in ("ann", "ubuntu"):
        terminal(host.ssh(login), env=agent).sees("Your seat has moved here")
    key = host_fingerprint(host)
    join = [*COMMAND, "join", f"127.0.0.1:{host.port}", "--accept-key", key, "--data-dir", tmp_path / "mine"]
    terminal(join, env=agent | {"HOME": str(tmp_path)}).sees("Your seat has moved here")


def test_a_newcomer_is_the_same_person_through_ssh_and_join(start_host, terminal, tmp_path, agent):
    (tmp_path / ".ssh").mkdir()
    host = start_host()
    keys = [make_key(tmp_path / "other"), make_key(tmp_path / ".ssh/id_ed25519")]
    subprocess.run([require_program("ssh-add"), "-q", *keys], env=ENVIRONMENT | agent, check=True)
    key = host_fingerprint(host)
    join = [*COMMAND, "join", f"127.0.0.1:{host.port}", "t", "--accept-key", key, "--data-dir", tmp_path / "mine"]
    reach_waiting_room(terminal, join, env=agent | {"HOME": str(tmp_path)})
    terminal(host.ssh("ann", key=keys[1])).sees("Your seat has moved here")


@pytest.mark.parametrize("with_key", [False, True])
def test_dropbear_logs_in(start_host, terminal, tmp_path, with_key):
    host = start_host()
    key = tmp_path / "key"
    subprocess.run([require_program("dropbearkey"), "-t", "ed25519", "-f", key], capture_output=True, check=True)
    key_flags = ["-i", key] if with_key else []
    command = [require_program("dbclient"), "-y", "-y", "-t", *key_flags, "-p", host.port, "ann@127.0.0.1", "join t"]
    reach_waiting_room(terminal, command, env={"HOME": str(tmp_path)})
    assert ("with a key" in host.log) == with_key


@pytest.mark.parametrize("with_key", [False, True])
def test_plink_logs_in(start_host, terminal, tmp_path, with_key):
    host = start_host()
    key = tmp_path / "key.ppk"
    env = ENVIRONMENT | {"PUTTYDIR": str(tmp_path)}
    subprocess.run([require_program("puttygen"), make_key(tmp_path / "key"), "-o", key], check=True, env=env)
    key_flags = ["-i", key] if with_key else []
    command = [
        require_program("plink"),
        "-batch",
        "-t",
        "-hostkey",
        host_fingerprint(host),
        *key_flags,
        "-P",
        host.port,
    ]
    reach_waiting_room(terminal, [*command, "ann@127.0.0.1", "join t"], env=env)
    assert ("with a key" in host.log) == with_key


def test_ssh_audit_fails_no_algorithm(start_host):
    command = [
        sys.executable,
        "-m",
        "ssh_audit",
        "--json",
        "--skip-rate-test",
        "-p",
        str(start_host().port),
        "127.0.0.1",
    ]
    report = json.loads(subprocess.run(command, capture_output=True, timeout=60).stdout)
    algorithms = [entry for kind in ("kex", "key", "enc", "mac") for entry in report[kind]]
    assert len(algorithms) > 8
    assert [entry["algorithm"] for entry in algorithms if entry["notes"].get("fail")] == []


def test_join_uses_the_agent_and_finds_the_known_key(start_host, terminal, tmp_path, agent):
    host = start_host()
    keys = make_keys(tmp_path, 3)
    reach_waiting_room(terminal, host.ssh("ann", "join", "t", key=keys[2], options=TTY))
    subprocess.run([require_program("ssh-add"), "-q", *keys], env=ENVIRONMENT | agent, check=True)
    flags = ["--data-dir", tmp_path / "mine", "--accept-key", host_fingerprint(host)]
    native = terminal([*COMMAND, "join", f"ann@127.0.0.1:{host.port}", *flags], env=agent | {"HOME": str(tmp_path)})
    native.sees("Your seat has moved here").sees("Waiting room")
    assert not (tmp_path / "mine/client_key").exists()
