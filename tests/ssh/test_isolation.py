"""A guest gets the game, and nothing else of the host or of other guests."""

import asyncio
import logging
import sys

import asyncssh
import pytest

from tests.harness.host import until
from tests.harness.ssh import open_window
from wc_net.protocol import commands as c
from wc_tui.screens.lobby import LobbyScreen
from wc_tui.terminal.driver import RESTORE


@pytest.mark.parametrize("command", ["ls /", "touch pwned", "join", "scp -t .", "\x1b[2J"])
async def test_an_unknown_command_gets_a_list_of_the_real_ones(serve, command):
    status, output = await (await serve()).ssh("ann", command)
    assert status == 2
    assert b"join TABLE" in output
    assert b"\x1b" not in output


async def test_sftp_and_forwarding_are_refused(serve, tmp_path):
    harness = await serve()
    ssh = await harness.log_in()
    reached = []
    decoy = await asyncio.start_server(lambda *ends: reached.append(ends), "127.0.0.1", 0)
    with pytest.raises(asyncssh.ChannelOpenError):
        await ssh.open_connection(*decoy.sockets[0].getsockname())
    with pytest.raises(asyncssh.ChannelOpenError):
        await ssh.open_unix_connection(str(tmp_path / "socket"))
    with pytest.raises(asyncssh.ChannelListenError):
        await ssh.forward_remote_port("127.0.0.1", 0, *decoy.sockets[0].getsockname())
    with pytest.raises(asyncssh.ChannelListenError):
        await ssh.forward_remote_path(str(tmp_path / "a"), str(tmp_path / "b"))
    with pytest.raises(asyncssh.ChannelOpenError):
        await ssh.start_sftp_client()
    decoy.close()
    assert not reached


async def test_agent_and_x11_forwarding_are_refused(serve):
    harness = await serve()
    window = await harness.window()
    await window.sees("Your name")
    x11 = b"\0" + b"".join(len(s).to_bytes(4, "big") + s for s in (b"MIT-MAGIC-COOKIE-1", b"00" * 16)) + bytes(4)
    assert not await window.channel._make_request(b"auth-agent-req@openssh.com")
    assert not await window.channel._make_request(b"x11-req", x11)


async def test_no_key_writes_a_file_or_quits_at_once(serve, tmp_path, monkeypatch):
    harness = await serve()
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    window = await harness.window()
    before = set(tmp_path.rglob("*"))
    await window.sees("Your name")
    await window.send("\x10\x11\x1a\x1c\x13screenshot\r").sees("Quick game")
    assert "screenshot" in window.text
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.parametrize("words", ["[/]", "[@click=app.quit]x", "{name}%s", "../x'; DROP--"])
async def test_a_persons_text_is_only_text(serve, caplog, words):
    harness = await serve()
    caplog.set_level(logging.INFO, "winners_circle")
    bo = await harness.window("bo")
    await (await bo.sees("Your name")).send("\r").sees("Quick game")
    nasty = f"{words}\x1b]0;title\x07\u202e\x9b2J\n"
    ann = await harness.guest(nasty, c.NewTable(nasty), key="ann")
    harness.clock.advance(1)
    await bo.sees(words)
    await bo.send("1\r").sees("Waiting room")
    await ann.do(c.Say(nasty))
    await bo.sees(f"> {words}]0;title2J")
    for trace in ("\x1b]", "\x07", "\u202e", "\x9b"):
        assert trace.encode() not in bo.output
        assert trace not in caplog.text


async def test_a_long_user_name_is_only_a_suggestion(serve):
    harness = await serve()
    window = await harness.window("x" * 900)
    await window.sees("Your name: " + "x" * 16 + "\n")


async def test_chinese_accents_and_emoji_line_up(serve):
    harness = await serve()
    window = await harness.window("ann", "join friday")
    await window.sees("Waiting room")
    for name in ("马场大亨", "Zoe\u0308", "🐎🐎 go"):
        await harness.guest(name, c.Join("friday"))
    await window.sees("🐎🐎 go")
    assert "马场大亨" in window.text
    assert "Zoë" in window.text
    columns = [row.index("y", 30) for row in window.rows if "not ready" in "".join(row)]
    assert columns == columns[:1] * 4


async def test_a_crash_ends_one_app_and_shows_its_guest_nothing(serve, caplog, monkeypatch, capsys):
    harness = await serve()
    stdout = sys.stdout
    stderr = sys.stderr
    ann, bo, cy = [await (await harness.window(name)).sees("Your name") for name in ("ann", "bo", "cy")]
    assert sys.stdout is stdout
    assert sys.stderr is stderr
    await ann.send("\r").sees("Quick game")
    for victim, method in ((ann, "perform"), (cy, "show_body")):
        monkeypatch.setattr(LobbyScreen, method, lambda *_: 1 / 0)
        victim.send("\r")
        await until(lambda victim=victim: victim.closed)
        assert victim.output.split(RESTORE.encode())[1].strip().startswith(b"Something went wrong")
        assert b".py" not in victim.output
        assert victim.channel.get_exit_status() == 1
    await bo.send("x").sees("Your name: x")
    assert caplog.text.count("ZeroDivisionError") == 2
    assert capsys.readouterr().err == ""
    caplog.clear()


def test_the_hosts_environment_does_not_reach_guests(start_host, terminal, tmp_path):
    env = {"NO_COLOR": "1", "TERM": "dumb", "LANG": "zh_CN.UTF-8", "TEXTUAL_DEBUG": "1", "TEXTUAL_PRESS": "x"}
    host = start_host(env=env | {"TEXTUAL_LOG": str(tmp_path / "keys.log"), "TEXTUAL_SCREENSHOT": "0"})
    ann = terminal(host.ssh("ann")).sees("Your name: ann")
    ann.send("\r")
    assert b"38;5;" in ann.sees("Quick game").output
    assert {path.name for path in tmp_path.iterdir()} == {"data", "host.log"}


async def test_a_connection_may_open_only_one_session(serve):
    ssh = await (await serve()).log_in()
    results = await asyncio.gather(*(open_window(ssh) for _ in range(300)), return_exceptions=True)
    assert [result.reason for result in results[1:]] == ["One session for each connection"] * 299
    await results[0].sees("Your name")
