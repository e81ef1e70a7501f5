"""Reading keys, pastes and clicks from the bytes that real terminals send."""

import pytest

from tests.harness.host import ManualClock
from wc_tui.terminal.key_reader import KeyReader, Mouse, Paste

# These are the sequences that terminals send for each key. Those under None must give no key at all.
SPELLINGS = {
    "up": ["\x1b[A", "\x1bOA"],
    "left": ["\x1b[D", "\x1bOD", "\x9bD"],
    "home": ["\x1b[H", "\x1bOH", "\x1b[1~", "\x1b[7~"],
    "end": ["\x1b[F", "\x1bOF", "\x1b[4~", "\x1b[8~"],
    "delete": ["\x1b[3~"],
    "backspace": ["\x7f", "\x08"],
    "shift+left": ["\x1b[1;2D", "\x1b[d"],
    "ctrl+left": ["\x1b[1;5D", "\x1bO5D", "\x1bO1;5D", "\x1bOd"],
    "alt+left": ["\x1b[1;3D", "\x1b[1;9D", "\x1b\x1b[D", "\x1b\x1bOD"],
    "ctrl+delete": ["\x1b[3;5~", "\x1b[3^"],
    "shift+delete": ["\x1b[3;2~", "\x1b[3$"],
    "alt+backspace": ["\x1b\x7f", "\x1b\x08"],
    "alt+f": ["\x1bf", "\x1bF", "\x1bа"],
    "f1": ["\x1bOP", "\x1b[11~", "\x1b[[A"],
    "shift+f1": ["\x1bO2P", "\x1b[1;2P"],
    "3": ["\x1bOs"],
    "enter": ["\r", "\n", "\r\n", "\r\0", "\x1bOM"],
    None: [
        *("\x1b[[B", "\x1bOQ", "\x1bO2Q", "\x1b[24~", "\x1b[2$", "\x1b[I", "\x1b[57399;1u", "\x1b[48;99;99;0;0t"),
        *("\x1b[?2048;0$y", "\x1b[?62;4c", "\x1b]11;rgb:a/b/c\x07", "\x1bP>|tmux 3.3a\x1b\\"),
        *("\x1b[" + "1;" * 100 + "b", "\x1b]52;c;" + "abc" * 100 + "\x1b\\"),
    ],
}


def read_keys(packets, encoding="utf-8"):
    """Feed these packets to a new key reader, and return everything that it reads."""
    reader = KeyReader(ManualClock(), encoding)
    return [*(key for packet in packets for key in reader.feed(packet)), *reader.flush()]


@pytest.mark.parametrize(
    ("name", "sequence"), [(name, each) for name in SPELLINGS for each in SPELLINGS[name]], ids=lambda v: ascii(v)[:24]
)
def test_a_sequence_is_one_key_or_none_however_it_is_split(name, sequence):
    data = sequence.encode() + b"x"
    expected = [name, "x"] if name else ["x"]
    assert read_keys([data]) == expected
    assert read_keys([bytes([byte]) for byte in data]) == expected


@pytest.mark.parametrize(
    ("packets", "keys"),
    [
        ([b"\x1b"], ["escape"]),
        ([b"\x1b\x1b"], ["escape", "escape"]),
        ([b"\x1b[1;\r"], ["enter"]),
        ([b"\x1b\r"], ["alt+enter"]),
        ([b"\x1b", b"\r"], ["escape", "enter"]),
        ([b"\x1b\x03"], ["escape", "ctrl+c"]),
        ([b"\xe9\xa9", b"\xac\xff"], ["马"]),
        ([b"\x1b[200~1\r\x1b[2", b"01~2"], [Paste("1\r"), "2"]),
        ([b"\x1b[200~never ends"], [Paste("never ends")]),
        ([b"\x1b[<0;12;3M\x1b[<0;12;3m"], [Mouse(0, 11, 2, True), Mouse(0, 11, 2, False)]),
        ([b"\x1b[M \xc3\xa9", b"t"], [Mouse(0, 162, 136, True), "t"]),
        ([b"\x1b[M", b" ,#t"], ["t"]),
        ([b"\x1b[M ,#\x1b[M#,#"], [Mouse(0, 11, 2, True), Mouse(0, 11, 2, False)]),
    ],
)
def test_packets_are_read_as_keys_pastes_and_clicks(packets, keys):
    assert read_keys(packets) == keys


@pytest.mark.parametrize(("cut", "rest"), [(b"\x1b[1;", b"5A"), (b"\x1b[200~one", b"two\r\x1b[201~")])
def test_a_flood_does_not_turn_the_rest_of_a_sequence_into_keys(cut, rest):
    clock = ManualClock()
    reader = KeyReader(clock)
    assert len(list(reader.feed(b"x" * 600 + cut))) == 512
    clock.advance(0.1)
    assert list(reader.feed(rest)) in (["ctrl+up"], [Paste("onetwo\r")])


def test_a_pause_ends_an_escape_but_not_a_sequence():
    clock = ManualClock()
    reader = KeyReader(clock)
    keys = []
    for packet in (b"\x1b", b"b\x1b[", b"A"):
        keys += reader.feed(packet)
        clock.advance(0.5)
    assert keys == ["escape", "b", "up"]
