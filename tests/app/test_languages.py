import ast
import gettext
import string
from types import SimpleNamespace

import pytest
from babel.messages.pofile import read_po

from tests.harness.player import Player
from tests.harness.processes import ROOT
from wc_net.protocol.errors import Code, Reason
from wc_tui.cli import windows
from wc_tui.client.settings import Settings
from wc_tui.text import wording
from wc_tui.text.i18n import DOMAIN, LOCALES, language_of, translator

CHINESE = ["zh_CN", "zh_TW"]


def messages_in_source():
    for path in (*(ROOT / "wc_tui").rglob("*.py"), ROOT / "wc_net/protocol/options.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            name = isinstance(node, ast.Call) and getattr(node.func, "id", getattr(node.func, "attr", ""))
            if name in ("_", "N_", "translator") and node.args and isinstance(node.args[0], ast.Constant):
                yield node.args[0].value


def fields(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


@pytest.mark.parametrize("language", CHINESE)
def test_every_message_is_translated_and_compiled(language):
    with (LOCALES / language / "LC_MESSAGES" / f"{DOMAIN}.po").open("rb") as file:
        written = {message.id: message.string for message in read_po(file) if message.id}
    compiled = gettext.translation(DOMAIN, LOCALES, [language])
    assert set(written) == set(messages_in_source()), "run scripts/translations"
    for message, translation in written.items():
        assert translation, message
        assert fields(translation) == fields(message), message
        assert compiled.gettext(message) == translation, "run scripts/translations"


def test_every_refusal_has_words():
    assert set(Code) <= set(wording.REFUSALS)
    assert set(Reason) - set(wording.REASONS) == {Reason.LINE_DROPPED}


def test_the_rulebooks_terms():
    terms = {"Pace chip": "位置派彩", "Payout table": "派彩表", "Money": "彩金", "head": "马头", "chip": "注码"}
    terms |= {"Laying down the bets": "投注", "Running the race": "竞赛", "Hidden bets": "暗中投注"}
    terms |= {"Diverse field": "实力差异", "Crowded track": "挤拥赛道", "Betting slips": "投注票据"}
    assert {term: translator("zh_CN")(term) for term in terms} == terms
    assert translator("zh_TW")("chip") == "注碼"


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({}, "en"),
        ({"LANG": "zh_CN.UTF-8"}, "zh_CN"),
        ({"LANG": "zh_HK.UTF-8"}, "zh_TW"),
        ({"LANG": "zh-Hans-HK"}, "zh_CN"),
        ({"LANG": "zh_CN", "LC_ALL": "zh_TW"}, "zh_TW"),
        ({"LANG": "zh_CN", "LC_ALL": "C"}, "en"),
        ({"LANG": "../../x"}, "en"),
    ],
)
def test_the_language_comes_from_the_guests_locale(environment, language):
    assert language_of(environment) == language


async def test_it_changes_on_the_first_screen_and_later_and_differs_at_one_table(venue):
    ann = await Player.arrive(venue, "ann")
    await ann.press("3")
    assert "歡迎" in ann.text
    await ann.press("enter", "n", *"friday", "enter")
    bo = await Player.arrive(venue, "bo", "friday")
    await bo.press("a")
    await ann.sees("bo 歡呼")
    assert "bo cheers" in bo.text
    await ann.press("s", "1", "1", "1", "escape")
    assert "bo 欢呼" in ann.text
    await ann.press("t", "x", "enter")
    assert "大厅" not in (again := await Player.arrive(venue, "ann")).text
    assert "等候室" in again.text


def test_on_windows_the_systems_language_is_read(monkeypatch):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0404)
    monkeypatch.setattr(windows, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(windows.ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    assert Settings(windows.environment())["language"] == "zh_TW"
