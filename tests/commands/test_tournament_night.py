"""A whole tournament on a real host that is killed, and the commands that report on it afterwards."""

import asyncio
import codecs
import csv
import json
import shutil
import signal
import subprocess
from collections import Counter
from contextlib import suppress
from pathlib import Path

import asyncssh
import pytest

from tests.harness.host import ProtocolClient, until
from tests.harness.processes import COMMAND, ENVIRONMENT, cli, press_enter
from wc_core import replay
from wc_net import ConnectionFailed, connect
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.ssh.connect import ConnectOptions, connect_to_host

NAMES = ["=1+1", "欧阳修", 'a,"b"', *(f"p{n}" for n in range(10))]


def as_csv(*arguments):
    """Run a command with `--csv`, check that its output starts with a byte order mark, and return its rows."""
    output = subprocess.run(
        [*COMMAND, *arguments, "--csv"], capture_output=True, env=ENVIRONMENT | {"LANG": "C"}
    ).stdout
    assert output.startswith(codecs.BOM_UTF8)
    return list(csv.DictReader(output.decode("utf-8-sig").splitlines()))


@pytest.mark.slow
async def test_thirteen_finish_three_rounds_through_a_killed_host(start_host, tmp_path):
    host = start_host()
    boss_key = asyncssh.generate_private_key("ssh-ed25519")
    data = ("--data-dir", str(host.folder / "data"))
    moves = Counter()
    unready = set()

    async def organiser(*commands):
        """Connect as the organiser, send these commands, and return the client."""
        boss = ProtocolClient(await connect_to_host(ConnectOptions("127.0.0.1", host.port, keys=[boss_key])))
        await boss.do(c.Hello((1,), "boss"), *commands)
        return boss

    async def entrant(number, name):
        """Enter the tournament, and take one of the actions offered in each update, until the host goes away."""
        with suppress(ConnectionFailed):
            async with connect("127.0.0.1", host.port, name=name, key_file=tmp_path / str(number)) as client:
                await client.enter("club-cup")
                async for update in client.updates():
                    if update.actions and not (name in unready and update.view.winners):
                        was_taken = await client.act(update.actions[number % len(update.actions)])
                        if was_taken:
                            moves[name] += 1

    async def kill_and_restart(playing):
        """Kill the host and start it again. Return the organiser's new client and the entrants' new tasks."""
        host.stop(signal.SIGKILL)
        await asyncio.gather(*playing)
        host.start()
        return await organiser(c.Follow("club-cup")), [asyncio.create_task(entrant(*each)) for each in enumerate(NAMES)]

    async def play_until(condition):
        """Wait until `condition` holds. This times out only if the entrants stop making moves."""
        while not condition():
            before = moves.total()
            await until(lambda before=before: condition() or moves.total() > before)

    for number in range(len(NAMES)):
        asyncssh.generate_private_key("ssh-ed25519").write_private_key(tmp_path / str(number))
    boss = await organiser(c.NewTournament("Club Cup", 3))
    playing = [asyncio.create_task(entrant(*each)) for each in enumerate(NAMES)]
    await until(lambda: len(boss.last(m.Tournament).standings) == 13)
    await boss.do(c.StartTournament())
    await play_until(lambda: moves.total() > 300)
    unready.add("p0")
    boss, playing = await kill_and_restart(playing)
    await play_until(lambda: not boss.last(m.Tournament).running)
    unready.clear()
    boss, playing = await kill_and_restart(playing)
    await play_until(lambda: boss.last(m.Tournament).stage == "finished")
    host.stop()
    await asyncio.gather(*playing)

    games = json.loads(cli("games", "--json", *data).stdout)
    points = Counter()
    money = Counter()
    assert sorted(len(game["players"]) for game in games) == [4] * 6 + [5] * 3
    for game in games:
        result = replay(cli("export", game["id"], *data).stdout.encode())
        assert game["money"] == result["money"]
        assert game["winners"] == result["winners"]
        assert game["ended"] >= game["started"]
        for name, own in zip(game["players"], result["money"], strict=True):
            poorer = sum(other < own for other in result["money"])
            tied = result["money"].count(own) - 1
            beaten = poorer + tied / 2
            points[name] += 100 * beaten / (len(game["players"]) - 1)
            money[name] += own
    totals = {name: (round(points[name], 6), money[name]) for name in NAMES}
    recount = [
        {"name": name, "place": 1 + sum(other > own for other in totals.values()), "games": 3}
        | {"points": pytest.approx(own[0]), "money": own[1]}
        for name, own in totals.items()
    ]
    for which in (["Club Cup"], []):
        table = json.loads(cli("standings", *which, "--json", *data).stdout)
        assert sorted(table, key=lambda row: NAMES.index(row["name"])) == recount
        assert [row["place"] for row in table] == sorted(row["place"] for row in table)
    for rows in (as_csv("standings", "club-cup", *data), as_csv("games", *data)):
        assert {row["name"] for row in rows} == {"'=1+1", *NAMES[1:]}
    assert "final standings" in cli("standings", "club-cup", *data).stdout
    assert "The latest are: club-cup" in cli("standings", "cub-cup", *data).stderr


@pytest.mark.slow
def test_enter_alone_plays_a_tournament_over_ssh_and_join_and_in_plain_mode(start_host, terminal, tmp_path):
    host = start_host()
    boss = terminal(host.ssh("boss", "plain", options=["-t"]), size=(200, 99)).sees("Type your name")
    for typed, answer in [
        ("", "Lobby."),
        ("organise Cup", "tournament cup"),
        ("sprint on\rrounds 2\rbot", "Rounds: 2"),
    ]:
        boss.send(typed + "\r")
        boss.sees(answer)
    ann = terminal(host.ssh("ann", "tournament", "cup", options=["-t"])).sees("Entries are open")
    join = [
        *COMMAND,
        "join",
        f"127.0.0.1:{host.port}",
        "--tournament",
        "cup",
        "--name",
        "bo",
        "--data-dir",
        tmp_path / "bo",
    ]
    bo = terminal(join, env={"HOME": str(tmp_path)}).sees("Press Enter to accept")
    bo.send("\r")
    bo.sees("Entries are open")
    boss.send("enter\r")
    boss.sees("Entrants: 4")
    boss.send("start\r")
    press_enter([ann, bo, boss], "champion!", "share the title")


def test_standings_and_games_read_a_release_1_folder_and_leave_it_alone(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "formats/data-folder-1", tmp_path, dirs_exist_ok=True)
    before = (tmp_path / "host.sqlite3").read_bytes()
    table = json.loads(cli("standings", "--json", "--data-dir", tmp_path).stdout)
    (game,) = [game for game in json.loads(cli("games", "--json", "--data-dir", tmp_path).stdout) if game["finished"]]
    assert [(row["place"], row["points"]) for row in table] == [(1, 50), (1, 50)]
    money = dict(zip(game["players"], game["money"], strict=True))
    for row in table:
        assert row["money"] == money[row["name"]]
    assert (tmp_path / "host.sqlite3").read_bytes() == before
