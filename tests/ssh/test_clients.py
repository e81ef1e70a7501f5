"""Every client gets in, with no prompt."""

import json
import subprocess
import sys

import pytest

from tests.harness.processes import COMMAND, ENVIRONMENT, make_key, need, wait_for

TTY = ["-t"]


def comes_in(terminal, command, **options):
    return terminal(command, **options).sees("Waiting room")


def test_openssh_with_each_kind_of_key_with_none_and_in_batch_mode(start_host, terminal, tmp_path):
    host, batch = start_host(), [*TTY, "-o", "BatchMode=yes"]
    for kind in ("ed25519", "ecdsa", "rsa"):
        comes_in(terminal, host.ssh(kind, "join", "t", key=make_key(tmp_path / kind, kind), options=batch))
        assert f"'{kind}' joined from 127.0.0.1, with a key" in host.log
    comes_in(terminal, host.ssh("nokey", "join", "t", options=TTY))
    comes_in(terminal, host.ssh("guest", "join", "t", options=batch))
    # The name is another key's, and this client has no other method to fall back on.
    comes_in(terminal, host.ssh("rsa", "join", "t", key=make_key(tmp_path / "second"), options=batch))
    assert "'rsa 2' joined from 127.0.0.1, with a key" in host.log


@pytest.fixture
def agent(tmp_path_factory):
    path = tmp_path_factory.mktemp("agent") / "s"
    process = subprocess.Popen([need("ssh-agent"), "-D", "-a", path], stdout=subprocess.DEVNULL)
    wait_for(path.exists)
    yield {"SSH_AUTH_SOCK": str(path)}
    process.kill()
    process.wait()


def test_of_several_keys_in_an_agent_the_known_one_is_used(start_host, terminal, tmp_path, agent):
    host, keys = start_host(), [make_key(tmp_path / f"key{number}") for number in range(32)]
    comes_in(terminal, host.ssh("ann", "join", "t", key=keys[30], options=TTY))
    subprocess.run([need("ssh-add"), "-q", *keys], env=ENVIRONMENT | agent, check=True)
    for login in ("ann", "ubuntu"):
        terminal(host.ssh(login), env=agent).sees("Your seat has moved here")
    key = host.log.split("Host key:")[1].split()[0]
    join = [*COMMAND, "join", f"127.0.0.1:{host.port}", "--accept-key", key, "--data-dir", tmp_path / "mine"]
    terminal(join, env=agent | {"HOME": str(tmp_path)}).sees("Your seat has moved here")


def test_a_newcomer_is_the_same_person_through_ssh_and_join(start_host, terminal, tmp_path, agent):
    (tmp_path / ".ssh").mkdir()
    host, keys = start_host(), [make_key(tmp_path / "other"), make_key(tmp_path / ".ssh/id_ed25519")]
    subprocess.run([need("ssh-add"), "-q", *keys], env=ENVIRONMENT | agent, check=True)
    key = host.log.split("Host key:")[1].split()[0]
    join = [*COMMAND, "join", f"127.0.0.1:{host.port}", "t", "--accept-key", key, "--data-dir", tmp_path / "mine"]
    comes_in(terminal, join, env=agent | {"HOME": str(tmp_path)})
    terminal(host.ssh("ann", key=keys[1])).sees("Your seat has moved here")


@pytest.mark.parametrize("with_key", [False, True])
def test_dropbear(start_host, terminal, tmp_path, with_key):
    host, key = start_host(), tmp_path / "key"
    subprocess.run([need("dropbearkey"), "-t", "ed25519", "-f", key], capture_output=True, check=True)
    command = [need("dbclient"), "-y", "-y", "-t", *["-i", key] * with_key, "-p", host.port, "ann@127.0.0.1", "join t"]
    comes_in(terminal, command, env={"HOME": str(tmp_path)})
    assert ("with a key" in host.log) == with_key


@pytest.mark.parametrize("with_key", [False, True])
def test_plink(start_host, terminal, tmp_path, with_key):
    host, key, env = start_host(), tmp_path / "key.ppk", ENVIRONMENT | {"PUTTYDIR": str(tmp_path)}
    subprocess.run([need("puttygen"), make_key(tmp_path / "key"), "-o", key], check=True, env=env)
    fingerprint = host.log.split("Host key:")[1].split()[0]
    command = [need("plink"), "-batch", "-t", "-hostkey", fingerprint, *["-i", key] * with_key, "-P", host.port]
    comes_in(terminal, [*command, "ann@127.0.0.1", "join t"], env=env)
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
    host, keys = start_host(), [make_key(tmp_path / f"key{number}") for number in range(3)]
    comes_in(terminal, host.ssh("ann", "join", "t", key=keys[2], options=TTY))
    subprocess.run([need("ssh-add"), "-q", *keys], env=ENVIRONMENT | agent, check=True)
    flags = ["--data-dir", tmp_path / "mine", "--accept-key", host.log.split("Host key:")[1].split()[0]]
    native = terminal([*COMMAND, "join", f"ann@127.0.0.1:{host.port}", *flags], env=agent | {"HOME": str(tmp_path)})
    native.sees("Your seat has moved here").sees("Waiting room")
    assert not (tmp_path / "mine/client_key").exists()
