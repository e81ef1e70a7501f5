"""A guest who floods the host, or stalls, harms nobody else. scripts/bench times the others' keys meanwhile."""

import asyncio
import signal
import tracemalloc
from random import Random

import msgpack
import pytest

from tests.harness.calls import record_calls
from tests.harness.host import ManualClock, until
from tests.harness.processes import ssh_command
from tests.harness.ssh import open_window, running_apps
from wc_net.protocol import commands as c
from wc_net.protocol import frames
from wc_net.protocol import messages as m
from wc_net.socket_guard import MAX_UNSENT
from wc_tui.app import GameApp

FLOODS = {
    "keys": b"abc\x1b[A" * 200_000,
    "huge paste": b"\x1b[200~" + "马".encode() * 500_000 + b"\x1b[201~",
    "endless paste": b"\x1b[200~" + b"x" * 1_000_000,
    "invalid UTF-8": Random(1).randbytes(200_000).translate(bytes(range(128, 256)) * 2),
    "odd sequences": b"\x1b[48;9999;9999;1;1t\x1b[1114112u\x1b[1:;1:u\x1b[<0;1;1M\x1b]0;x\x07\x1b[" + b"1" * 50_000,
}


async def at_the_name_prompt(harness, name):
    """Connect a newcomer, and return their window once it asks for their name."""
    window = await harness.window(name)
    return await window.sees("Your name")


async def check_responsive(window):
    """Check that a window at the name prompt still shows what is typed."""
    await window.send("\x15still here").sees("name: still here")
    await window.send("\x15.").sees("name: .")


@pytest.mark.slow
@pytest.mark.parametrize("flood", FLOODS)
async def test_floods_cost_little_and_the_flooder_recovers(serve, monkeypatch, flood):
    harness = await serve()
    delivered = record_calls(monkeypatch, GameApp, "deliver")
    eve = await at_the_name_prompt(harness, "eve")
    bo = await at_the_name_prompt(harness, "bo")
    tracemalloc.start()
    eve.send(FLOODS[flood])
    await check_responsive(bo)
    await until(lambda: not eve.channel.get_write_buffer_size())
    _current, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(delivered) < 5000
    assert peak < 4 * len(FLOODS[flood]) + 2_000_000
    while "name: ok" not in eve.text:
        await asyncio.sleep(0.6)
        eve.send("\x05\x15ok")
        await check_responsive(bo)
    assert [tuple(each.size) for each in running_apps()] == [(80, 24)] * 2


@pytest.mark.parametrize(("claimed", "drawn"), [((0, 0), (80, 24)), ((10000, 10000), (300, 100)), ((1, 1), (1, 1))])
async def test_an_absurd_window_size_is_drawn_within_limits(serve, claimed, drawn):
    window = await (await serve()).window(size=drawn, claimed=claimed)
    await window.sees("…" if drawn == (1, 1) else "^C leave")
    assert window.text.splitlines()[-1].strip()
    assert len(window.output) < 100_000


async def test_a_resize_storm_is_a_few_redraws(serve, monkeypatch):
    harness = await serve()
    eve = await at_the_name_prompt(harness, "eve")
    bo = await at_the_name_prompt(harness, "bo")
    frames_drawn = record_calls(monkeypatch, GameApp, "take_frame")
    for number in range(2000):
        eve.channel.change_terminal_size(60 + number % 200, 20 + number // 40)
    eve.channel.change_terminal_size(77, 33)
    await check_responsive(bo)
    await until(lambda: any(size == (77, 33) for size, _patches in frames_drawn))
    assert len(frames_drawn) < 200


async def test_a_suspended_client_is_cut_off_before_its_buffer_grows(serve, terminal, caplog):
    harness = await serve()
    eve = terminal(ssh_command(harness.port, "eve"))
    await until(lambda: eve.read(0) or "Your name" in eve.text)
    (app,) = running_apps()
    bo = await at_the_name_prompt(harness, "bo")
    eve.process.send_signal(signal.SIGSTOP)
    for _ in range(20 * MAX_UNSENT // 50_000):
        app._driver.write(" " * 50_000)
    await until(lambda: app not in running_apps())
    await check_responsive(bo)
    assert "stopped reading" in caplog.text


async def test_connections_that_go_nowhere_are_dropped(serve):
    harness = await serve(login_seconds=1, session_seconds=1, keepalive_seconds=0.3)
    bo = await at_the_name_prompt(harness, "bo")
    silent = [await asyncio.open_connection("127.0.0.1", harness.port) for _ in range(20)]
    _reader, half_started = silent[0]
    half_started.write(b"SSH-2.0-half\r\n\0\0\1")
    await harness.log_in("no channel")
    await (await harness.log_in("no request"))._make_global_request(b"nothing")
    half_open = await harness.log_in("asleep")
    await (await open_window(half_open)).sees("Your name")
    half_open._transport.pause_reading()
    await check_responsive(bo)
    await until(lambda: len(harness.server.sockets.all) == len(harness.server_context.tasks) == 1)
    await check_responsive(bo)
    for _reader, writer in silent:
        writer.close()


def framed(value):
    """Return a frame whose body is these bytes, or this value in msgpack."""
    body = value if isinstance(value, bytes) else msgpack.packb(value)
    return len(body).to_bytes(4, "big") + body


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        (framed(b""), "bad-frame"),
        (framed([1]), "bad-frame"),
        (framed(b"\x81\xa1a" + b"\x91" * 3000 + b"\x00"), "bad-frame"),
        (framed(b"\x81\xa1a" + b"\x91" * 30 + b"\x00"), "bad-frame"),
        (framed(b"\xdc\xff\xff" * 1000), "bad-frame"),
        (framed(b"\x81\xa4type\xa2\xff\xfe"), "bad-frame"),
        (framed({"type": "say", "text": msgpack.ExtType(1, b"x")}), "bad-frame"),
        (framed({1: 2}), "bad-frame"),
        (framed({"type": "deal"}), "unknown-type"),
        (framed({"type": ["bet"]}), "unknown-type"),
        (framed({"type": "bet", "seq": 1, "horse": True, "chip": 1}), "bad-message"),
        (framed({"type": "bet", "seq": 1, "horse": "2", "chip": 1}), "bad-message"),
        (framed({"type": "bet", "seq": 1, "horse": 8, "chip": 1}), "bad-message"),
        (framed({"type": "bet", "seq": 1, "horse": 1, "chip": 1, "seat": 1}), "not-your-seat"),
        (framed({"type": "roll", "seq": 0, "symbol": "helmet"}), "stale"),
        (b"\xff\xff\xff\xff", "frame-too-large"),
        (framed({"type": "ready"})[:-1], "frame-cut-short"),
        (frames.encode(c.Browse(id=5)) * 20_000, "flood"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_bad_frame_gets_a_code_and_changes_nothing(serve, frame, code):
    harness = await serve()
    await harness.game("ann", "bo")
    before = harness.table().game
    eve = await harness.guest("ann", c.Join("friday"))
    eve.connection._write(frame)
    if code == "frame-cut-short":
        eve.connection._disconnect()
    refusal = await until(lambda: eve.last(m.Error) or eve.last(m.Goodbye))
    assert refusal.code == code
    assert harness.table().game is before


async def test_a_guest_who_has_used_their_share_of_the_processor_waits_alone(serve):
    harness = await serve()
    eve = await at_the_name_prompt(harness, "eve")
    bo = await at_the_name_prompt(harness, "bo")
    (app,) = (each for each in running_apps() if each.session.me.name == "eve")
    bucket = app.input._allowance
    # With its clock stopped, the allowance is never refilled.
    clock = ManualClock()
    bucket._clock = clock
    bucket._checked = 0
    eve.send("\r")
    await eve.sees("Quick game")
    eve.send("sz?z" * 120)
    await until(lambda: bucket.tokens < 0 and app.input._retry_timer)
    waiting = len(app.input._waiting)
    await check_responsive(bo)
    assert waiting > 0
    assert len(app.input._waiting) == waiting
    app.input._waiting.clear()
    clock.advance(3600)
    await eve.send("zz\x03").sees("Leave?")
