"""What an upgrade of Textual or asyncssh could silently undo, and what keeps an idle guest free."""

import asyncio
import gc
import sys

import asyncssh

from tests.harness.player import Player, on_my_move
from tests.harness.ssh import running_apps
from tests.harness.venue import until
from wc_net.clock import Speed
from wc_net.protocol import commands as c
from wc_tui.app import GameApp
from wc_tui.screens.race import Race


async def test_an_app_captures_nothing_mounts_no_extras_and_writes_only_changes(serve):
    venue, streams = await serve(), (sys.stdout, sys.stderr)
    window = await (await venue.window()).sees("Your name")
    (app,) = running_apps()
    extras = app.screen.query("Tooltip, ToastRack")
    assert (list(extras), (sys.stdout, sys.stderr), b"\x1b]" in window.output) == ([], streams, False)
    await window.send("xy").sees("name: xy")
    before = len(window.output)
    await window.send("z").sees("name: xyz")
    assert len(window.output) - before < 100
    assert (window.screen.cursor.y, window.rows[window.screen.cursor.y][window.screen.cursor.x - 2]) == (12, "z")


async def test_css_is_parsed_once_for_each_theme(venue, monkeypatch):
    first = await Player.arrive(venue, "ann", "friday")
    await first.press("s", "2", "z")
    monkeypatch.setattr("textual.css.stylesheet.parse", None)
    second = await Player.arrive(venue, "bo", "friday")
    await second.press("s", "2", "z")
    assert second.app.page.styles.background == first.app.page.styles.background


async def test_a_race_goes_past_the_compositor_unless_something_covers_it(venue, monkeypatch):
    ann, frames, take_frame = await on_my_move(venue), [], GameApp.take_frame
    monkeypatch.setattr(GameApp, "take_frame", lambda *arguments: frames.append(1) or take_frame(*arguments))
    before = ann.text
    await ann.press("down")
    assert (frames, ann.text != before) == ([], True)
    direct = ann.text
    await ann.press("ctrl+l")
    assert (len(frames), ann.text) == (1, direct)
    await ann.press("9")
    ann.session.ask(c.Say("under the notice"))
    await ann.sees("Pick a horse")
    assert ("The horses are 1 to 7" in ann.text, "under the notice" in ann.text) == (True, False)
    await ann.press("down")
    assert "under the notice" in ann.text


async def test_a_login_does_not_reload_options(serve, monkeypatch):
    venue = await serve()
    assert asyncssh.SSHServerConnection.reload_config
    monkeypatch.setattr(asyncssh.SSHServerConnection, "reload_config", None)
    assert (await venue.guest("ann")).me.name == "ann"


async def test_an_idle_guest_has_no_timer_but_the_keepalive(serve):
    venue = await serve()
    window = await (await venue.window("ann", "join friday")).sees("Waiting room")
    await window.send("b").sees("Dusty")
    await window.send("mo").sees("Turn clock")
    await window.send("\x1b").sees("b add bot")
    await window.send("\r").sees("YOUR BET")

    def timers():
        return [
            getattr(timer._callback, "__name__", "")
            for timer in asyncio.get_running_loop()._scheduled
            if not timer.cancelled()
        ]

    await until(lambda: timers() == ["_keepalive_timer_callback"], timers)
    await window.send("tx").sees("Say: x")
    await until(lambda: timers() == ["_keepalive_timer_callback"], timers)


async def test_under_overload_frames_are_dropped_and_no_move_is(serve, monkeypatch):
    venue, frames = await serve(), []
    venue.host.services.speed = Speed.FAST
    people = await venue.game("ann", "bo")
    window = await (await venue.window("cy", "watch friday")).sees("watching")
    (app,) = running_apps()
    app.settings.lateness = -1
    table_session, repaint = app.session.table_session, Race.show_body
    monkeypatch.setattr(Race, "show_body", lambda page: frames.append(page.scene) or repaint(page))
    while len(venue.table().game.race.turns) < 7:
        seq = venue.table().state.seq
        mover = await until(lambda seq=seq: next((p for p in people if p.update.actions and p.update.seq == seq), None))
        await mover.do(mover.update.actions[0])
        await until(lambda seq=seq: table_session.latest.seq > seq and table_session.playback.current)
    in_motion = {id(scene) for scene in frames if scene.runner or scene.tumbling}
    assert 7 <= len(in_motion) <= 14
    assert table_session.playback.scene.view.positions == venue.table().game.race.positions
    assert sum("player" in dict(said.values) and "horse" in dict(said.values) for said in table_session.log) == 6 + 7
    assert not window.closed


async def test_only_the_variables_that_matter_are_kept(serve):
    venue = await serve()
    window = await venue.window(env={"LANG": "zh_CN" + "x" * 9000} | {f"JUNK{n}": "x" * 9000 for n in range(50)})
    await window.sees("欢迎")
    (channel,) = (
        each for each in gc.get_objects() if type(each) is asyncssh.SSHServerChannel and not each.is_closing()
    )
    assert channel.get_environment() == {"LANG": "zh_CN" + "x" * 59}
