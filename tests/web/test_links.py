"""Links and QR codes, read from pictures of the screen as a camera would."""

import socket
from pathlib import Path

import pytest

from tests.harness.browsers import read_qr_codes, url_of
from tests.harness.photograph import photograph
from tests.harness.player import XTERM, AppPlayer
from tests.harness.processes import COMMAND, cli, make_key
from tests.harness.tour import terminal_of
from wc_net.protocol import commands as c
from wc_tui.client.destination import Destination

TCP_LISTEN = "0A"
WEB = "http://192.168.100.105:2280"


@pytest.mark.parametrize(
    ("size", "environment", "keys"),
    [
        ((80, 24), XTERM, ""),
        ((120, 30), {"TERM": "xterm"}, ""),
        ((80, 24), XTERM | {"NO_COLOR": "1"}, ""),
        ((40, 20), XTERM, "i"),
        ((120, 40), {"TERM": "linux"}, ""),
    ],
    ids=["80x24", "16 colours", "no colour", "phone", "ASCII"],
)
async def test_a_private_tables_code_is_in_its_link(harness, size, environment, keys):
    harness.web = WEB
    ann = await AppPlayer.arrive(harness, "ann", "friday", size=size, environment=environment)
    await ann.press("m", "v", "z", *keys)
    assert read_qr_codes(photograph(terminal_of(ann))) == [f"{WEB}/join/friday#{ann.table_session.latest.table.code}"]


@pytest.mark.parametrize("size", [(80, 24), (120, 30), (200, 50)], ids=str)
async def test_the_tv_shows_a_code_to_scan_and_never_spells_a_private_one(harness, size):
    harness.web = WEB
    idle_tv = await AppPlayer.start(harness, Destination("", tv=True), size=size)
    assert read_qr_codes(photograph(terminal_of(idle_tv))) == [f"{WEB}/"]
    code = (await harness.guest("ann", c.NewTable("周五", private=True))).table.code
    tv = await AppPlayer.start(harness, Destination("", c.Join("周五", code), tv=True), size=size)
    await tv.sees("● ann")
    assert read_qr_codes(photograph(terminal_of(tv))) == [f"{WEB}/join/%E5%91%A8%E4%BA%94#{code}"]
    assert code not in tv.text


def test_over_ssh_the_waiting_room_leads_to_this_host(start_host, terminal):
    host = start_host("--web", "0")
    ann = terminal(host.ssh("ann", "join", "friday", options=["-t"])).sees("camera")
    assert read_qr_codes(photograph(ann.screen)) == [f"{url_of(host)}/join/friday"]
    assert "\x1b" not in host.log


def test_a_host_with_a_terminal_prints_a_qr_code(terminal, tmp_path):
    flags = ["--bind", "127.0.0.1", "--port", "0", "--web", "0", "--data-dir", tmp_path]
    host = terminal([*COMMAND, "host", *flags], size=(100, 40)).sees("Ctrl+C")
    (link,) = read_qr_codes(photograph(host.screen))
    assert f" {link}\n" in host.text


def listening_ports(host):
    """Return the TCP ports on which a host's process is listening, from Linux's /proc."""
    open_files = {path.readlink().name for path in Path(f"/proc/{host.process.pid}/fd").iterdir()}
    ports = []
    for table in ("tcp", "tcp6"):
        for line in Path(f"/proc/net/{table}").read_text().splitlines()[1:]:
            _number, local_address, _remote_address, state, *_, inode = line.split()[:10]
            if state == TCP_LISTEN and f"socket:[{inode}]" in open_files:
                ports.append(int(local_address.rpartition(":")[2], 16))
    return ports


def test_without_the_web_flag_a_host_opens_no_web_port_and_mentions_the_flag(start_host):
    host = start_host()
    assert listening_ports(host) == [host.port]
    assert "add --web" in host.log


def test_a_host_for_invited_keys_says_that_no_browser_can_come_in(start_host, tmp_path):
    host = start_host("--web", "0", "--authorized-keys", f"{make_key(tmp_path / 'key')}.pub")
    assert "No browser can come in" in host.log
    assert "http://" not in host.log


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        ("--web 0 --web-url game.example.org", 2, "must start with http"),
        ("--web 0 --web-url https://example.org/game", 2, "no path"),
        ("--web 0 --trusted-proxy caddy", 2, "not an IP address"),
        ("--trusted-proxy 127.0.0.1", 2, "go with --web"),
        ("--web TAKEN", 1, "Choose another with --web"),
    ],
)
def test_bad_flags_are_named(tmp_path, flags, status, words):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        flags = flags.replace("TAKEN", str(taken.getsockname()[1])).split()
        done = cli("host", "--bind", "127.0.0.1", "--port", "0", "--data-dir", tmp_path, *flags)
    assert done.returncode == status
    assert words in done.stderr
    assert done.stderr.count("\n") == 1
