"""Terminals that differ: in their encoding, in what they can draw, and in how wide they draw it."""

import fcntl
import os
import pty
import shlex
import subprocess

import pyte
import pytest
from babel.messages.pofile import read_po

from tests.harness.marks import slow_cases
from tests.harness.player import Player, press_enter
from tests.harness.processes import COMMAND, ENVIRONMENT, need, ssh_command, wait_for
from tests.harness.venue import until
from wc_net.protocol import commands as c
from wc_tui.client.settings import Settings, suggested_by
from wc_tui.drawing.line import text, wrap
from wc_tui.drawing.strips import to_line, to_strip
from wc_tui.text.charset import Charset
from wc_tui.text.i18n import DOMAIN, LOCALES

DISPUTED = ["❤️Bo", "👍🏽👍🏽", "किताब ok", "👨‍👩‍👧‍👦 x", "🇨🇳🇬🇧", "ก้ำ ok", "1️⃣ 🫨", "x̶̶y", "سلام ok"]


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, ("true", "unicode")),
        ({"TERM": "xterm-256color"}, ("256", "unicode")),
        ({"TERM": "xterm"}, ("16", "unicode")),
        ({"TERM": "xterm-kitty", "NO_COLOR": "1"}, ("none", "unicode")),
        ({"TERM": "vt100"}, ("none", "ascii")),
        ({"TERM": "linux"}, ("16", "ascii")),
        ({"TERM": "screen", "COLORTERM": "truecolor"}, ("256", "unicode")),
        ({"TERM": "screen.xterm-256color", "COLORTERM": "truecolor"}, ("256", "unicode")),
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor", "STY": "7.pts-0"}, ("256", "unicode")),
        ({"TERM": "tmux-256color", "COLORTERM": "truecolor"}, ("true", "unicode")),
    ],
)
def test_what_a_terminal_gets(environment, expected):
    assert tuple(suggested_by(environment)[name] for name in ("colours", "glyphs")) == expected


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
    assert (settings["language"], settings.charset.encoding) == (language, encoding)


@pytest.mark.parametrize("encoding", ["gbk", "gb2312", "gb18030", "big5", "big5hkscs"])
def test_a_language_that_an_encoding_is_said_to_show_loses_no_character(encoding):
    charset = Charset(encoding, encoding)
    languages = [language for language in ("zh_CN", "zh_TW") if charset.can_show(language)]
    assert languages
    for language in languages:
        with (LOCALES / language / "LC_MESSAGES" / f"{DOMAIN}.po").open("rb") as file:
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
async def test_another_encoding_goes_both_ways(serve, locale, encoding, welcome, words):
    venue = await serve()
    window = await venue.window("ann", env={"LANG": locale}, encoding=encoding)
    await window.sees(welcome)
    bo = await venue.guest("bo🐎", c.Join("friday"))
    window = await venue.window("cy", "join friday", env={"LANG": locale}, encoding=encoding)
    await window.sees("bo??")
    await window.send(f"t{words}\r".encode(encoding)).sees(f"<cy> {words}")
    assert bo.heard[-1].text == words
    status, output = await venue.ssh(
        "di", "join friday", env={"LANG": locale}, stdin=f"say {words}!\n".encode(encoding)
    )
    assert (status, f"<di> {words}!" in output.decode(encoding)) == (0, True)


@pytest.mark.parametrize(("term", "drawable", "name"), [("vt100", "ascii", "??e????"), ("linux", "latin-1", "??é????")])
async def test_a_terminal_gets_only_what_it_can_draw(venue, term, drawable, name):
    await venue.guest("马é👍🏽", c.NewTable("赛马"))
    ann = await Player.arrive(venue, "ann", environment={"TERM": term, "LANG": "zh_CN.UTF-8"})
    await ann.press("2", "tab", "enter", "s", "1", "1", "1", "z", "?", "z", "1", "enter", "t", "马", "enter")
    output = ann.terminal.output.decode()
    assert output.encode(drawable)
    pyte.Stream(screen := pyte.Screen(80, 24)).feed(output)
    assert ("Welcome" in output, name in "".join(screen.display)) == (True, True)


async def test_choosing_unicode_overrules_the_terminals_name(venue):
    ann = await Player.arrive(venue, "ann", environment={"TERM": "vt100", "LANG": "zh_CN.UTF-8"})
    await ann.press("enter", "s", "4", "z")
    assert "大厅".encode() in ann.terminal.output


@pytest.mark.parametrize("words", DISPUTED, ids=ascii)
def test_disputed_text_keeps_its_cells_through_textual_and_through_wrapping(words):
    line = text(f"a {words} b", "accent on panel")
    strip = to_strip(line, "dark")
    plain = type(strip).__mro__[1](list(strip))
    assert (plain.cell_length, to_line(plain, "dark").cells) == (len(line), line.cells)
    for cut in range(len(line)):
        assert len(line.cut(cut)) == len(line) - len(line.cut(0, cut)) == len(line) - cut
    assert all(len(part) <= 9 for part in wrap(line + line, 9))


async def test_small_writes_add_up_to_the_same_screen(venue):
    ann = await Player.arrive(venue, "ann", "friday", environment={"TERM": "xterm-kitty", "LANG": "zh_CN"})
    await ann.press(*"bbbbb")
    screen, steps = pyte.Screen(80, 24), []
    stream = pyte.ByteStream(screen)

    def check(player):
        stream.feed(bytes(player.terminal.output))
        player.terminal.output.clear()
        shown = "\n".join("".join(screen.buffer[y][x].data for x in range(80)).rstrip() for y in range(24))
        steps.append(shown == player.text)
        return player.screen == "Payout"

    await press_enter([ann], check)
    assert len(steps) > 15
    assert all(steps)


async def test_in_tmux_disputed_text_harms_nothing_else(serve, tmp_path):
    venue = await serve()

    def tmux(*words):
        command = [need("tmux"), "-u", "-f", "/dev/null", "-S", tmp_path / "tmux", *words]
        return subprocess.run(command, env=ENVIRONMENT, check=True, capture_output=True, text=True).stdout

    async def screen_with(words):
        await until(lambda: words in tmux("capture-pane", "-p"), lambda: tmux("capture-pane", "-p"))
        return tmux("capture-pane", "-p")

    tmux(
        "new-session",
        "-d",
        "-x",
        "80",
        "-y",
        "24",
        shlex.join(ssh_command(venue.port, "ann", "join t", options=["-t"])),
    )
    try:
        await screen_with("Waiting room")
        bo = await venue.guest("❤️Bo", c.Join("t"))
        await venue.guest("👍🏽👍🏽 किताब", c.Join("t"))
        for number, words in enumerate(DISPUTED):
            await bo.do(c.Say(f"{words} #{number}"))
            await screen_with(f"#{number}")
            if "👍🏽" in words or "किताब" in words:
                assert f"> {words} #{number}" in await screen_with("")
        tmux("send-keys", "t", "किताब ok")
        before = await screen_with("Say: किताब ok")
        # The same screen, drawn from nothing.
        tmux("send-keys", "-R")
        assert "Waiting" not in tmux("capture-pane", "-p")
        tmux("send-keys", "C-l")
        assert await screen_with("F1 help") == before
        seats = [line for line in before.splitlines() if "not ready" in line]
        assert (len(seats), "❤️ Bo" in seats[1]) == (3, True)
        assert {sum(map(pyte.screens.wcwidth, line.partition("not")[0])) for line in seats[:2]} == {23}
    finally:
        tmux("kill-server")


def test_play_draws_on_standard_output(terminal, tmp_path):
    command = shlex.join(map(str, [*COMMAND, "play", "--data-dir", tmp_path]))
    window = terminal(["sh", "-c", f"{command} 2>{shlex.quote(str(tmp_path / 'errors'))}"]).sees("Your name")
    window.send("hél\x1b[De\r")
    window.sees("Lobby").sees("héel").send("qy")
    assert (window.ends(), (tmp_path / "errors").read_text()) == (0, "")


@pytest.mark.parametrize("command", ["play", "join --plain", *slow_cases("play --plain", "join")])
def test_it_exits_when_its_terminal_vanishes_with_no_hangup(start_host, tmp_path, command):
    words = [*command.split(), "--data-dir", tmp_path / "mine"]
    if "join" in words:
        host = start_host()
        words += [f"127.0.0.1:{host.port}", "--accept-key", host.log.split("Host key:")[1].split()[0]]
    master, slave = pty.openpty()
    fcntl.fcntl(master, fcntl.F_SETFL, os.O_NONBLOCK)
    # In a session of its own and with no controlling terminal, so no SIGHUP comes.
    streams = {"stdin": slave, "stdout": slave, "stderr": subprocess.PIPE}
    environment = ENVIRONMENT | {"HOME": str(tmp_path)}
    process = subprocess.Popen([*COMMAND, *words], env=environment, start_new_session=True, **streams)
    try:
        with open(master, "rb", buffering=0) as screen:
            output = bytearray()
            wait_for(lambda: output.extend(screen.read() or b"") or b"our name" in output, lambda: output)
        os.close(slave)
        wait_for(lambda: process.poll() is not None)
        assert b"Traceback" not in process.stderr.read()
    finally:
        process.kill()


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
