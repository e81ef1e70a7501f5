"""A deck's CSV file, however a spreadsheet or a person saved it."""

import json

import pytest
from msgspec.structs import astuple

from tests.harness.processes import cli
from wc_core.components import CARDS, Card
from wc_tui.cli import main
from wc_tui.cli.deck_file import read_deck
from wc_tui.errors import CommandError

HEADER = "name,head,helmet,saddle,horseshoe\n"
USUAL = HEADER + "".join(",".join(map(str, astuple(card))) + "\n" for card in CARDS)
REGRET = "Regret,1,20,4,3"
WITH_NOTES = USUAL.replace("\n", ",\n").replace("horseshoe,", "horseshoe,notes")


def read_cards(tmp_path, content, encoding="utf-8"):
    """Save this text or these bytes as a CSV file, and return the cards that are read from it."""
    (tmp_path / "deck.csv").write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return read_deck(tmp_path / "deck.csv").cards


def with_horses(*names):
    """Return the usual deck's CSV, with an extra horse for each of these names."""
    return USUAL + "".join(f"{name},5,5,5,5\n" for name in names)


def for_each_case(cases):
    """Run a test on each value of a dict, with its key as the test's id."""
    return pytest.mark.parametrize("case", cases.values(), ids=cases)


@for_each_case(
    {
        "crlf": USUAL.replace("\n", "\r\n"),
        "cr": USUAL.replace("\n", "\r"),
        "sep-line": "sep=;\n" + USUAL.replace(",", ";"),
        "tabs": USUAL.replace(",", "\t"),
        "title-and-empty-rows": "Our horses,,,,\n\n" + USUAL.replace("\n", ",,\n,,,,\n"),
        "loose-headings": USUAL.replace(HEADER, "Name , HEAD,Helmet (spaces),Saddle,Horse shoe\n"),
        "horse-heading": USUAL.replace("name", "Horse"),
        "horse-name-heading": USUAL.replace("name", "Horse name"),
        "horse-and-name": "".join(f"{n or 'Horse'},{line}\n" for n, line in enumerate(USUAL.splitlines())),
        "number-forms": USUAL.replace(",1,", ",1.0,").replace(",9", ", ９").replace(",20", ",2.00E+01"),
        "decimal-comma": USUAL.replace(",", ";").replace(";1;", ";1,00;"),
        "reversed": "".join(",".join(["x", *reversed(line.split(","))]) + "\n" for line in USUAL.splitlines()),
        "quoted": "".join(", ".join(f'"{cell}"' for cell in line.split(",")) + "\n" for line in USUAL.splitlines()),
        "header-repeated": USUAL.replace(REGRET, HEADER + REGRET),
        "trailing-comma": USUAL.replace(REGRET, REGRET + ","),
        "note-with-no-heading": USUAL.replace(REGRET, REGRET + ",fast, or slow"),
        "note-on-two-lines": WITH_NOTES.replace(REGRET + ",", REGRET + ',"fast,\nor slow"'),
        "number-under-a-heading": WITH_NOTES.replace(REGRET + ",", REGRET + ",7"),
        "sums-with-no-heading": USUAL.replace("\n", ",30\n").replace("horseshoe,30", "horseshoe,"),
    }
)
def test_every_layout_reads_the_same(tmp_path, case):
    assert read_cards(tmp_path, case) == CARDS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_keeps_every_name(tmp_path, encoding):
    cards = read_cards(tmp_path, with_horses("赤兔", "Señor"), encoding)
    assert [card.name for card in cards[-2:]] == ["赤兔", "Señor"]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Señor Café"], "cp1252"),
        (["Señor"], "mac-roman"),
        (["Искра"], "cp1251"),
        (["赤兔"], "gbk"),
        (["赤兔", "的盧", "絕影", "飛黃騰達", "烏騅"], "cp950"),
    ],
)
def test_names_with_several_readings_are_refused(tmp_path, names, encoding):
    with pytest.raises(CommandError, match=r"encoding is not Unicode, and the name of horse 29 .* workbook.*CSV UTF-8"):
        read_cards(tmp_path, with_horses(*names), encoding)


@pytest.mark.parametrize(("title", "encoding"), [("Écurie", "cp1252"), ("我们的马", "gbk")])
def test_an_old_encoding_is_fine_if_the_horses_read_the_same_in_each(tmp_path, title, encoding):
    assert read_cards(tmp_path, f"{title}\n{USUAL}", encoding) == CARDS


def test_names_that_the_encoding_lost_are_refused(tmp_path):
    with pytest.raises(CommandError, match="an encoding that lacks its characters"):
        read_cards(tmp_path, with_horses("赤兔").encode("cp1252", "replace"))


def redirected_by_powershell(content, code_page):
    """Return the bytes that PowerShell's `>` saves: UTF-8 output, misread in a code page and written as UTF-16."""
    return content.encode("utf-8-sig").decode(code_page, "replace").encode("utf-16")


@pytest.mark.parametrize("code_page", ["cp437", "cp850", "cp852", "cp866", "cp1252", "cp936", "cp950", "cp949"])
def test_a_deck_garbled_by_powershell_is_refused(tmp_path, code_page):
    with pytest.raises(CommandError, match=r"PowerShell.*--output"):
        read_cards(tmp_path, redirected_by_powershell(with_horses("Señor"), code_page))


def test_a_deck_that_powershell_left_readable_is_read(tmp_path):
    assert read_cards(tmp_path, redirected_by_powershell(USUAL, "cp437")) == CARDS


@for_each_case(
    {
        "average": USUAL + "Average,4.00,6.04,5.96,6.00\n",
        "rounded-average": USUAL + "Average,4,6,6,6\n",
        "stale-average": USUAL + "AVERAGE:,3,8,8,8\n",
        "average-with-other-words": USUAL + "Average speed,4,5.9,5.9,6.1\n",
        "above-the-horses": USUAL.replace(HEADER, HEADER + "Average,4,6,6,6\n"),
        "several": USUAL + "\nTotal,112,165,165,174\nMin,1,1,1,1\nMax,7,20,16,15\nCount,28,28,28,28\n",
        "subtotal": USUAL.replace(REGRET, "Subtotal,2,16,21,77\n" + REGRET),
        "no-values": USUAL + "Total,,,,\n",
        "chinese": USUAL + "平均,4,6,6,6\n",
    }
)
def test_summary_rows_are_skipped(tmp_path, case):
    assert read_cards(tmp_path, case) == CARDS


@pytest.mark.parametrize(
    "name", ["Max", "Min", "Count", "Total Eclipse", "Mean Machine", "Sum 41", "Mean (IRE)", "Who Me?"]
)
def test_a_last_horse_named_like_a_summary_stays(tmp_path, name):
    assert read_cards(tmp_path, USUAL + f"{name},2,9,8,7\n")[-1] == Card(name, 2, 9, 8, 7)


def test_a_horse_called_average_stays_among_the_others(tmp_path):
    assert read_cards(tmp_path, USUAL.replace("Regret", "Average"))[2].name == "Average"


def test_a_horse_called_max_stays_when_a_summary_of_that_name_goes(tmp_path):
    assert read_cards(tmp_path, USUAL + "Max,9,1,1,1\nMax,9,20,16,15\n") == (*CARDS, Card("Max", 9, 1, 1, 1))


def test_a_repeated_name_gets_the_first_free_number(tmp_path):
    cards = read_cards(tmp_path, with_horses("Zev", "Zev 2", "ZEV"))
    assert [card.name for card in cards[-3:]] == ["Zev 3", "Zev 2", "ZEV 4"]


def test_a_numbered_name_keeps_within_the_limit(tmp_path):
    assert read_cards(tmp_path, with_horses("x" * 100, "x" * 100))[-1].name == "x" * 98 + " 2"


def test_a_quoted_name_may_have_a_comma(tmp_path):
    assert read_cards(tmp_path, with_horses('"Zev, 2"'))[-1].name == "Zev, 2"


def test_a_name_holds_no_terminal_escape(tmp_path):
    assert read_cards(tmp_path, with_horses("Red\x1b\x07 Rum"))[-1].name == "Red Rum"


OPEN_QUOTE = r"row 4, column [AF]: a quotation mark"
EXTRA_CELL = "row 4 has an extra cell"
AMBIGUOUS = "could be a horse, or a summary"


@for_each_case(
    {
        "empty": ("", "it is empty"),
        "no-header": (USUAL.replace(HEADER, ""), "it has no header"),
        "no-saddle": (USUAL.replace("saddle", "seat"), "its header has no saddle"),
        "two-heads": (USUAL.replace("horseshoe", "horseshoe,Head"), "two columns called head"),
        "one-column": ("".join(f'"{line}"\n' for line in USUAL.splitlines()), "headings in one cell"),
        "nul": (USUAL.replace("Zev", "Z\0ev"), "NUL bytes|not text"),
        "fraction": (USUAL.replace(REGRET, "Regret,1,2.5,4,3"), r"row 4, column C \(helmet\): '2.5' is not a whole"),
        "short-row": ("title\n\n" + USUAL.replace(REGRET, "Regret,1,20,4"), r"row 6, column E .*: it is empty"),
        "too-fast": (USUAL.replace("Regret,1", "Regret,31"), "row 4, column B"),
        "no-name": (USUAL.replace("Regret", ""), r"row 4, column A \(name\)"),
        "long-name": (with_horses("x" * 101), "at most 100 characters"),
        "too-few": ("".join(USUAL.splitlines(True)[:21]), "it has 20 horses"),
        "too-many": (HEADER + "h,1,1,1,1\n" * 501, "more than 500"),
        "too-large": (b"x" * (2**20 + 1), "larger than 1 MiB"),
        "quote-closed-later": (USUAL.replace("Regret", '"Regret').replace("Zev", 'Zev"'), OPEN_QUOTE),
        "quote-never-closed": (USUAL.replace("Regret", '"Regret'), OPEN_QUOTE),
        "quote-in-a-note": (WITH_NOTES.replace(REGRET + ",", REGRET + ',"fast'), OPEN_QUOTE),
        "quote-with-semicolons": (USUAL.replace("Regret", '"Regret').replace(",", ";"), OPEN_QUOTE),
        "quote-in-the-title": ('"Our horses\n' + USUAL, "row 1, column A: a quotation mark"),
        "comma-before-a-number": (USUAL.replace("Regret", "Regret, 2"), EXTRA_CELL),
        "comma-before-a-word": (USUAL.replace("Regret", "Regret, Jr"), EXTRA_CELL),
        "comma-in-a-number": (USUAL.replace(REGRET, "Regret,1,2,5,4,3"), EXTRA_CELL),
        "comma-with-notes": (WITH_NOTES.replace("Regret", "Regret, 2"), EXTRA_CELL),
        "comma-saved-again": (USUAL.replace("\n", ",\n").replace(REGRET + ",", "Regret,2,1,20,4,3"), EXTRA_CELL),
        "comma-in-a-last-name": ("head,helmet,saddle,horseshoe,name\n\n\n1,2,3,4,Zev, Jr\n", EXTRA_CELL),
        "max-with-a-typo": (USUAL + "Max,2,x,8,7\n", "row 30, column C"),
        "average-among-horses": (USUAL.replace(REGRET, "Average,4,6,6,6\n" + REGRET), f"row 4: .*{AMBIGUOUS}"),
        "name-with-average-values": (USUAL + "Mean Machine,4,6,6,6\n", AMBIGUOUS),
        "total-that-could-be-a-card": (USUAL + "Somme,3,9,2,11\n", AMBIGUOUS),
        "lost-letter": (USUAL + "?ucja,5,5,5,5\n", "encoding that lacks"),
        "lost-word": (USUAL + "Red ??,5,5,5,5\n", "encoding that lacks"),
        "formula-errors": (USUAL + "#REF!,#REF!,#REF!,#REF!,#REF!\n", "row 30.*error #REF!"),
        "stale-max": (USUAL + "Average,4,6,6,6\nMax,7,18,16,15\n", f"row 31: .*{AMBIGUOUS}"),
    }
)
def test_a_fault_is_named(tmp_path, case):
    content, words = case
    with pytest.raises(CommandError, match=words):
        read_cards(tmp_path, content)


@pytest.fixture
def uneven_deck(tmp_path):
    """Provide the path of a deck that has one very fast horse and one very slow one."""
    path = tmp_path / "ours.csv"
    path.write_text(HEADER + "Rocket,9,9,9,9\nSnail,1,1,1,1\n" + "".join(f"h{n},5,5,5,5\n" for n in range(19)))
    return str(path)


def test_the_printed_deck_is_the_usual_one(tmp_path, capsysbinary):
    main(["deck"])
    assert read_cards(tmp_path, capsysbinary.readouterr().out) == CARDS


def test_the_check_passes_the_usual_deck(tmp_path, capsys):
    (tmp_path / "ours.csv").write_text(USUAL)
    main(["deck", str(tmp_path / "ours.csv")])
    assert "All are within 10%" in capsys.readouterr().out


def test_the_check_names_horses_that_are_too_strong_or_weak(uneven_deck, capsys):
    main(["deck", uneven_deck])
    named = [line for line in capsys.readouterr().out.splitlines() if line.startswith("Too")]
    assert named == ["Too strong: Rocket, at 9.0.", "Too weak: Snail, at 1.0."]


SIMULATE = ["simulate", "--bots", "steady,novice", "--games", "1", "--deck"]


def test_the_diverse_field_is_refused_for_a_deck_that_cannot_give_it(uneven_deck, capsys):
    main([*SIMULATE, uneven_deck, "--variant", "diverse-field"])
    assert "three diverse fields" in capsys.readouterr().err


def test_simulate_races_the_deck(uneven_deck, tmp_path):
    cli(*SIMULATE, uneven_deck, "--records", tmp_path)
    assert "Rocket" in (tmp_path / "game-000001.json").read_text()


def test_simulate_runs_a_sprint_with_the_deck(uneven_deck):
    assert json.loads(cli(*SIMULATE, uneven_deck, "--sprint", "--json").stdout)["sprint"]


def test_play_races_the_deck(uneven_deck, tmp_path):
    played = cli("play", "--deck", uneven_deck, "--speed", "instant", "--data-dir", tmp_path, input="\n" * 400)
    assert "Rocket" in played.stdout
