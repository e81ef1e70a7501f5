"""The `simulate` command, which plays bots against each other."""

import json

import pytest

from tests.harness.processes import cli
from wc_core import replay
from wc_core.simulation import win_share_interval


def test_a_seed_repeats_and_the_report_agrees_with_the_records(tmp_path):
    flags = "--bots steady,random,novice --games 40 --seed 5 --variant hidden-bets --json"
    first, second = (json.loads(cli("simulate", *flags.split(), "--records", tmp_path).stdout) for _ in range(2))
    assert [seat["wins"] for seat in first["seats"]] == [seat["wins"] for seat in second["seats"]]
    paths = sorted(tmp_path.iterdir())
    assert len(paths) == 80
    assert json.loads(paths[0].read_text())["players"] == ["steady 1", "random 2", "novice 3"]
    results = [replay(path.read_bytes()) for path in paths[:40]]
    steady = first["seats"][0]
    wins = sum(1 / len(result["winners"]) for result in results if "steady 1" in result["winners"])
    assert steady["wins"] == pytest.approx(wins, abs=0.01)
    assert steady["mean_money"] == pytest.approx(sum(result["money"][0] for result in results) / 40, abs=0.1)
    assert steady["interval"][0] > 1 / 3


def test_the_text_report_names_the_bots():
    assert "steady" in cli("simulate", "--bots", "steady,steady", "--games", 1).stdout


def test_the_confidence_interval_of_fifty_wins_in_a_hundred():
    assert win_share_interval(50, 100) == pytest.approx((0.404, 0.596), abs=0.001)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--bots a,b", "random, novice, steady, expert, champion"),
        ("--bots steady,steady --variant x", "hidden-bets"),
        ("--bots steady", "2 to 6"),
    ],
)
def test_a_bad_argument_is_answered_with_the_valid_choices(flags, words):
    done = cli("simulate", "--games", 1, *flags.split())
    assert done.returncode == 2
    assert words in done.stderr
