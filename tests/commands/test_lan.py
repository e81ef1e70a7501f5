"""Finding a host on a small LAN, which is made of network namespaces. Nothing here reaches a real network."""

import asyncio
import os
import shutil
import subprocess
from ipaddress import ip_network

import pytest

from tests.harness.processes import COMMAND, ENVIRONMENT, press_enter
from wc_net import discovery
from wc_net.addresses import Interface, parse


def ip(words):
    """Run the `ip` command with these arguments, and return its output."""
    return subprocess.run(["ip", *words.split()], capture_output=True, text=True, check=True).stdout


@pytest.fixture
def lan():
    """Make two machines on one wire, with no IPv6, and provide the command that runs winners-circle on each."""
    names = [f"wc{os.getpid()}{side}" for side in "ab"]
    if not shutil.which("ip") or subprocess.run(["ip", "netns", "add", names[0]], capture_output=True).returncode:
        pytest.skip("network namespaces need Linux, iproute2 and root")
    try:
        ip(f"netns add {names[1]}")
        ip(f"-n {names[0]} link add wire type veth peer name wire netns {names[1]}")
        for number, name in enumerate(names, 1):
            off = "echo 1 > /proc/sys/net/ipv6/conf/all/disable_ipv6 || true"
            subprocess.run(["ip", "netns", "exec", name, "sh", "-c", off], check=True)
            for words in (f"addr add 10.77.0.{number}/24 dev wire", "link set wire up", "link set lo up"):
                ip(f"-n {name} {words}")
        yield [["ip", "netns", "exec", name, *COMMAND] for name in names]
    finally:
        for name in names:
            subprocess.run(["ip", "netns", "delete", name], capture_output=True)


def test_one_side_discovers_the_other_and_plays(lan, start_host, terminal, tmp_path):
    guest = terminal([*lan[1], "join", "--data-dir", tmp_path / "mine"], env={"HOME": str(tmp_path)})
    guest.sees("No host found yet")
    host = start_host(command=lan[0], bind=None)
    assert f"ssh -p {host.port} 10.77.0.1\n" in host.log
    guest.sees(f"10.77.0.1:{host.port}")
    host.stop()
    guest.sees("No host found yet")
    host.start()
    guest.sees(f"10.77.0.1:{host.port}")
    press_enter([guest], "YOUR BET")
    assert "joined from 10.77.0.2" in host.log


@pytest.mark.parametrize(
    ("bind", "flags"), [("127.0.0.1", []), (None, ["--no-announce", "--advertise", "barn.example"])]
)
def test_a_quiet_host_sends_nothing(lan, start_host, bind, flags):
    host = start_host(*flags, command=lan[0], bind=bind)
    search = subprocess.run([*lan[1], "join"], capture_output=True, text=True, env=ENVIRONMENT, timeout=60)
    assert search.returncode == 1
    assert "No host found" in search.stderr
    counter = [*lan[0][:4], "cat", "/sys/class/net/wire/statistics/tx_packets"]
    assert subprocess.run(counter, capture_output=True, text=True, check=True).stdout == "0\n"
    assert f"{host.port} {bind or 'barn.example'}\n" in host.log


@pytest.mark.parametrize(
    ("bound", "announced"),
    [
        ("127.0.0.1", ""),
        ("::1", ""),
        ("10.0.0.5", "10.0.0.5"),
        ("0.0.0.0 ::", "10.0.0.5 192.168.1.5"),
        ("fd00::5", "fd00::5"),
    ],
)
def test_a_host_announces_only_where_it_listens(bound, announced):
    own = [Interface("x", parse(a), ip_network(a)) for a in ("127.0.0.1", "::1", "10.0.0.5", "192.168.1.5", "fd00::5")]
    assert list(map(str, discovery.addresses_to_announce(map(parse, bound.split()), own))) == announced.split()


async def test_hosting_goes_on_if_multicast_fails(monkeypatch):
    def no_multicast(*_, **__):
        raise OSError("no such device")

    monkeypatch.setattr(discovery, "_Responder", no_multicast)
    failures = []
    await asyncio.wait_for(discovery.announce([parse("127.0.0.1")], 1, "key", failures.append), 10)
    assert failures == ["no such device"]


@pytest.mark.slow
def test_with_docker_on_both_machines_the_real_address_is_found(lan, start_host):
    for command in lan:
        _ip, _netns, _exec, name, *_ = command
        ip(f"-n {name} link add docker0 type veth peer name inner")
        ip(f"-n {name} addr add 172.17.0.1/16 dev docker0")
        ip(f"-n {name} link set docker0 up")
        ip(f"-n {name} link set inner up")
    host = start_host(command=lan[0], bind=None)
    ask = (
        "import zeroconf; network = zeroconf.Zeroconf(['10.77.0.2']); import time; "
        f"zeroconf.ServiceBrowser(network, '{discovery.SERVICE}', handlers=[lambda **_: None]); time.sleep(2); "
        "print({bytes(r.address) for n in network.cache.names() for r in network.cache.get_all_by_details(n, 1, 1)})"
    )
    found = subprocess.run([*lan[1][:5], "-c", ask], capture_output=True, text=True, timeout=60, check=True)
    assert found.stdout == f"{ {bytes([10, 77, 0, 1])} }\n"
    search = subprocess.run([*lan[1], "join"], capture_output=True, text=True, env=ENVIRONMENT, timeout=60)
    assert [line.split()[-1] for line in search.stdout.splitlines()] == [f"10.77.0.1:{host.port}"]


def test_of_a_hosts_addresses_one_on_our_own_network_comes_first():
    own = [Interface("eth0", parse("10.0.0.7"), ip_network("10.0.0.0/24"))]
    offered = [parse("192.168.9.5"), parse("10.0.0.5")]
    assert discovery.likeliest_first(offered, own) == offered[::-1]


async def test_of_a_hosts_addresses_each_is_tried(serve):
    harness = await serve()
    assert await discovery.first_reachable(["127.0.0.2", "127.0.0.1"], harness.port) == "127.0.0.1"
