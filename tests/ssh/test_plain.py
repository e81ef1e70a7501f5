"""Plain mode, through real clients."""

import pytest

from tests.harness.host import until
from tests.harness.processes import cli, press_enter


@pytest.mark.parametrize(("locale", "goal"), [("C", "Final standings"), ("zh_CN.UTF-8", "最终排名")])
async def test_a_script_of_empty_lines_plays_a_whole_game(serve, locale, goal):
    harness = await serve()
    status, output = await harness.ssh("ann", stdin=b"\n" * 400, env={"LANG": locale})
    assert status == 0
    assert goal in output.decode()
    assert b"\x1b" not in output
    assert b"\r" not in output


def test_a_dumb_terminal_shares_a_table_with_the_full_app(start_host, terminal):
    host = start_host()
    ann = terminal(host.ssh("ann", "join", "t", options=["-t"]), env={"TERM": "dumb"}).sees("Waiting room")
    bo = terminal(host.ssh("bo", "join", "t", options=["-t"])).sees("Waiting room")
    ann.send("say hx\x7fi\r")
    bo.sees("<ann> hi")
    ann.send("sprint on\r")
    press_enter([ann, bo])
    assert b"\x1b" not in ann.output


async def test_each_typed_command_gets_its_answer(serve):
    harness = await serve()
    window = await harness.window("ann", "plain join friday", size=(120, 60))
    await window.sees("Waiting room")
    for typed, answer in [
        ("help", "positions (p), bets (b), money (m)"),
        ("variant 2", "Rules: Bluff"),
        ("bot novice", "2: Dusty, novice bot"),
        ("dance", "not a command"),
        ("", "Your bet. You hold 2, 1, 1, 0."),
        ("9", "Pick a horse from 1 to 7"),
        ("7 0", "Bet 0 on"),
        ("n", "Your bet"),
        ("7 1", "Win $500, Place $350, Show $250"),
        ("", "You hold 2, 1, 0."),
        ("bets", "Dusty face down"),
        ("p", "is at gate 7, 43 from home"),
        ("money", "Money: ann $0, Dusty $0."),
        ("rules", "Show: $250, $200, $150, $100, $100."),
        ("language zh_tw", "繁體中文"),
    ]:
        start = len(window.output)
        window.send(typed + "\r")
        await until(lambda start=start, answer=answer: answer.encode() in window.output[start:], lambda: window.text)
    assert [(bet.horse, bet.chip) for bet in harness.table().game.race.bets if bet.seat == 0] == [(7, 1)]
    window.send("\x03")
    await until(lambda: window.closed)


def test_play_uses_plain_mode_when_it_has_no_terminal(tmp_path):
    done = cli("play", "--speed", "instant", "--data-dir", tmp_path, input="\n" * 400)
    assert done.returncode == 0
    assert "Final standings" in done.stdout
    assert done.stderr == ""


async def test_a_watchers_script_is_not_held_up_by_empty_lines(serve):
    harness = await serve()
    await harness.game("ann", "bo")
    status, output = await harness.ssh("cy", "watch friday", stdin=b"\n\nmoney\nquit\n")
    assert status == 0
    assert b"Money: ann $0" in output


@pytest.mark.parametrize(
    ("locale", "words"), [("C", "You won $950: your 2 on Citation (4)"), ("zh_CN.UTF-8", "嘉奖 (4)")]
)
async def test_the_tutorial_coaches_every_step_and_returns_to_the_lobby(serve, locale, words):
    script = b"\ntutorial\n" + b"\n" * 24 + b"quit\n"
    harness = await serve()
    status, output = await harness.ssh("ann", stdin=script, env={"LANG": locale})
    said = output.decode()
    coached = [line for line in said.splitlines() if line.startswith(("Coach", "教练"))]
    assert status == 0
    assert len(coached) == 21
    assert words in said
    assert "Race 1" not in said.partition(coached[0])[0]
    assert said.splitlines()[-2].startswith(("Lobby", "大厅"))
