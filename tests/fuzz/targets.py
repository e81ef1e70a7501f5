"""What must hold for any bytes at all. The seeded tests and scripts/fuzz both run these."""

import contextlib
from ipaddress import ip_address

from tests.harness.games import RECORDS, record
from tests.harness.host import ManualClock
from wc_core.record import RecordError, read_record, write_record
from wc_core.view import view_of
from wc_net import text
from wc_net.protocol import commands as c
from wc_net.protocol import frames
from wc_net.protocol import messages as m
from wc_net.protocol.errors import Refusal
from wc_net.web.origins import Origins
from wc_tui.client.narration import narrate
from wc_tui.drawing import line
from wc_tui.terminal.key_reader import MAX_PASTE, KeyReader, Mouse, Paste
from wc_tui.text.i18n import LANGUAGES, language_of_browser, translator
from wc_tui.web import inputs


def check_frames(data):
    """Check that decoding raises only Refusal, a command survives a round trip, and no escape gets through."""
    splitter = frames.Splitter(frames.MAX_COMMAND)
    splitter.feed(data)
    bodies = [data[4:]]
    with contextlib.suppress(Refusal):
        while (body := splitter.pop()) is not None:
            bodies.append(body)
    for body in bodies:
        with contextlib.suppress(Refusal):
            command = frames.to_command(frames.unpack(body))
            assert frames.to_command(frames.unpack(frames.encode(command)[4:])) == command
        with contextlib.suppress(Refusal):
            if message := frames.to_message(body, remote=True):
                assert "\\x1b" not in repr(getattr(message, "table", "")).replace("\\\\", "")


def check_terminal_input(data):
    """Check that any input becomes printable keys, and that what they type can be cleaned and drawn."""
    reader = KeyReader(ManualClock())
    step = 1 + len(data) % 7
    keys = [key for at in range(0, len(data), step) for key in reader.feed(data[at : at + step])]
    keys += reader.flush()
    keys = [key for key in keys if not isinstance(key, Mouse)]
    assert reader.flush_timeout is None
    for key in keys:
        if isinstance(key, Paste):
            assert len(key.text) <= MAX_PASTE
        else:
            assert key >= " "
    typed = "".join(key.text if isinstance(key, Paste) else key for key in keys)
    name = text.clean(typed, text.MAX_NAME)
    assert len(name) <= text.MAX_NAME
    assert text.strip_controls(name) == name
    assert name.strip() == name
    assert text.slug(text.slug(typed)) == text.slug(typed)
    drawn = line.text(typed)
    assert len(drawn.fit(9)) == 9
    assert all(len(part) <= 12 for part in line.wrap(drawn, 12))


def check_record(data):
    """Check that a record is either refused, or survives a round trip and is narrated with no escape."""
    try:
        read = read_record(data)
    except RecordError:
        return
    assert read_record(write_record(read).encode(errors="backslashreplace")) == read
    assert "\x1b" not in "".join(narrate(translator("en"), read))


def check_page_input(data):
    """Check that any text is safe as a page's message, and as an Accept-Language, Host or Origin header."""
    words = data.decode(errors="replace")
    parsed = inputs.read(words)
    if isinstance(parsed, inputs.HelloInput) and (join := parsed.destination().join):
        assert frames.to_command(frames.unpack(frames.encode(join)[4:])) == join
    if isinstance(parsed, inputs.KeyInput):
        assert len(parsed.key) == 1 or (parsed.key.isascii() and parsed.key.isprintable())
    assert language_of_browser(words) in LANGUAGES
    origins = Origins(None)
    if origins.is_our_host(words, ip_address("127.0.0.1")):
        assert not set(words) & set("; ,'\r\n")
    if origins.is_our_origin(words, "localhost:1"):
        assert "localhost" in text.ascii_form(words).lower()


def _sample_update():
    """Return a valid update, for the fuzzer to start from."""
    game = record("rulebook-example").game
    table = m.TableInfo("t", "t", m.Stage.PLAYING, tuple(m.SeatInfo(str(seat)) for seat in range(game.seats)))
    return m.Update(1, table, (0,), view_of(game, 0))


# Each target has its check, and the valid samples that are mutated to make its inputs.
TARGETS = {
    "frames": (
        check_frames,
        [
            frames.encode(each)
            for each in (c.Hello((1,), "ann"), c.PlaceBet(1, 2, 1), c.Configure(clock=5), _sample_update())
        ],
    ),
    "keys": (
        check_terminal_input,
        [
            b"a\r\n\x1b[1;5A\x1b[[A\x1b\x7f\x1b[<0;1;1M\x1bOB",
            b"\x1b[200~paste\x1b[201~\x1b",
            "马e\u0301👍🏽\u200d\x1b]0;t\x07".encode(),
        ],
    ),
    "page": (
        check_page_input,
        [
            b'{"type":"hello","path":"/join/%E5%91%A8","code":"2abc-defg","languages":"zh-TW,en","width":40,"height":9}',
            b'{"type":"key","key":"ctrl+c"}',
            b'{"type":"text","text":"\\ud83d\\udc4d"}',
            b"localhost:2280",
            b"[::1]:2280",
            b"http://localhost:1",
        ],
    ),
    "record": (
        check_record,
        [(RECORDS / f"{name}.json").read_bytes() for name in ("blocked-stays-in-place", "rulebook-example")],
    ),
}
