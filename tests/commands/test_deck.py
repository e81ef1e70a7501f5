"""A deck's file, however a spreadsheet saved it."""

import json

import pytest
from msgspec.structs import astuple

from tests.harness.processes import cli
from wc_core.components import CARDS, Card
from wc_tui.cli import CommandError
from wc_tui.cli.deck_file import read_deck

HEADER = "name,head,helmet,saddle,horseshoe\n"
USUAL = HEADER + "".join(",".join(map(str, astuple(card))) + "\n" for card in CARDS)


def read(tmp_path, content, encoding="utf-8"):
    (tmp_path / "deck.csv").write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return read_deck(tmp_path / "deck.csv").cards


@pytest.mark.parametrize(
    "content",
    [
        USUAL.replace("\n", "\r\n"),
        USUAL.replace("\n", "\r"),
        "sep=;\n" + USUAL.replace(",", ";"),
        USUAL.replace(",", "\t"),
        "Our horses,,,,\n\n" + USUAL.replace("\n", ",,\n,,,,\n"),
        USUAL.replace(HEADER, "Name , HEAD,Helmet (spaces),Saddle,Horse shoe\n"),
        USUAL.replace(",1,", ",1.0,").replace(",9", ", ９").replace(",20", ",2.00E+01"),
        USUAL.replace(",", ";").replace(";1;", ";1,00;"),
        "".join(",".join(["x", *reversed(line.split(","))]) + "\n" for line in USUAL.splitlines()),
        "".join(", ".join(f'"{cell}"' for cell in line.split(",")) + "\n" for line in USUAL.splitlines()),
    ],
    ids=range(10),
)
def test_every_layout_reads_the_same(tmp_path, content):
    assert read(tmp_path, content) == CARDS


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        *((["赤兔", "Señor"], each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le")),
        (["Señor Café"], "cp1252"),
        (["Étoile", "Müller’s Glück"], "cp1252"),
        (["赤兔", "的卢", "绝影", "飞黄腾达", "乌骓"], "gbk"),
        (["赤兔", "的盧", "絕影", "飛黃騰達", "烏騅"], "cp950"),
    ],
)
def test_every_encoding_reads_the_same(tmp_path, capsys, names, encoding):
    cards = read(tmp_path, USUAL + "".join(f"{name},5,5,5,5\n" for name in names), encoding)
    assert cards == (*CARDS, *(Card(name, 5, 5, 5, 5) for name in names))
    assert ("is a guess" in capsys.readouterr().err) == (not encoding.startswith("utf"))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "it is empty"),
        (USUAL.replace(HEADER, ""), "it has no header"),
        (USUAL.replace("saddle", "seat"), "its header has no saddle"),
        (USUAL.replace("Regret,1,20", "Regret,1,2.5"), r"row 4, column C \(helmet\): '2.5' is not a whole number"),
        (
            "title\n\n" + USUAL.replace("Regret,1,20,4,3", "Regret,1,20,4"),
            r"row 6, column E \(horseshoe\): it is empty",
        ),
        (USUAL.replace("Regret,1", "Regret,31"), "row 4, column B"),
        (USUAL.replace("Regret", ""), r"row 4, column A \(name\)"),
        (USUAL + "ZEV,1,1,1,1\n", "row 30.* is in row 9 too"),
        ("".join(USUAL.splitlines(True)[:21]), "it has 20 horses"),
        (HEADER + "".join(f"h{n},1,1,1,1\n" for n in range(501)), "more than 500"),
        (b"PK\x03\x04", "Save it as CSV"),
        (b"x" * (2**20 + 1), "larger than 1 MiB"),
    ],
    ids=range(12),
)
def test_a_fault_is_named(tmp_path, content, words):
    with pytest.raises(CommandError, match=words):
        read(tmp_path, content)


def test_the_usual_deck_is_printed_checked_and_played(tmp_path):
    path = tmp_path / "ours.csv"
    path.write_text(cli("deck").stdout)
    assert (read_deck(path).cards, "Too" in cli("deck", path).stdout) == (CARDS, False)
    path.write_text(HEADER + "Rocket,9,9,9,9\nSnail,1,1,1,1\n" + "".join(f"h{n},5,5,5,5\n" for n in range(19)))
    report = cli("deck", path).stdout
    assert ("Too strong: Rocket" in report, "Too weak: Snail" in report, report.count("Too")) == (True, True, 2)
    simulate = ["simulate", "--bots", "steady,novice", "--games", "1", "--deck", path]
    assert "three diverse fields" in cli(*simulate, "--variant", "diverse-field").stderr
    cli(*simulate, "--records", tmp_path)
    assert "Rocket" in (tmp_path / "game-000001.json").read_text()
    assert (
        "Rocket" in cli("play", "--deck", path, "--speed", "instant", "--data-dir", tmp_path, input="\n" * 400).stdout
    )
    assert json.loads(cli(*simulate, "--sprint", "--json").stdout)["sprint"]
