"""`--output FILE`, which saves a command's result without a shell's redirection."""

import errno
import json
import os
import shutil
import stat

import pytest

from tests.harness.processes import ROOT
from wc_core.components import CARDS
from wc_tui.cli import main
from wc_tui.cli.deck_file import read_deck
from wc_tui.errors import BAD_INPUT


def run(*words):
    """Run `winners-circle` in this process, and return its exit status."""
    return main(list(map(str, words)))


@pytest.fixture
def data_flags(tmp_path):
    """Provide the flags that choose a data folder with a finished game in it."""
    return ["--data-dir", shutil.copytree(ROOT / "tests/formats/data-folder-3", tmp_path / "data")]


@pytest.fixture
def file(tmp_path):
    """Provide a path for the output, in a folder that has nothing else."""
    (tmp_path / "results").mkdir()
    return tmp_path / "results/ours.csv"


@pytest.mark.parametrize("flags", [[], ["--csv"], ["--json"]], ids=["text", "csv", "json"])
@pytest.mark.parametrize("command", ["games", "standings"])
def test_the_file_has_what_would_be_printed(tmp_path, data_flags, capsysbinary, command, flags):
    run(command, *data_flags, *flags)
    run(command, *data_flags, *flags, "--output", tmp_path / "saved")
    assert (tmp_path / "saved").read_bytes() == capsysbinary.readouterr().out


@pytest.mark.parametrize("kind", ["csv", "json"])
def test_the_extension_chooses_the_format(tmp_path, data_flags, capsysbinary, kind):
    run("games", *data_flags, f"--{kind}")
    run("games", *data_flags, "--output", tmp_path / f"saved.{kind}")
    assert (tmp_path / f"saved.{kind}").read_bytes() == capsysbinary.readouterr().out


def test_export_saves_the_record(tmp_path, data_flags, capsysbinary):
    run("games", *data_flags, "--json")
    game = next(game["id"] for game in json.loads(capsysbinary.readouterr().out) if game["finished"])
    run("export", game, *data_flags)
    run("export", game, *data_flags, "--output", tmp_path / "game.json")
    assert (tmp_path / "game.json").read_bytes() == capsysbinary.readouterr().out


def test_deck_saves_the_usual_horses(file):
    run("deck", "--output", file)
    assert read_deck(file).cards == CARDS


@pytest.fixture
def own_deck(tmp_path):
    """Provide a deck's file that needs converting: it is UTF-16, has semicolons, and a name looks like a formula."""
    path = tmp_path / "own.txt"
    path.write_text("Horse;head;helmet;saddle;horseshoe\n=1+1;5;5;5;5\n" + "赤兔;5;5;5;5\n" * 20, "utf-16")
    return path


def test_a_converted_deck_has_the_same_horses(own_deck, file):
    run("deck", own_deck, "--output", file)
    assert read_deck(file).cards == read_deck(own_deck).cards


def test_a_converted_deck_has_no_formula(own_deck, file):
    run("deck", own_deck, "--output", file)
    assert "\n'=1+1," in file.read_text("utf-8")


def test_deck_does_not_overwrite_other_horses(file):
    file.write_text("ours")
    assert run("deck", "--output", file) == BAD_INPUT
    assert file.read_text() == "ours"


def test_deck_can_be_run_twice(file):
    run("deck", "--output", file)
    assert run("deck", "--output", file) == 0


def test_results_replace_an_earlier_file_and_keep_its_permissions(data_flags, file):
    file.write_text("last week")
    file.chmod(0o600)
    run("games", *data_flags, "--output", file)
    assert file.read_text("utf-8-sig").startswith("id,table")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("name", "words"),
    [("ours.XLSX", "writes no workbooks"), ("absent/ours.csv", "its folder does not exist"), (".", "it is a folder")],
)
def test_a_bad_name_is_refused_with_the_cause(tmp_path, capsys, name, words):
    assert run("deck", "--output", tmp_path / name) != 0
    assert words in capsys.readouterr().err


def test_a_full_disk_loses_nothing(data_flags, file, monkeypatch, capsys):
    def fail(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    file.write_text("last week")
    monkeypatch.setattr(os, "fsync", fail)
    run("games", *data_flags, "--output", file)
    assert "the disk is full" in capsys.readouterr().err
    assert file.read_text() == "last week"
    assert list(file.parent.iterdir()) == [file]
