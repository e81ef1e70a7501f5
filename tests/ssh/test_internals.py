"""The uses of Textual's and asyncssh's private APIs, which an upgrade could silently undo."""

import gc
import sys

import asyncssh

from tests.harness.calls import record_calls
from tests.harness.player import AppPlayer, on_my_move
from tests.harness.ssh import running_apps
from wc_net.protocol import commands as c
from wc_tui.app import GameApp


async def test_an_app_captures_nothing_mounts_no_extras_and_writes_only_changes(serve):
    harness = await serve()
    stdout = sys.stdout
    stderr = sys.stderr
    window = await (await harness.window()).sees("Your name")
    (app,) = running_apps()
    assert sys.stdout is stdout
    assert sys.stderr is stderr
    assert not list(app.screen.query("Tooltip, ToastRack"))
    # Textual would set the pointer's shape with a sequence that starts like this.
    assert b"\x1b]" not in window.output

    await window.send("xy").sees("name: xy")
    before = len(window.output)
    await window.send("z").sees("name: xyz")
    assert len(window.output) - before < 100
    cursor = window.screen.cursor
    assert cursor.y == 12
    assert window.rows[cursor.y][cursor.x - 2] == "z"


async def test_css_is_parsed_once_for_each_theme(harness, monkeypatch):
    first = await AppPlayer.arrive(harness, "ann", "friday")
    await first.press("s", "2", "z")
    monkeypatch.setattr("textual.css.stylesheet.parse", None)
    second = await AppPlayer.arrive(harness, "bo", "friday")
    await second.press("s", "2", "z")
    assert second.app.main_screen.styles.background == first.app.main_screen.styles.background


async def test_a_race_goes_past_the_compositor_unless_something_covers_it(harness, monkeypatch):
    ann = await on_my_move(harness)
    # The screen has only just been put up, and Textual may still owe it a frame.
    await ann.press("ctrl+l", "down", "up")
    frames = record_calls(monkeypatch, GameApp, "take_frame")
    before = ann.text
    await ann.press("down")
    assert not frames
    assert ann.text != before

    drawn_directly = ann.text
    await ann.press("ctrl+l")
    assert len(frames) == 1
    assert ann.text == drawn_directly

    await ann.press("9")
    ann.session.send(c.Say("under the notice"))
    await ann.sees("Pick a horse")
    assert "The horses are 1 to 7" in ann.text
    assert "under the notice" not in ann.text
    await ann.press("down")
    assert "under the notice" in ann.text


async def test_a_login_does_not_reload_options(serve, monkeypatch):
    harness = await serve()
    assert asyncssh.SSHServerConnection.reload_config
    monkeypatch.setattr(asyncssh.SSHServerConnection, "reload_config", None)
    assert (await harness.guest("ann")).me.name == "ann"


async def test_only_the_variables_that_matter_are_kept(serve):
    harness = await serve()
    junk = {f"JUNK{number}": "x" * 9000 for number in range(50)}
    window = await harness.window(env={"LANG": "zh_CN" + "x" * 9000} | junk)
    await window.sees("欢迎")
    (channel,) = (
        each for each in gc.get_objects() if type(each) is asyncssh.SSHServerChannel and not each.is_closing()
    )
    assert channel.get_environment() == {"LANG": "zh_CN" + "x" * 59}
