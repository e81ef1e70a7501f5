"""The `replay` command, which checks a game's record and tells what happened."""

import json
import subprocess
import sys

import pytest

import wc_core
from tests.harness.games import RECORDS
from tests.harness.processes import ENVIRONMENT
from wc_core.rules import Rule
from wc_tui.cli import main
from wc_tui.files.records import RECORD_ERROR_TEXTS

EXPECTED = json.loads((RECORDS / "expected.json").read_text())
ILLEGAL = json.loads((RECORDS / "illegal/expected.json").read_text())
CLASSIC = (RECORDS / "game-classic.json").read_text()


@pytest.fixture
def run(capsys, tmp_path):
    """Provide a function that replays some bytes or a JSON value, and returns the exit status, stdout and stderr."""

    def run(content, *flags):
        path = tmp_path / "record.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        status = main(["replay", str(path), *flags])
        out, err = capsys.readouterr()
        return status, out, err

    return run


@pytest.mark.parametrize("name", EXPECTED)
def test_a_legal_record_gives_its_expected_result(run, name):
    data = (RECORDS / f"{name}.json").read_bytes()
    status, out, _ = run(data, "--json")
    assert status == 0
    assert json.loads(out) == EXPECTED[name]
    assert wc_core.replay(data) == EXPECTED[name]
    status, out, _ = run(data)
    assert status == 0
    assert ("Final standings" in out) == EXPECTED[name]["finished"]


@pytest.mark.parametrize(("name", "place"), ILLEGAL.items())
def test_illegal_records_are_refused_with_their_place(run, name, place):
    status, out, err = run((RECORDS / f"illegal/{name}.json").read_bytes(), "--json")
    assert status == 2
    assert out == ""
    assert err.count("\n") == 1
    assert f": {place}: " in err


def test_every_broken_rule_has_an_explanation():
    assert set(Rule) <= set(RECORD_ERROR_TEXTS)


def test_the_account_gives_the_rulebooks_example(run):
    _, out, _ = run((RECORDS / "rulebook-example.json").read_bytes())
    assert "3 units on it: $200 + $100 pace = $300 a unit" in out
    assert "has 2: $600." in out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_record_reads_the_same_however_it_was_saved(run, encoding):
    status, out, _ = run(CLASSIC.replace("\n", "\r\n").encode(encoding), "--json")
    assert status == 0
    assert json.loads(out) == EXPECTED["game-classic"]


def classic_with(**keys):
    """Return the classic game's record as JSON values, with these keys replaced."""
    return json.loads(CLASSIC) | keys


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (b"{\n  nope", "line 2, column 3"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * (2 << 20), "larger than 1 MiB"),
        (b"9" * 5000, "too many digits"),
        (b'{"a": "\xff\xfe"}', "not UTF-8"),
        ([], "not a game record"),
        (classic_with(version=3), "newer version"),
        (classic_with(version=True), "whole number"),
        (classic_with(players=["Ann"]), "2 to 6"),
        (classic_with(players=["\x1b[2J", "\x1b[2J"]), r"same name (\x1b[2J)"),
        (classic_with(variants=["photo-finish"]), "photo-finish"),
        (classic_with(races=[{"starter": "Ann"}]), "race 1: a value is missing"),
        (classic_with(races=json.loads(CLASSIC)["races"] * 2), "race 4: a game has only three races"),
        (CLASSIC.replace('"chip": 1', '"chip": true', 1).encode(), "race 1, bet"),
        (CLASSIC.replace('"head": 1', '"head": 31', 1).encode(), "field, card"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_one_line_that_names_the_fault(run, content, words):
    status, out, err = run(content, "--json")
    assert status == 2
    assert out == ""
    assert err.count("\n") == 1
    assert words in err


def test_unknown_keys_are_ignored(run):
    _, out, _ = run(classic_with(comment={"a": 1}), "--json")
    assert json.loads(out) == EXPECTED["game-classic"]


def test_a_record_may_stop_before_the_deal(run):
    _, as_json, _ = run(classic_with(races=[]), "--json")
    assert json.loads(as_json)["races"] == []
    _, as_text, _ = run(classic_with(races=[]))
    assert "stops here" in as_text


def test_a_name_cannot_command_the_terminal(run):
    status, out, _ = run(CLASSIC.replace("Ann", r"\u001b[2J{0}\ud800").encode())
    assert status == 0
    assert "[2J{0}" in out
    assert "\x1b" not in out


def test_a_missing_file_is_reported(capsys):
    assert main(["replay", "nowhere.json"]) == 2
    assert "No such file" in capsys.readouterr().err


@pytest.mark.parametrize("words", [["--help"], ["replay", "--json", RECORDS / "game-classic.json"]])
def test_quick_commands_import_nothing_heavy(words):
    done = subprocess.run(
        [sys.executable, "-Ximporttime", "-m", "wc_tui", *words], capture_output=True, env=ENVIRONMENT
    )
    assert done.returncode == 0
    assert not [name for name in (b"textual", b"asyncssh", b"numpy") if name in done.stderr]


def test_a_record_typed_by_hand_reads_the_same(run):
    typed = json.loads(CLASSIC)
    for race in typed["races"]:
        race["starter"] = f"{race['starter'].upper()} "
        for move in race["moves"]:
            move |= {"roll": f" {move['roll'].title()}", "horse": float(move["horse"])}
    assert run(typed, "--json") == run(CLASSIC.encode(), "--json")
    typed["races"][0]["moves"][0]["horse"] = 1.5
    assert run(typed)[0] == 2
