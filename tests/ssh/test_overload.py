"""What gives way when the host has more to draw than it has time for, and that an idle guest costs it nothing."""

import asyncio

from tests.harness.host import until
from tests.harness.player import on_my_move
from tests.harness.ssh import running_apps
from wc_net.clock import Speed
from wc_tui.app import GameApp
from wc_tui.dialogs.frontend import AppFrontend
from wc_tui.screens.race import RaceScreen
from wc_tui.terminal.scheduling import PacedQueue, scheduler


def fill(queue):
    """Add more calls to a paced queue than the event loop will have iterations for during a test."""
    for _ in range(20_000):
        queue.add(lambda: None)


async def test_a_paced_queue_makes_one_call_in_each_iteration_of_the_loop():
    queue = PacedQueue()
    started = []
    for name in "abc":
        queue.add(lambda name=name: started.append(name))
    assert started == ["a"]
    await asyncio.sleep(0)
    assert started == ["a", "b"]
    await asyncio.sleep(0)
    assert started == ["a", "b", "c"]


async def test_a_newcomers_first_screen_does_not_wait_for_other_guests_redraws(serve):
    harness = await serve()
    reached_the_end = []
    fill(scheduler().redraws)
    scheduler().redraws.add(lambda: reached_the_end.append(True))
    window = await harness.window("ann")
    await until(lambda: b"leave" in window.output)
    assert not reached_the_end


async def test_a_newcomers_first_screen_does_not_wait_for_other_guests_new_screens(serve):
    harness = await serve()
    slots = scheduler().build_semaphore()
    while not slots.locked():
        await slots.acquire()
    window = await harness.window("ann")
    await window.sees("Your name")


async def test_a_key_waits_behind_the_keys_that_other_guests_pressed_before_it(harness, monkeypatch):
    ann = await on_my_move(harness)
    calls = []
    monkeypatch.setattr(AppFrontend, "show_help", lambda frontend: calls.append("ann"))
    for _ in range(100):
        scheduler().inputs.add(lambda: calls.append("other"))
    ann.terminal.send(b"?")
    await until(lambda: "ann" in calls)
    assert calls == ["other"] * 100 + ["ann"]


async def test_a_redraw_that_is_waiting_its_turn_is_done_before_a_key_is_handled(harness, monkeypatch):
    ann = await on_my_move(harness)
    calls = []
    monkeypatch.setattr(GameApp, "sync_screens", lambda app: calls.append("redraw"))
    monkeypatch.setattr(AppFrontend, "show_help", lambda frontend: calls.append("key"))
    fill(scheduler().redraws)
    ann.app.sync_soon()
    ann.terminal.send(b"?")
    await until(lambda: "key" in calls)
    assert calls[:2] == ["redraw", "key"]


async def test_under_overload_frames_are_dropped_and_no_move_is(serve, monkeypatch):
    harness = await serve()
    harness.host.services.speed = Speed.FAST
    people = await harness.game("ann", "bo")
    window = await (await harness.window("cy", "watch friday")).sees("watching")
    (app,) = running_apps()
    # Every frame now counts as late.
    app.settings.max_frame_delay = -1
    table_session = app.session.table_session
    scenes = []
    show_body = RaceScreen.show_body

    def record_scene(page):
        scenes.append(page.scene)
        show_body(page)

    async def take_one_action():
        seq = harness.table().state.seq
        mover = await until(lambda: next((p for p in people if p.update.actions and p.update.seq == seq), None))
        await mover.do(mover.update.actions[0])
        await until(lambda: table_session.latest.seq > seq and table_session.playback.is_up_to_date)

    monkeypatch.setattr(RaceScreen, "show_body", record_scene)
    while len(harness.table().game.race.turns) < 7:
        await take_one_action()
    in_motion = {id(scene) for scene in scenes if scene.runner or scene.tumbling}
    assert 7 <= len(in_motion) <= 14
    assert table_session.playback.scene.view.positions == harness.table().game.race.positions
    # Six bets and seven moves each name a player and a horse.
    assert sum({"player", "horse"} <= dict(said.values).keys() for said in table_session.log) == 6 + 7
    assert not window.closed


def pending_timers():
    """Return the names of the callbacks that the event loop has timers for."""
    timers = asyncio.get_running_loop()._scheduled
    return [getattr(timer._callback, "__name__", "") for timer in timers if not timer.cancelled()]


async def test_an_idle_guest_has_no_timer_but_the_keepalive(serve):
    harness = await serve()
    window = await (await harness.window("ann", "join friday")).sees("Waiting room")
    await window.send("b").sees("Dusty")
    await window.send("mo").sees("Turn clock")
    await window.send("\x1b").sees("b add bot")
    await window.send("\r").sees("YOUR BET")
    await until(lambda: pending_timers() == ["_keepalive_timer_callback"], pending_timers)
    await window.send("tx").sees("Say: x")
    await until(lambda: pending_timers() == ["_keepalive_timer_callback"], pending_timers)
