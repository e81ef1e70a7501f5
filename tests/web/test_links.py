"""Links and QR codes, read from pictures of the screen as a camera would."""

import socket
from pathlib import Path

import pytest

from tests.harness.browsers import scanned, url_of
from tests.harness.photograph import photograph
from tests.harness.player import XTERM, Player
from tests.harness.processes import COMMAND, cli, make_key
from tests.harness.tour import terminal_of
from wc_net.protocol import commands as c
from wc_tui.client.destination import Destination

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
async def test_a_private_tables_code_is_in_its_link(venue, size, environment, keys):
    venue.web = WEB
    ann = await Player.arrive(venue, "ann", "friday", size=size, environment=environment)
    await ann.press("m", "v", "z", *keys)
    assert scanned(photograph(terminal_of(ann))) == [f"{WEB}/join/friday#{ann.table_session.latest.table.code}"]


@pytest.mark.parametrize("size", [(80, 24), (120, 30), (200, 50)], ids=str)
async def test_the_tv_shows_a_code_to_scan_and_never_spells_a_private_one(venue, size):
    venue.web = WEB
    assert scanned(photograph(terminal_of(await Player.come(venue, Destination("", tv=True), size=size)))) == [
        f"{WEB}/"
    ]
    code = (await venue.guest("ann", c.NewTable("周五", private=True))).table.code
    tv = await Player.come(venue, Destination("", c.Join("周五", code), tv=True), size=size)
    await tv.sees("● ann")
    assert (scanned(photograph(terminal_of(tv))), code in tv.text) == ([f"{WEB}/join/%E5%91%A8%E4%BA%94#{code}"], False)


def test_over_ssh_the_waiting_room_leads_to_this_host(start_host, terminal):
    host = start_host("--web", "0")
    ann = terminal(host.ssh("ann", "join", "friday", options=["-t"])).sees("camera")
    assert (scanned(photograph(ann.screen)), "\x1b" in host.log) == ([f"{url_of(host)}/join/friday"], False)


def test_a_host_with_a_terminal_prints_a_code(terminal, tmp_path):
    flags = ["--bind", "127.0.0.1", "--port", "0", "--web", "0", "--data-dir", tmp_path]
    host = terminal([*COMMAND, "host", *flags], size=(100, 40)).sees("Ctrl+C")
    (link,) = scanned(photograph(host.screen))
    assert f" {link}\n" in host.text


def listening_ports(host):
    sockets = {path.readlink().name for path in Path(f"/proc/{host.process.pid}/fd").iterdir()}
    rows = [
        line.split() for table in ("tcp", "tcp6") for line in Path(f"/proc/net/{table}").read_text().splitlines()[1:]
    ]
    return [int(row[1].rpartition(":")[2], 16) for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in sockets]


def test_without_the_flag_it_opens_no_port_and_mentions_it(start_host):
    host = start_host()
    assert (listening_ports(host), "add --web" in host.log) == ([host.port], True)


def test_a_host_for_invited_keys_says_that_no_browser_can_come_in(start_host, tmp_path):
    host = start_host("--web", "0", "--authorized-keys", f"{make_key(tmp_path / 'key')}.pub")
    assert ("No browser can come in" in host.log, "http://" in host.log) == (True, False)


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
    assert (done.returncode, words in done.stderr, done.stderr.count("\n")) == (status, True, 1)
