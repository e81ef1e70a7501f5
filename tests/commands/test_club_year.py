"""Three evenings of a club on a real host, whose season is then counted again from the games' records."""

import json
import signal
from collections import defaultdict

import asyncssh
import pytest

from tests.harness.host import ProtocolClient, play, until
from tests.harness.processes import cli
from wc_core.record import read_record
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.ssh.connect import ConnectOptions, connect_to_host

NAMES = ("ann", "bo", "cy", "di")
CARDBOARD = {"ann": 150, "bo": 2400, "cy": 700, "di": 700}


def recount(games):
    """Return each player's points, money and games in a best-two season, from each game's money by name."""
    results = defaultdict(list)
    for money in games:
        for name, own in money.items():
            rivals = [amount for other, amount in money.items() if other != name]
            beaten = sum(1 if own > rival else 0.5 if own == rival else 0 for rival in rivals)
            results[name].append((100 * beaten / len(rivals), own))
    totals = {}
    for name, own_results in results.items():
        points, money = zip(*sorted(own_results)[-2:], strict=True)
        totals[name] = (round(sum(points), 2), sum(money), len(own_results))
    return totals


@pytest.mark.slow
async def test_three_evenings_with_a_hold_a_kill_and_a_cardboard_table_agree_with_a_recount(start_host):
    host = start_host()
    data = ("--data-dir", host.folder / "data")
    keys = defaultdict(lambda: asyncssh.generate_private_key("ssh-ed25519"))
    games = []

    async def arrive(name, *commands):
        client = ProtocolClient(await connect_to_host(ConnectOptions("127.0.0.1", host.port, keys=[keys[name]])))
        await client.do(c.Hello((1,), name), *commands)
        return client

    async def begin(title, rounds):
        """Start a tournament, and return its entrants."""
        await boss.do(c.NewTournament(title, rounds, sprint=True, clock=120))
        entrants = [await arrive(name, c.Enter(title)) for name in NAMES]
        await boss.do(c.StartTournament())
        return entrants

    async def play_a_game(entrants):
        """Play the game at which these entrants are being seated, and return its money by name, from its record."""
        await until(lambda: all(each.update and each.table.stage == "playing" for each in entrants))
        await play(entrants)
        await boss.do(c.AskRecord(entrants[0].table.game))
        record = read_record(boss.last(m.GameRecord).json)
        return dict(zip(record.players, record.game.money, strict=True))

    boss = await arrive("boss", c.Browse())
    assert cli("operator", "add", "boss", *data).returncode == 0
    await boss.do(c.NewSeason("Winter", "tournaments", best=2))

    entrants = await begin("first", 2)
    await boss.do(c.Hold())
    games.append(await play_a_game(entrants))
    host.stop(signal.SIGKILL)
    host.start()
    boss = await arrive("boss", c.Follow("first"))
    entrants = [await arrive(name, c.Enter("first"), c.Ready()) for name in NAMES]
    await boss.do(c.Follow("first"))
    assert boss.last(m.Tournament).round == 1
    await boss.do(c.Hold(on=False))
    games.append(await play_a_game(entrants))
    await until(lambda: boss.last(m.Tournament).stage == "finished")

    await begin("second", 1)
    await boss.do(c.Cardboard(1), c.Cardboard(1, money=CARDBOARD))
    games.append(CARDBOARD)
    await until(lambda: boss.last(m.Tournament).stage == "finished")

    entrants = await begin("third", 2)
    await play_a_game(entrants)
    await until(lambda: not boss.last(m.Tournament).running)
    await boss.do(c.Strike(1))
    for each in entrants:
        await each.do(c.Ready())
    games.append(await play_a_game(entrants))
    await until(lambda: boss.last(m.Tournament).stage == "finished")

    rows = json.loads(cli("standings", "--json", *data).stdout)
    assert {row["name"]: (round(row["points"], 2), row["money"], row["games"]) for row in rows} == recount(games)
    assert "Each player's best 2 are added up." in cli("standings", *data).stdout
    assert "* Round 1, table 1: on cardboard." in cli("standings", "second", *data).stdout
