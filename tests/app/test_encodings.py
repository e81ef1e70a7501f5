"""Terminals that use an encoding other than UTF-8, or can draw only some characters."""

import pytest
from babel.messages.pofile import read_po

from tests.harness.player import AppPlayer
from tests.harness.tour import terminal_of
from wc_net.protocol import commands as c
from wc_tui.client.settings import Settings
from wc_tui.text.charset import Charset
from wc_tui.text.i18n import po_path


@pytest.mark.parametrize(
    ("environment", "language", "encoding"),
    [
        ({"LANG": "zh_CN.utf8"}, "zh_CN", "utf-8"),
        ({"LANG": "C"}, "en", "utf-8"),
        ({"LANG": "zh_CN.GBK"}, "zh_CN", "gbk"),
        ({"LANG": "zh_CN.UTF-8", "LC_CTYPE": "zh_CN.GB18030"}, "zh_CN", "gb18030"),
        ({"LANG": "zh_TW.Big5"}, "zh_TW", "big5"),
        ({"LANG": "zh_CN.Big5"}, "en", "big5"),
        ({"LANG": "zh_TW.EUC-TW"}, "en", "ascii"),
        ({"LANG": "de_DE.ISO-8859-15@euro"}, "en", "iso8859-15"),
        ({"LANG": "zh_CN.utf-16"}, "en", "ascii"),
        ({"LANG": "zh_CN.UTF-8", "TERM": "linux"}, "en", "utf-8"),
    ],
)
def test_the_locale_names_the_encoding(environment, language, encoding):
    settings = Settings(environment)
    assert settings["language"] == language
    assert settings.charset.encoding == encoding


@pytest.mark.parametrize("encoding", ["gbk", "gb2312", "gb18030", "big5", "big5hkscs"])
def test_a_language_that_an_encoding_is_said_to_show_loses_no_character(encoding):
    charset = Charset(encoding, encoding)
    languages = [language for language in ("zh_CN", "zh_TW") if charset.can_show(language)]
    assert languages
    for language in languages:
        with po_path(language).open("rb") as file:
            characters = {character for message in read_po(file) if message.id for character in message.string}
        assert {each for each in characters - {"?"} if charset.encode(each) == b"?"} == set()


@pytest.mark.parametrize(
    ("locale", "encoding", "welcome", "words"),
    [
        ("zh_CN.GBK", "gbk", "欢迎", "加油"),
        ("zh_TW.Big5", "big5", "歡迎", "許功蓋"),
        ("fr_FR.ISO-8859-1", "latin-1", "Welcome", "allez, Zoë"),
        ("ru_RU.KOI8-R", "koi8-r", "Welcome", "вперёд"),
    ],
)
async def test_another_encoding_is_used_for_both_input_and_output(serve, locale, encoding, welcome, words):
    harness = await serve()
    window = await harness.window("ann", env={"LANG": locale}, encoding=encoding)
    await window.sees(welcome)
    bo = await harness.guest("bo🐎", c.Join("friday"))
    window = await harness.window("cy", "join friday", env={"LANG": locale}, encoding=encoding)
    await window.sees("bo??")
    await window.send(f"t{words}\r".encode(encoding)).sees(f"<cy> {words}")
    assert bo.received[-1].text == words
    status, output = await harness.ssh(
        "di", "join friday", env={"LANG": locale}, stdin=f"say {words}!\n".encode(encoding)
    )
    assert status == 0
    assert f"<di> {words}!" in output.decode(encoding)


@pytest.mark.parametrize(("term", "drawable", "name"), [("vt100", "ascii", "??e????"), ("linux", "latin-1", "??é????")])
async def test_a_terminal_gets_only_what_it_can_draw(harness, term, drawable, name):
    await harness.guest("马é👍🏽", c.NewTable("赛马"))
    ann = await AppPlayer.arrive(harness, "ann", environment={"TERM": term, "LANG": "zh_CN.UTF-8"})
    await ann.press("2", "tab", "enter", "s", "1", "1", "1", "z", "?", "z", "1", "enter", "t", "马", "enter")
    output = ann.terminal.output.decode()
    assert output.encode(drawable)
    screen = terminal_of(ann)
    assert "Welcome" in output
    assert name in "".join(screen.display)


async def test_choosing_unicode_overrules_the_terminals_name(harness):
    ann = await AppPlayer.arrive(harness, "ann", environment={"TERM": "vt100", "LANG": "zh_CN.UTF-8"})
    await ann.press("enter", "s", "4", "z")
    assert "大厅".encode() in ann.terminal.output


@pytest.mark.parametrize(
    ("encoding", "character", "width", "sent"),
    [
        ("gbk", "马", 2, "马"),
        ("gbk", "é", 1, "e"),
        ("gbk", "я", 1, "?"),
        ("euckr", "똠", 2, "??"),
        ("koi8-r", "я", 1, "я"),
    ],
)
def test_a_character_is_sent_only_if_it_keeps_its_width(encoding, character, width, sent):
    assert Charset(encoding, encoding).cell(character, width) == sent
