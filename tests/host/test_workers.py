"""The host copes with a worker process that is late, busy or killed."""

import asyncio
import os
import signal
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.harness.host import ManualClock, play, until, until_reaches
from tests.harness.processes import COMMAND, ENVIRONMENT, WAIT_SECONDS, press_enter, wait_for
from tests.harness.workers import busy_workers
from wc_core.bots import Level, steady
from wc_net import jobs
from wc_net.host.reviews import MAX_FAILURES
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.workers import TIMEOUT_SECONDS, Priority, Workers


def moves_like_steady(person, seat):
    """Return, for each move of this seat that the person has seen, whether `steady` would have made it."""
    steps = pairwise(update.view for update in person.all(m.Update) if update.view)
    return [
        steady.choose(replace(before, seat=seat)).horse == after.turns[-1].horse
        for before, after in steps
        if before.roll and before.turn == seat
    ]


async def test_a_job_that_fails_gives_none_and_the_next_is_done(harness):
    workers = harness.host.services.workers
    assert await asyncio.gather(workers.run(abs, "x"), workers.run(abs, -2)) == [None, 2]


async def test_a_job_that_times_out_is_answered_once_and_its_late_result_is_ignored(harness):
    workers = harness.host.services.workers
    answers = []
    with busy_workers(harness):
        workers.start(answers.append, abs, -1)
        harness.workers_clock.advance(TIMEOUT_SECONDS - 0.1)
        assert answers == []
        harness.workers_clock.advance(0.1)
        assert answers == [None]
    assert await workers.run(abs, -2) == 2
    assert answers == [None]


async def test_a_job_that_times_out_while_it_waits_is_never_run(harness, tmp_path):
    workers = harness.host.services.workers
    with busy_workers(harness):
        workers.start(lambda _: None, abs, -1)
        workers.start(lambda _: None, Path.touch, tmp_path / "ran")
        harness.workers_clock.advance(TIMEOUT_SECONDS)
    await workers.run(abs, -1)
    assert not (tmp_path / "ran").exists()


async def test_an_urgent_job_does_not_wait_for_a_background_one_that_is_running(harness):
    with busy_workers(harness, Priority.BACKGROUND):
        assert await harness.host.services.workers.run(abs, -1) == 1


async def test_background_jobs_do_not_time_out_while_they_wait_their_turn(harness):
    workers = harness.host.services.workers
    answers = []
    with busy_workers(harness, Priority.BACKGROUND):
        # This one is handed to the pool, so its time starts to run.
        workers.start(lambda _: None, abs, -1, priority=Priority.BACKGROUND)
        for _ in range(100):
            workers.start(answers.append, abs, -1, priority=Priority.BACKGROUND)
        harness.workers_clock.advance(10 * TIMEOUT_SECONDS)
    await until_reaches(lambda: answers.count(1), 100)


async def test_odds_for_a_position_that_has_passed_are_not_worked_out(harness):
    ann, bo = await harness.game("ann", "bo", setup=[c.Configure(odds=True)])
    first = ann.update.seq
    with busy_workers(harness):
        for step in range(1, 5):
            await ann.do(c.AskAdvice(ann.update.seq))
            await play([ann, bo], lambda step=step: ann.update.seq == first + step)
        await ann.do(c.AskAdvice(ann.update.seq))
    await until(lambda: ann.update.seq in [advice.seq for advice in ann.all(m.Advice)])
    # The first had already been handed to the pool.
    assert [advice.seq for advice in ann.all(m.Advice)] == [first, ann.update.seq]


async def finished_games(harness, count):
    """Return this many people, each of whom has just finished a sprint against bots."""
    people = [await harness.guest(f"p{number}", c.QuickGame(sprint=True)) for number in range(count)]
    for person in people:
        await play([person])
    return people


async def test_every_one_of_many_reviews_gets_on_and_a_hint_goes_before_them(harness):
    people = await finished_games(harness, 11)
    (ann,) = await harness.game("ann", setup=[c.AddBot()])
    await until(lambda: ann.update.actions)
    with busy_workers(harness, Priority.BACKGROUND):
        for person in people:
            await person.do(c.AskReview(person.table.game))
        await ann.do(c.AskAdvice(ann.update.seq, hint=True))
        await until_reaches(lambda: len(ann.all(m.Advice)), 1)
    await until_reaches(lambda: sum(bool(person.all(m.Review)) for person in people), 11)


async def test_a_review_stops_when_nobody_is_waiting_for_it(harness):
    (ann,) = await finished_games(harness, 1)
    with busy_workers(harness, Priority.BACKGROUND):
        await ann.do(c.AskReview(ann.table.game))
        await harness.drop(ann)
    await until_reaches(lambda: not harness.host._reviews._in_progress, True)
    assert harness.store.query("SELECT game FROM reviews") == []


async def test_an_expert_whose_thinking_times_out_moves_as_steady_would(harness):
    (ann,) = await harness.game("ann", setup=[c.AddBot(Level.EXPERT)])

    def is_the_experts_turn():
        return ann.view.turn == 1

    with busy_workers(harness):
        while len(ann.view.turns) < 20:
            await play([ann], is_the_experts_turn)
            harness.workers_clock.advance(TIMEOUT_SECONDS)
            await ann.do(c.Ping())
    assert set(moves_like_steady(ann, 1)) == {True}


async def test_a_hint_that_times_out_is_refused_as_busy_and_can_be_asked_again(harness):
    (ann,) = await harness.game("ann", setup=[c.AddBot()])
    await until(lambda: ann.update.actions)
    with busy_workers(harness):
        await ann.do(c.AskAdvice(ann.update.seq, hint=True))
        harness.workers_clock.advance(TIMEOUT_SECONDS)
        await until(lambda: ann.last(m.Error))
    assert ann.last(m.Error).code == "busy"
    await ann.do(c.AskAdvice(ann.update.seq, hint=True))
    assert (await until(lambda: ann.last(m.Advice))).hint


async def test_odds_that_time_out_are_dropped_with_no_message(harness):
    (ann,) = await harness.game("ann", setup=[c.AddBot()])
    await until(lambda: ann.update.actions)
    with busy_workers(harness):
        await ann.do(c.AskAdvice(ann.update.seq))
        harness.workers_clock.advance(TIMEOUT_SECONDS)
    await harness.host.services.workers.run(abs, -1)
    await ann.do(c.Ping())
    assert ann.all(m.Advice | m.Error) == []


async def test_a_review_that_keeps_failing_is_tried_again_and_then_refused(harness, monkeypatch):
    (ann,) = await finished_games(harness, 1)
    # With a review's arguments, this raises in the worker.
    monkeypatch.setattr(jobs, "assess", abs)
    await ann.do(c.AskReview(ann.table.game))
    for _ in range(MAX_FAILURES):
        assert ann.last(m.Error) is None
        await harness.host.services.workers.run(abs, -1, priority=Priority.BACKGROUND)
        harness.clock.advance(1)
    assert (await until(lambda: ann.last(m.Error))).code == "busy"


async def test_an_expert_goes_on_thinking_after_its_worker_is_killed(harness):
    # Its own workers, since the shared ones must live on.
    harness.options["workers"] = workers = Workers(ManualClock())
    await harness.restart()
    worker = await workers.run(os.getpid)
    (ann,) = await harness.game("ann", setup=[c.AddBot(Level.EXPERT), c.AddBot(Level.NOVICE)])
    os.kill(worker, signal.SIGKILL)
    await play([ann], lambda: False in moves_like_steady(ann, 1) or ann.view.payout)
    assert False in moves_like_steady(ann, 1)


KILLED_WHILE_JOBS_WAIT = """
import asyncio, os, signal, time
from wc_net import workers

async def main():
    pool = workers.Workers()
    worker = await pool.run(os.getpid)
    workers.TIMEOUT_SECONDS = 0.01
    await asyncio.gather(*(pool.run(time.sleep, 60) for _ in range(8)))
    workers.TIMEOUT_SECONDS = 60
    os.kill(worker, signal.SIGKILL)
    while await pool.run(abs, -1) is None:
        pass
    pool.stop()

asyncio.run(main())
"""


def test_a_program_exits_cleanly_after_a_worker_dies_while_jobs_that_timed_out_were_waiting():
    command = [sys.executable, "-c", KILLED_WHILE_JOBS_WAIT]
    done = subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT, timeout=WAIT_SECONDS)
    assert done.returncode == 0
    assert "Traceback" not in done.stderr


def living_children(parent):
    """Return the ids of a process's children that have not ended."""
    return {pid for pid, its_parent in living_processes().items() if its_parent == parent}


def living_processes():
    """Return the id of each process that has not ended, mapped to its parent's."""
    found = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, parent = path.read_text().rpartition(")")[2].split()[:2]
        except OSError:
            continue
        if state != "Z":
            found[int(path.parent.name)] = int(parent)
    return found


NEEDS_PROC = pytest.mark.skipif(not os.path.exists("/proc/self/task"), reason="needs Linux, to list processes")


@NEEDS_PROC
def test_workers_end_with_a_host_that_is_killed(start_host, terminal):
    host = start_host()
    ann = terminal(host.ssh("ann"))
    press_enter([ann], "YOUR BET")
    children = wait_for(lambda: living_children(host.process.pid), step=ann.read)
    host.stop(signal.SIGKILL)
    wait_for(lambda: not children & set(living_processes()))


@NEEDS_PROC
def test_simulate_says_that_a_worker_was_killed_and_ends(terminal):
    window = terminal([*COMMAND, "simulate", "--bots", "expert,expert", "--games", 5000])

    def workers():
        """Return the workers that have begun to play. Python's pool can hang if one dies while it starts another."""
        children = living_children(window.process.pid)
        spawned = [pid for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]
        return [pid for pid in spawned if b"numpy" in Path(f"/proc/{pid}/maps").read_bytes()]

    os.kill(wait_for(workers)[0], signal.SIGKILL)
    assert window.ends() == 1
    assert "a worker process was killed" in window.text
    assert b"Traceback" not in window.output
