"""Running on a terminal: what it is taken to support, what is written to it, and its going away."""

import fcntl
import os
import pty
import shlex
import subprocess
import time

import pyte
import pytest
from textual.strip import Strip

from tests.harness.host import until
from tests.harness.marks import slow_cases
from tests.harness.player import AppPlayer, press_enter
from tests.harness.processes import COMMAND, ENVIRONMENT, require_program, ssh_command, wait_for
from wc_net.protocol import commands as c
from wc_tui.client.settings import suggested_by
from wc_tui.drawing.line import text, wrap
from wc_tui.drawing.strips import to_line, to_strip

# Terminals disagree about how many cells each of these takes.
DISPUTED_WIDTHS = ["❤️Bo", "👍🏽👍🏽", "किताब ok", "👨‍👩‍👧‍👦 x", "🇨🇳🇬🇧", "ก้ำ ok", "1️⃣ 🫨", "x̶̶y", "سلام ok"]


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
def test_the_environment_decides_the_colours_and_glyphs(environment, expected):
    suggested = suggested_by(environment)
    colours, glyphs = expected
    assert suggested["colours"] == colours
    assert suggested["glyphs"] == glyphs


async def test_small_writes_add_up_to_the_same_screen(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday", environment={"TERM": "xterm-kitty", "LANG": "zh_CN"})
    await ann.press(*"bbbbb")
    screen = pyte.Screen(80, 24)
    matches = []
    stream = pyte.ByteStream(screen)

    def compare_until_payout(player):
        stream.feed(bytes(player.terminal.output))
        player.terminal.output.clear()
        shown = "\n".join("".join(screen.buffer[y][x].data for x in range(80)).rstrip() for y in range(24))
        matches.append(shown == player.text)
        return player.screen == "Payout"

    await press_enter([ann], compare_until_payout)
    assert len(matches) > 15
    assert all(matches)


@pytest.mark.parametrize("words", DISPUTED_WIDTHS, ids=ascii)
def test_text_of_disputed_width_keeps_its_cells_through_textual_and_through_wrapping(words):
    line = text(f"a {words} b", "accent on panel")
    strip = to_strip(line, "dark")
    # Textual's own class measures the text again, and has forgotten the line that it came from.
    plain = Strip(list(strip))
    assert plain.cell_length == len(line)
    assert to_line(plain, "dark").cells == line.cells
    for cut in range(len(line)):
        assert len(line.cut(0, cut)) == cut
        assert len(line.cut(cut)) == len(line) - cut
    assert all(len(part) <= 9 for part in wrap(line + line, 9))


async def test_in_tmux_text_of_disputed_width_harms_nothing_else(serve, tmp_path):
    harness = await serve()

    def tmux(*words):
        command = [require_program("tmux"), "-u", "-f", "/dev/null", "-S", tmp_path / "tmux", *words]
        return subprocess.run(command, env=ENVIRONMENT, check=True, capture_output=True, text=True).stdout

    async def screen_with(words):
        await until(lambda: words in tmux("capture-pane", "-p"), lambda: tmux("capture-pane", "-p"))
        return tmux("capture-pane", "-p")

    ssh = shlex.join(ssh_command(harness.port, "ann", "join t", options=["-t"]))
    tmux("new-session", "-d", "-x", "80", "-y", "24", ssh)
    try:
        await screen_with("Waiting room")
        bo = await harness.guest("❤️Bo", c.Join("t"))
        await harness.guest("👍🏽👍🏽 किताब", c.Join("t"))
        for number, words in enumerate(DISPUTED_WIDTHS):
            await bo.do(c.Say(f"{words} #{number}"))
            await screen_with(f"#{number}")
            if "👍🏽" in words or "किताब" in words:
                assert f"> {words} #{number}" in await screen_with("")
        tmux("send-keys", "t", "किताब ok")
        before = await screen_with("Say: किताब ok")
        # Resetting tmux's screen and pressing Ctrl+L draws everything afresh, which must give the same screen.
        tmux("send-keys", "-R")
        assert "Waiting" not in tmux("capture-pane", "-p")
        tmux("send-keys", "C-l")
        assert await screen_with("F1 help") == before
        seats = [line for line in before.splitlines() if "not ready" in line]
        assert len(seats) == 3
        assert "❤️ Bo" in seats[1]
        assert {sum(map(pyte.screens.wcwidth, line.partition("not")[0])) for line in seats[:2]} == {23}
    finally:
        tmux("kill-server")


def test_play_draws_on_standard_output(terminal, tmp_path):
    command = shlex.join(map(str, [*COMMAND, "play", "--data-dir", tmp_path]))
    window = terminal(["sh", "-c", f"{command} 2>{shlex.quote(str(tmp_path / 'errors'))}"]).sees("Your name")
    window.send("hél\x1b[De\r")
    window.sees("Lobby").sees("héel").send("qy")
    assert window.ends() == 0
    assert (tmp_path / "errors").read_text() == ""


def read_into(output, file):
    """Wait a moment, and append whatever a non-blocking file has to `output`."""
    time.sleep(0.01)
    output.extend(file.read() or b"")


@pytest.mark.parametrize("command", ["play", "join --plain", *slow_cases("play --plain", "join")])
def test_it_exits_when_its_terminal_vanishes_with_no_hangup(start_host, tmp_path, command):
    words = [*command.split(), "--data-dir", tmp_path / "mine"]
    if "join" in words:
        host = start_host()
        words += [f"127.0.0.1:{host.port}", "--accept-key", host.log.split("Host key:")[1].split()[0]]
    master, slave = pty.openpty()
    fcntl.fcntl(master, fcntl.F_SETFL, os.O_NONBLOCK)
    # It runs in a session of its own and with no controlling terminal, so it gets no SIGHUP.
    streams = {"stdin": slave, "stdout": slave, "stderr": subprocess.PIPE}
    environment = ENVIRONMENT | {"HOME": str(tmp_path)}
    process = subprocess.Popen([*COMMAND, *words], env=environment, start_new_session=True, **streams)
    try:
        with open(master, "rb", buffering=0) as screen:
            output = bytearray()
            wait_for(lambda: b"our name" in output, lambda: output, step=lambda: read_into(output, screen))
        os.close(slave)
        wait_for(lambda: process.poll() is not None)
        assert b"Traceback" not in process.stderr.read()
    finally:
        process.kill()
