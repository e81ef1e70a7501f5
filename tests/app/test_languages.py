"""Languages: their .po files, how one is chosen for a guest, and how one is added."""

import ast
import json
import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
from babel.messages.pofile import read_po

from tests.harness.player import AppPlayer
from tests.harness.processes import ROOT
from wc_net.protocol.errors import Code, Reason
from wc_tui.client.settings import Settings
from wc_tui.system import windows
from wc_tui.text import wording
from wc_tui.text.charset import Charset
from wc_tui.text.i18n import (
    ENGLISH,
    LANGUAGES,
    has_same_placeholders,
    language_of,
    language_of_browser,
    load_translations,
    po_path,
    translator,
)

CHINESE = ["zh_CN", "zh_TW"]
# Klingon stands for a new language, since the game is unlikely ever to have it.
KLINGON_PO = r"""
msgid ""
msgstr ""
"Language-Team: tlhIngan Hol <team@example.org>\n"
"Content-Type: text/plain; charset=utf-8\n"

msgid "Language"
msgstr "Hól"

msgid "Theme"
msgstr ""

#, fuzzy
msgid "Speed"
msgstr "Do"

msgid "{name}'s bot"
msgstr "{pong} qoq"
"""
DESCRIBE_KLINGON = """
import json, sys
from wc_tui.client.settings import SETTINGS, Settings
from wc_tui.text.charset import Charset
from wc_tui.text.i18n import language_of_browser, translator

english = Settings({"LANG": "en_GB.UTF-8"})
english.translator("Language")
english.values("language")
facts = {"english_loads_babel": "babel" in sys.modules}
_ = translator("tlh")
facts["name_in_menu"] = SETTINGS["language"][1]["tlh"]
facts["from_lang"] = Settings({"LANG": "tlh_US.UTF-8"})["language"]
facts["from_browser"] = language_of_browser("xx-YY, tlh;q=0.9, en;q=0.8")
facts["translated"] = _("Language")
facts["untranslated"] = [_("Theme"), _("Colours"), _("Speed"), _("{name}'s bot", name="ann")]
facts["encodings"] = [name for name in ("ascii", "iso8859-1", "koi8-r") if Charset(name, name).can_show("tlh")]
print(json.dumps(facts))
"""


def messages_in_source():
    """Yield every message that the source passes to a translator or marks with `N_`."""
    for path in (*(ROOT / "wc_tui").rglob("*.py"), *(ROOT / "wc_net/protocol").rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text())):
            if not isinstance(node, ast.Call) or not node.args or not isinstance(node.args[0], ast.Constant):
                continue
            function_name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            if function_name in ("_", "N_", "translator"):
                yield node.args[0].value


def read_entries(path):
    """Return everything that a .po file has, translated or not, by English message."""
    with path.open("rb") as file:
        return {entry.id: entry.string for entry in read_po(file) if entry.id}


def copy_project(folder):
    """Copy the packages and the scripts into a folder, so that a test can add a language there."""
    for name in ("wc_core", "wc_net", "wc_tui", "scripts"):
        shutil.copytree(ROOT / name, folder / name)


def po_path_in(folder, language):
    """Return the path of a language's .po file in a copy of the project."""
    return folder / po_path(language).relative_to(ROOT)


def run_python_in(folder, *arguments):
    """Run Python on a copy of the project, and return the finished process."""
    environment = os.environ | {"PYTHONPATH": str(folder)}
    return subprocess.run([sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True)


@pytest.fixture(scope="module")
def with_klingon(tmp_path_factory):
    """Add one .po file to a copy of the project, and return what a fresh process there says about it."""
    folder = tmp_path_factory.mktemp("project")
    copy_project(folder)
    path = po_path_in(folder, "tlh")
    path.write_text(KLINGON_PO, encoding="utf-8")
    process = run_python_in(folder, "-c", DESCRIBE_KLINGON)
    assert process.returncode == 0, process.stderr
    return json.loads(process.stdout)


def test_a_new_po_file_is_in_the_settings_under_its_own_name(with_klingon):
    assert with_klingon["name_in_menu"] == "tlhIngan Hol"


def test_a_new_po_file_is_chosen_by_lang(with_klingon):
    assert with_klingon["from_lang"] == "tlh"


def test_a_new_po_file_is_chosen_by_a_browser(with_klingon):
    assert with_klingon["from_browser"] == "tlh"


def test_a_new_po_file_translates(with_klingon):
    assert with_klingon["translated"] == "Hól"


def test_an_empty_missing_fuzzy_or_broken_translation_falls_back_to_english(with_klingon):
    assert with_klingon["untranslated"] == ["Theme", "Colours", "Speed", "ann's bot"]


def test_a_new_language_is_offered_only_in_encodings_that_have_its_letters(with_klingon):
    assert with_klingon["encodings"] == ["iso8859-1"]


def test_english_parses_no_po_file(with_klingon):
    assert not with_klingon["english_loads_babel"]


@pytest.mark.slow
def test_the_script_starts_a_new_language(tmp_path):
    copy_project(tmp_path)
    path = po_path_in(tmp_path, "kw")
    process = run_python_in(tmp_path, "scripts/translations.py", "kw")
    assert process.returncode == 0, process.stderr
    assert read_entries(path) == dict.fromkeys(messages_in_source(), "")
    assert '"Language-Team: Kernewek\\n"' in path.read_text(encoding="utf-8")


@pytest.mark.parametrize("language", CHINESE)
def test_every_message_is_translated_into_chinese(language):
    messages = set(messages_in_source())
    assert set(read_entries(po_path(language))) == messages, "run scripts/translations"
    assert set(load_translations(language)) == messages


@pytest.mark.parametrize("language", [language for language in LANGUAGES if language != ENGLISH])
def test_every_translation_has_the_placeholders_of_its_message(language):
    for message, translation in read_entries(po_path(language)).items():
        if translation:
            assert has_same_placeholders(message, translation), message


@pytest.mark.parametrize("translation", ["", "{nom}", "{name} {}", "{name} {", "{name.title}"])
def test_a_lost_changed_or_stray_placeholder_is_noticed(translation):
    assert not has_same_placeholders("{name} wins", translation)


def test_every_refusal_code_has_a_message():
    assert set(Code) <= set(wording.REFUSALS)


def test_every_reason_but_a_dropped_connection_has_a_message():
    assert set(Reason) - set(wording.REASONS) == {Reason.LINE_DROPPED}


def test_chinese_uses_the_rulebooks_terms():
    terms = {
        "Pace chip": "位置派彩",
        "Payout table": "派彩表",
        "Money": "彩金",
        "head": "马头",
        "chip": "注码",
        "Laying down the bets": "投注",
        "Running the race": "竞赛",
        "Hidden bets": "暗中投注",
        "Diverse field": "实力差异",
        "Crowded track": "挤拥赛道",
        "Betting slips": "投注票据",
    }
    assert {term: translator("zh_CN")(term) for term in terms} == terms
    assert translator("zh_TW")("chip") == "注碼"


@pytest.mark.parametrize(
    ("language", "expected"),
    [("zh_CN", ["gbk", "gb2312", "gb18030"]), ("zh_TW", ["gbk", "gb18030", "big5", "big5hkscs"])],
)
def test_chinese_is_offered_in_the_encodings_that_have_its_characters(language, expected):
    encodings = ["ascii", "iso8859-1", "gbk", "gb2312", "gb18030", "big5", "big5hkscs", "eucjp", "euckr", "sjis"]
    assert [name for name in encodings if Charset(name, name).can_show(language)] == expected


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({}, "en"),
        ({"LANG": "zh"}, "zh_CN"),
        ({"LANG": "zh_CN.UTF-8"}, "zh_CN"),
        ({"LANG": "zh_SG"}, "zh_CN"),
        ({"LANG": "zh_HK.UTF-8"}, "zh_TW"),
        ({"LANG": "zh_MO"}, "zh_TW"),
        ({"LANG": "zh-Hans-HK"}, "zh_CN"),
        ({"LANG": "zh-hant"}, "zh_TW"),
        ({"LANG": "zh_CN", "LC_ALL": "zh_TW"}, "zh_TW"),
        ({"LANG": "zh_CN", "LC_ALL": "C"}, "en"),
        ({"LANG": "../../x"}, "en"),
    ],
)
def test_the_language_comes_from_the_guests_locale(environment, language):
    assert language_of(environment) == language


@pytest.mark.parametrize(
    ("header", "language"),
    [("", "en"), ("*", "en"), ("xx, zh-TW;q=0.9, en;q=0.8", "zh_TW"), ("en-GB,zh", "en"), ("zh;q=0.9", "zh_CN")],
)
def test_a_browser_gets_the_first_of_its_languages_that_the_game_has(header, language):
    assert language_of_browser(header) == language


async def test_each_guest_at_a_table_chooses_changes_and_keeps_their_own_language(harness):
    ann = await AppPlayer.arrive(harness, "ann")
    await ann.press("3")
    assert "歡迎" in ann.text
    await ann.press("enter", "n", *"friday", "enter")
    bo = await AppPlayer.arrive(harness, "bo", "friday")
    await bo.press("a")
    await ann.sees("bo 歡呼")
    assert "bo cheers" in bo.text
    await ann.press("s", "1", "1", "1", "escape")
    assert "bo 欢呼" in ann.text
    await ann.press("t", "x", "enter")
    ann_again = await AppPlayer.arrive(harness, "ann")
    assert "大厅" not in ann_again.text
    assert "等候室" in ann_again.text


def test_on_windows_the_systems_language_is_read(monkeypatch):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0404)
    monkeypatch.setattr(windows, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(windows.ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    assert Settings(windows.environment())["language"] == "zh_TW"
