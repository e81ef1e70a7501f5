"""The web server is as safe as the SSH server. These tests use real sockets, and no browser."""

import asyncio
import logging
import socket
from ipaddress import ip_address

import aiohttp
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from yarl import URL

from tests.harness.host import until
from tests.harness.pages import client, page
from tests.harness.ssh import running_apps
from wc_net import admission, socket_guard
from wc_net.admission import Access
from wc_net.limits import Limits
from wc_net.protocol import commands as c


async def send_raw(harness, request):
    """Send these bytes to the web server, and return all that it answers before it closes the connection."""
    reader, writer = await asyncio.open_connection("127.0.0.1", harness.web_server.port)
    writer.write(request)
    try:
        return await asyncio.wait_for(reader.read(), 20)
    except ConnectionResetError:
        return b""
    finally:
        writer.close()


def admitted_count(harness):
    """Return how many connections are counted against the host's limits."""
    return harness.server.admission._connections.total()


async def test_a_cookie_is_random_private_and_stored_only_as_a_hash(serve, caplog):
    caplog.set_level(logging.DEBUG)
    harness = await serve(web={})
    async with client() as session, client() as other:
        first, second = [(await each.get(harness.url)).cookies["winners-circle"] for each in (session, other)]
        assert first["httponly"]
        assert first["samesite"] == "Lax"
        assert len(first.value) == 43
        assert first.value != second.value
        async with page(session, harness.url, "/join/friday") as ann:
            await ann.sees("Your name")
            await ann.send("text", text="ann")
            await ann.press("enter")
            await ann.sees("Waiting room")
    assert first.value not in "".join(harness.db.iterdump()) + caplog.text
    assert [key[:4] for (key,) in harness.store.query("SELECT key FROM devices")] == ["web:"]


async def test_the_page_is_small_strict_and_in_the_browsers_language(serve):
    harness = await serve(web={})
    async with client(headers={"Accept-Language": "fr,zh-TW;q=0.9,en;q=0.8"}) as session:
        response = await session.get(f"{harness.url}/join/%3Cscript%3E")
        html = await response.text()
        policy = response.headers["Content-Security-Policy"]
        # The home screen's icons are fetched only when the page is added to it.
        names = [name for name in harness.web_server._site.files if not name.endswith(".png")]
        files = [await (await session.get(f"{harness.url}/static/{name}")).read() for name in names]
        missing = [
            (await session.get(URL(harness.url + path, encoded=True))).status for path in ("/static/..%2fapp.py", "/x")
        ]
    assert 'lang="zh-TW"' in html
    assert "<script>" not in html
    assert missing == [404, 404]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert len(html.encode()) + sum(map(len, files)) < 70_000


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:2280"}, 200),
        ({"Host": "game.example.org", "Origin": "https://game.example.org"}, 200),
        ({"Host": "rebound.example.net"}, 403),
        ({"Host": "127.0.0.1.example.net"}, 403),
        ({"Host": "203.0.113.9"}, 403),
        ({"Host": "localhost; script-src *"}, 403),
        ({"Origin": "http://elsewhere.example.net"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
    ids=str,
)
async def test_only_its_own_host_names_and_origins_are_answered(serve, headers, status):
    harness = await serve(web={"url": URL("https://game.example.org")})
    async with client(headers=headers) as session:
        response = await session.get(harness.url)
        assert response.status == status
        assert ("Set-Cookie" in response.headers) == (status == 200)
        try:
            await (await session.ws_connect(f"{harness.url}/socket")).close()
        except aiohttp.WSServerHandshakeError as refusal:
            assert refusal.status == status
        else:
            assert status == 200


async def test_the_password_is_asked_once_and_is_not_logged(serve, caplog, monkeypatch):
    monkeypatch.setattr(admission, "_WRONG_PASSWORD_PAUSE", 0)
    harness = await serve(web={}, access=Access(passwords=("口令 sesame",)))
    async with client() as session:
        form = await session.get(harness.url)
        assert 'type="password"' in await form.text()
        assert list(form.cookies) == []
        assert (await session.post(harness.url, data={"password": "guess-one"})).status == 403
        with pytest.raises(aiohttp.WSServerHandshakeError, match="401"):
            await session.ws_connect(f"{harness.url}/socket")
        assert "canvas" in await (await session.post(f"{harness.url}/tv", data={"password": "口令 sesame"})).text()
        await harness.restart()
        async with page(session, harness.url) as ann:
            await ann.sees("Your name")
        async with client() as other:
            proof = {cookie.key: cookie.value for cookie in session.cookie_jar} | {"winners-circle": "x" * 43}
            other.cookie_jar.update_cookies(proof)
            assert (await other.get(f"{harness.url}/socket")).status == 401
        harness._server_options["access"] = Access(passwords=("changed",))
        await harness.restart()
        assert (await session.get(f"{harness.url}/socket")).status == 401
    assert "wrong password" in caplog.text
    assert "sesame" not in caplog.text
    assert "guess-one" not in caplog.text


async def test_ssh_and_the_web_share_the_guesses_at_the_password(serve, monkeypatch):
    monkeypatch.setattr(admission, "_WRONG_PASSWORD_PAUSE", 0)
    harness = await serve(web={}, access=Access(passwords=("sesame",)))
    async with client() as session:
        for _ in range(4):
            await session.post(harness.url, data={"password": "no"})
    assert harness.server.admission._guesses["127.0.0.1"].tokens < 2


async def test_a_host_for_invited_keys_admits_no_browser(serve):
    harness = await serve(web={}, access=Access(keys=frozenset({"SHA256:someone"})))
    async with client() as session:
        page_asked = await session.get(harness.url)
        posted = await session.post(harness.url)
        assert "invited SSH keys" in await page_asked.text()
        assert list(session.cookie_jar) == []
        assert page_asked.status == 403
        assert posted.status == 403
        assert (await session.get(f"{harness.url}/socket")).status == 401


async def test_ssh_and_the_web_share_the_limits(serve):
    harness = await serve(Limits(guests_per_address=2), web={})
    await harness.guest("bo")
    async with client() as session, client("127.0.0.2") as other, page(session, harness.url) as ann:
        await ann.sees("Your name")
        refused = await session.get(harness.url)
        assert refused.status == 503
        assert "Too many connections" in await refused.text()
        assert b"Too many connections" in (await harness.ssh("cy"))[1]
        assert (await other.get(harness.url)).status == 200


@pytest.mark.parametrize(
    ("sender", "forwarded", "status"),
    [
        ("127.0.0.1", "203.0.113.9", 503),
        ("127.0.0.1", "192.168.1.9, 203.0.113.9", 503),
        ("127.0.0.1", "203.0.113.9, 192.168.1.9", 200),
        ("127.0.0.1", "192.168.1.9:4711", 200),
        ("127.0.0.1", "203.0.113.9:4711", 503),
        ("127.0.0.1", "[2001:db8::1]:4711", 503),
        ("127.0.0.1", "nonsense", 400),
        ("127.0.0.1", "nonsense:80", 400),
        ("127.0.0.2", "203.0.113.9", 200),
    ],
)
async def test_only_the_trusted_proxy_is_believed_and_only_for_the_address_that_it_adds(
    serve, sender, forwarded, status
):
    harness = await serve(web={"proxy": ip_address("127.0.0.1")})
    async with client(sender, headers={"X-Forwarded-For": forwarded}) as session:
        assert (await session.get(harness.url)).status == status
    await until(lambda: not admitted_count(harness))


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"GET / HTTP/1.1\r\nHost: localhost\r\n",
        b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\npass",
        b"GET /socket HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: upgrade\r\n"
        b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n",
    ],
    ids=["nothing", "headers", "body", "hello"],
)
async def test_a_client_that_stops_halfway_through_a_request_is_dropped(serve, sent):
    harness = await serve(web={"request_seconds": 0.1})
    assert b" 200 " not in await send_raw(harness, sent)
    await until(lambda: not admitted_count(harness))


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b"GET /" + b"a" * 9000 + b" HTTP/1.1\r\n", b"400"),
        (b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 100, b"400"),
        (b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999999\r\n\r\n" + b"a" * 3000, b"413"),
        (b"GET / HTTP/1.0\r\n\r\n", b"403"),
        (b"SSH-2.0-OpenSSH_9.2\r\n\r\n", b"400"),
    ],
    ids=["line", "headers", "body", "no host", "ssh"],
)
async def test_an_oversized_or_malformed_request_is_refused_at_once(serve, sent, status):
    harness = await serve(web={})
    response = await send_raw(harness, sent)
    assert status in response[:15]


@pytest.mark.parametrize(("abuse", "code"), [("large", 1009), ("binary", 1003), ("flood", 1008), ("pings", 1008)])
async def test_a_socket_that_is_misused_is_closed_with_the_reason(serve, abuse, code):
    harness = await serve(web={})
    async with client() as session, page(session, harness.url) as ann:
        await ann.sees("Your name")
        if abuse == "large":
            await ann.socket.send_str("x" * 5000)
        elif abuse == "binary":
            await ann.socket.send_bytes(b"x")
        elif abuse == "flood":
            for _ in range(900):
                await ann.socket.send_str("{")
        else:
            for _ in range(900):
                await ann.socket.ping()
        await asyncio.wait_for(ann.reading, 20)
        assert ann.socket.close_code == code
    await until(lambda: not admitted_count(harness) and not running_apps())


async def test_a_socket_that_is_open_but_dead_is_noticed(serve):
    harness = await serve(web={"heartbeat_seconds": 0.1})
    async with client() as session, session.ws_connect(f"{harness.url}/socket") as silent:
        await silent.send_json({"type": "hello", "path": "/"})
        await until(lambda: harness.host._guests)
        await until(lambda: not harness.host._guests and not admitted_count(harness))


async def test_a_page_that_stops_reading_is_dropped(serve, monkeypatch, caplog):
    monkeypatch.setattr(socket_guard, "MAX_UNSENT", 20_000)
    harness = await serve(web={})
    async with client() as session, session.ws_connect(f"{harness.url}/socket") as not_reading:
        await not_reading.send_json({"type": "hello", "path": "/", "width": 200, "height": 60})
        await until(lambda: harness.host._guests)
        transport = not_reading._response.connection.transport
        transport.pause_reading()
        for guard in harness.server.sockets.all:
            guard._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        while harness.host._guests and not transport.is_closing():
            await not_reading.send_json({"type": "key", "key": "ctrl+l"})
            await asyncio.sleep(0.01)
        transport.abort()
    assert "stopped reading" in caplog.text


INPUTS = st.one_of(
    st.fixed_dictionaries(
        {"type": st.just("key"), "key": st.sampled_from([*"tsmw?1b", "enter", "escape", "ctrl+x", "f9", "x+"])}
    ),
    st.fixed_dictionaries({"type": st.just("key"), "key": st.characters(codec="utf-8")}),
    st.fixed_dictionaries({"type": st.just("text"), "text": st.text(max_size=30)}),
    st.fixed_dictionaries(
        {
            "type": st.sampled_from(["tap", "scroll"]),
            "x": st.integers(-1, 99),
            "y": st.integers(0, 40),
            "down": st.booleans(),
        }
    ),
    st.fixed_dictionaries({"type": st.just("resize"), "width": st.integers(0, 130), "height": st.integers(0, 40)}),
    st.dictionaries(st.sampled_from(["type", "key", "path"]), st.none() | st.sampled_from(["hello", "key", "ping"])),
)


def sample_scripts():
    """Return some lists of messages that a page might send. They are drawn first, as Hypothesis cannot await."""
    scripts = []

    @settings(max_examples=8)
    @given(st.lists(INPUTS, min_size=12, max_size=20))
    def collect(script):
        scripts.append(script)

    collect()
    return scripts


async def test_no_message_from_a_page_crashes_its_app(serve):
    harness = await serve(web={})
    await harness.guest("bo", c.Join("friday"), c.Ready())
    async with client() as session:
        for script in sample_scripts():
            async with page(session, harness.url, "/join/friday") as ann:
                for message in script:
                    await ann.socket.send_json(message)
                await ann.send("ping")
                await until(lambda ann=ann: {"type": "pong"} in ann.received or ann.reading.done())
                for app in running_apps():
                    await until(lambda app=app: not (app.is_running and app.input.busy))
                if ann.reading.done():
                    assert ann.received[-1]["type"] == "end"


async def test_a_redirect_keeps_the_query(serve):
    harness = await serve(web={})
    async with client() as session, session.get(f"{harness.url}/TV/?no-chat", allow_redirects=False) as response:
        assert response.headers["Location"] == "/tv?no-chat"


async def test_a_handshake_that_has_lost_its_upgrade_header_is_named_in_the_log(serve, caplog):
    harness = await serve(web={})
    caplog.set_level(logging.INFO)
    async with client(headers={"Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA=="}) as session:
        assert (await session.get(f"{harness.url}/socket")).status == 400
    assert "removed the Upgrade header" in caplog.text
