"""`kill -9` at many points of a game, and a disk that really refuses writes."""

import asyncio
import json
import resource
import signal
from random import Random

import pytest

from tests.harness.host import ProtocolClient, play, until
from tests.harness.marks import slow_cases
from tests.harness.processes import cli
from tests.harness.ssh import key_of
from wc_core.components import Variant
from wc_core.record import read_record
from wc_core.view import view_of
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.ssh.connect import ConnectOptions, connect_to_host


async def join_table(host, name):
    """Connect to a host process with this name's key, join the table "friday", and return the client."""
    speaker = ProtocolClient(await connect_to_host(ConnectOptions("127.0.0.1", host.port, keys=[key_of(name)])))
    await speaker.do(c.Hello((1,), name), c.Join("friday"))
    return speaker


async def start_game(host, *setup):
    """Start a game with hidden bets between ann and bo, after ann has sent `setup`. Returns their clients."""
    ann = await join_table(host, "ann")
    bo = await join_table(host, "bo")
    await ann.do(c.Configure(variants=(Variant.HIDDEN_BETS,)), *setup, c.Ready())
    await bo.do(c.Ready())
    await until(lambda: ann.view)
    return [ann, bo]


def kill_points():
    """List where to kill the host: a race, a phase, and whether a command is then in flight, as every other is."""
    phases = ["betting", "betting", "rolling", "moving", "moving", "payout"]
    points = [(race, phase, (race + index) % 2 == 1) for race in (1, 2, 3) for index, phase in enumerate(phases)]
    # The last race has no payout phase, since the game is then finished.
    return points[:-1]


@pytest.mark.parametrize("one_in", [7, *slow_cases(1)])
async def test_a_game_survives_being_killed_again_and_again(start_host, tmp_path, one_in):
    host = start_host()
    rng = Random(3)
    seen = []
    people = await start_game(host, c.AddBot())
    for race, phase, in_flight in kill_points()[::one_in]:

        def is_at_kill_point(race=race, phase=phase, people=people):
            view = people[0].view
            if view.race > race:
                return True
            return view.race == race and view.phase == phase and any(person.update.actions for person in people)

        await play(people, is_at_kill_point)
        if in_flight:
            for person in people:
                for action in person.update.actions[:1]:
                    person.connection.send(action)
            await asyncio.sleep(rng.random() * 0.003)
        host.stop(signal.SIGKILL)
        await until(lambda people=people: all(person.disconnected for person in people))
        host.start()
        before = people
        people = [await join_table(host, name) for name in ("ann", "bo")]
        for was, now in zip(before, people, strict=True):
            seen += was.all(m.Update)
            first = now.all(m.Update)[0]
            assert first.mine == was.update.mine
            assert first.seq >= was.update.seq
            if not in_flight:
                assert first.view == was.view
    await play(people)

    (game,) = json.loads(cli("games", "--json", "--data-dir", tmp_path / "data").stdout)
    record = read_record(cli("export", game["id"], "--data-dir", tmp_path / "data").stdout.encode())
    games = [game for _, game, _ in record.steps()]
    assert record.game.winners
    for update in seen:
        if update.view is not None:
            assert update.view == view_of(games[update.seq - 1], update.mine[0])


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux, to limit another process's files")
async def test_a_table_pauses_while_the_system_refuses_writes(start_host, tmp_path):
    host = start_host()
    people = await start_game(host)
    unlimited = resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE)
    full = (tmp_path / "data/host.sqlite3-wal").stat().st_size
    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (full, unlimited[1]))
    mover = next(person for person in people if person.update.actions)
    assert await mover.ask(mover.update.actions[0]) == "not-saved"
    assert mover.table.trouble == "not-saved"
    assert mover.view.bets == ()
    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, unlimited)
    await play(people, lambda: mover.view.phase == "payout")
    assert "cannot be saved" in host.log
    assert "saving works again" in host.log
