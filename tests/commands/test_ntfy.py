"""Alerts through a real ntfy server, and through servers that fail."""

import asyncio
import json
import signal
import socket
import subprocess
import urllib.request
from contextlib import suppress

import asyncssh
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as LoopbackServer
from yarl import URL

from tests.harness.host import ProtocolClient, play_until_turn, until
from tests.harness.processes import ENVIRONMENT, cli, require_program, wait_for
from wc_net import ntfy
from wc_net.alerts import Alert, AlertKind
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.ssh.connect import ConnectOptions, connect_to_host

TOKEN = "tk_" + "a" * 29
# This is bcrypt's hash of "password".
PASSWORD_HASH = "$2a$10$YLiO8U21sX1uhZamTLJXHuxgVC0Z/GKISibrKCLohPgtG7yIxSk4C"


def get(url):
    """Return the body of a page on loopback, or None if it is not served."""
    with suppress(OSError), urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as response:
        return response.read()
    return None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture
def ntfy_url(tmp_path):
    """Run an ntfy server that anyone may read and only `TOKEN` may write to, and provide its address."""
    address = f"127.0.0.1:{free_port()}"
    settings = {
        "NTFY_LISTEN_HTTP": address,
        # The test polls quickly.
        "NTFY_VISITOR_REQUEST_LIMIT_BURST": "1000000",
        "NTFY_AUTH_FILE": str(tmp_path / "users.db"),
        "NTFY_AUTH_DEFAULT_ACCESS": "read-only",
        "NTFY_AUTH_USERS": f"host:{PASSWORD_HASH}:admin",
        "NTFY_AUTH_TOKENS": f"host:{TOKEN}",
    }
    with subprocess.Popen([require_program("ntfy"), "serve"], env=ENVIRONMENT | settings) as server:
        try:
            wait_for(lambda: get(f"http://{address}/v1/health"))
            yield f"http://{address}"
        finally:
            server.kill()


async def test_a_turn_reaches_a_real_server_once_in_the_players_language_with_a_link(start_host, ntfy_url):
    host = start_host("--ntfy", ntfy_url, "--web", "0", env={"WINNERS_CIRCLE_NTFY_TOKEN": TOKEN})
    keys = {name: asyncssh.generate_private_key("ssh-ed25519") for name in ("ann", "bo")}

    async def arrive(name):
        client = ProtocolClient(await connect_to_host(ConnectOptions("127.0.0.1", host.port, keys=[keys[name]])))
        await client.do(c.Hello((1,), name), c.Join("friday"))
        return client

    def received():
        return [json.loads(line) for line in get(f"{topic_url}/json?poll=1").splitlines()]

    ann = await arrive("ann")
    bo = await arrive("bo")
    await bo.do(c.SaveSettings({"language": "zh_CN"}), c.SetAlerts())
    topic_url = bo.last(m.Alerts).url
    await ann.do(c.Configure(wait=True, private=True), c.Ready())
    await bo.do(c.Ready())
    await until(lambda: ann.view)
    await play_until_turn([ann, bo], ann)
    bo.connection.close()
    await until(lambda: ann.seat("bo").away)
    for _roll_and_move in range(2):
        await ann.do(ann.update.actions[0])
    (alert,) = await until(received)
    assert alert["message"] == "在 friday 轮到你了。"
    assert alert["click"] == f"{ann.me.web}/join/friday"
    host.stop(signal.SIGKILL)
    host.start()
    await arrive("ann")
    await (await arrive("bo")).do(c.SetAlerts(test=True))
    await until(lambda: len(received()) > 1)
    assert [each["message"] for each in received()] == [alert["message"], "这是测试。提醒已能送达。"]
    assert topic_url.rpartition("/")[2] not in host.log


@pytest.mark.parametrize("fault", ["refusing", "redirecting", "slow", "dead"])
async def test_a_failing_server_is_tried_a_few_times_and_logged_once(fault, caplog, monkeypatch):
    requests = []
    has_finished = asyncio.Event()

    async def handle(request):
        requests.append(request.path)
        if fault == "slow":
            await has_finished.wait()
        return web.Response(status=307 if fault == "redirecting" else 429, headers={"Location": "/elsewhere"})

    def describe(alert):
        tries.append(alert)
        return ntfy.Notification("title", "message", None)

    tries = []
    app = web.Application()
    app.router.add_route("*", "/{path:.*}", handle)
    if fault == "slow":
        monkeypatch.setattr(ntfy, "_TIMEOUT_SECONDS", 0.05)
    async with LoopbackServer(app, host="127.0.0.1") as server:
        url = URL(f"http://127.0.0.1:{free_port()}") if fault == "dead" else server.make_url("/")
        sender = ntfy.NtfySender(ntfy.NtfyServer(url, None), describe, seconds_before_each_try=(0, 0, 0))
        sender.send(Alert(AlertKind.TEST, "one", ""), lambda: True)
        sender.send(Alert(AlertKind.TEST, "two", ""), lambda: True)
        sender.send(Alert(AlertKind.TEST, "turned-off", ""), lambda: False)
        await asyncio.gather(*sender.pending)
        has_finished.set()
    assert sorted(alert.topic for alert in tries) == ["one"] * 3 + ["two"] * 3
    assert "/elsewhere" not in requests
    assert caplog.text.count("alerts cannot be sent") == 1


def test_an_address_with_a_password_is_refused_and_not_repeated(tmp_path):
    result = cli("host", "--bind", "127.0.0.1", "--data-dir", tmp_path, "--ntfy", "http://ann:secret@127.0.0.1:1")
    assert result.returncode == 2
    assert "--ntfy" in result.stderr
    assert "secret" not in result.stderr
