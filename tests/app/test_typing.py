"""Typing, as the bytes that real terminals send."""

import pytest

from tests.harness.player import XTERM, Player, at_table, on_my_move, press_enter
from tests.harness.venue import StoppedClock, until
from wc_net.clock import Speed
from wc_net.protocol import commands as c
from wc_tui.terminal.key_reader import KeyReader, Mouse, Paste

LEFT = "\x1b[D"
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


def read(packets, encoding="utf-8"):
    reader = KeyReader(StoppedClock(), encoding)
    return [*(key for packet in packets for key in reader.feed(packet)), *reader.flush()]


@pytest.mark.parametrize(
    ("name", "sequence"), [(name, each) for name in SPELLINGS for each in SPELLINGS[name]], ids=lambda v: ascii(v)[:24]
)
def test_a_sequence_is_one_key_or_none_however_it_is_split(name, sequence):
    data, expected = sequence.encode() + b"x", [name, "x"] if name else ["x"]
    assert read([data]) == expected
    assert read([bytes([byte]) for byte in data]) == expected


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
def test_keys(packets, keys):
    assert read(packets) == keys


@pytest.mark.parametrize(("cut", "rest"), [(b"\x1b[1;", b"5A"), (b"\x1b[200~one", b"two\r\x1b[201~")])
def test_a_flood_does_not_turn_the_rest_of_a_sequence_into_keys(cut, rest):
    reader = KeyReader(clock := StoppedClock())
    assert len(list(reader.feed(b"x" * 600 + cut))) == 512
    clock.advance(0.1)
    assert list(reader.feed(rest)) in (["ctrl+up"], [Paste("onetwo\r")])


def test_a_pause_ends_an_escape_but_not_a_sequence():
    reader = KeyReader(clock := StoppedClock())
    keys = []
    for packet in (b"\x1b", b"b\x1b[", b"A"):
        keys += reader.feed(packet)
        clock.advance(0.5)
    assert keys == ["escape", "b", "up"]


async def test_editing_in_chat(venue):
    ann = await Player.arrive(venue, "ann", "friday")
    for typed, draft in [
        (f"helo{LEFT}l", "hello"),
        ("ello\x1b[Hh\x1b[F!", "hello!"),
        ("ello\x01h\x05!", "hello!"),
        ("xhello\x1b[1~\x1b[3~", "hello"),
        ("xhello\x01\x04", "hello"),
        ("hllo\x02\x02\x02e\x06\x06\x06!", "hello!"),
        ("good lick\x17luck", "good luck"),
        ("good lick\x1b\x7fluck", "good luck"),
        ("good luck\x1bbbad \x1bf!", "good bad luck!"),
        ("good luck\x1b[1;5D\x1b[1;3D\x1b[1;5Cbad ", "good bad luck"),
        ("bad luck\x01\x1bd", "luck"),
        (f"good luck{LEFT * 5}\x0b", "good"),
        (f"bad luck{LEFT * 4}\x15", "luck"),
        ("ab\x1b[1;2D\x18\x01\x16", "ba"),
        (f"a👍🏽b{LEFT * 2}-\x05\x7f\x7f", "a-"),
        ("a\x1b[200~one\r\ntwo\x1b[2J\x1b[201~", "aone two[2J"),
        ("\x1b[200~" + "x" * 300 + "\x1b[201~", "x" * 200),
        ("３ｔе\u3000👩\u200d🚀می\u200cخ Q?", "３ｔе\u3000👩\u200d🚀می\u200cخ Q?"),
    ]:
        # In one packet, so that nothing has time to settle in between.
        await ann.type("t" + typed)
        assert (ann.dialogs, ann.app.focused.value) == (["ChatLine"], draft)
        await ann.press("escape")
    assert (len(venue.table().state.seats), b"\x1b]" in ann.terminal.output) == (1, False)


async def test_alt_backspace_on_your_move_deletes_a_word_and_moves_no_horse(venue):
    ann = await on_my_move(venue)
    seq = venue.table().state.seq
    await ann.type("tgood lick", b"\x1b\x7f", "luck\r\r")
    await ann.sees("<ann> good luck")
    assert venue.table().state.seq == seq


async def test_no_part_of_a_sequence_is_a_command(venue):
    ann = await Player.arrive(venue, "ann", "friday")
    said = ann.table_session.said
    await ann.type("\x1bf\x1bb\x1b[[B\x1bO2P\x1bO2Q\x1bq\x1b\r")
    state = venue.table().state
    assert len(state.seats) == 1
    assert state.options.variants == ()
    assert ann.dialogs == []
    assert ann.table_session.said == said
    assert "when you are ready" in ann.text
    await ann.type("\x1b[[A")
    assert ann.dialogs == ["Help"]


async def test_a_draft_outlives_the_screen_under_it(venue):
    bo = await venue.guest("bo", c.Join("friday"))
    ann = await Player.arrive(venue, "ann", "friday")
    await ann.press("enter", "t", *"helo", "left")
    await bo.do(c.Ready())
    await ann.sees("Race 1 of 3")
    await ann.press("l", "enter")
    assert (ann.screen, ann.dialogs, "<ann> hello" in ann.text) == ("Bets", [], True)


async def test_a_command_is_the_same_in_any_width_layout_and_script(venue):
    ann = await at_table(venue)
    for digit in ("３", "\x1bOs", "\u0663", "३", "๓"):
        await ann.type("1", digit)
        assert ann.app.page.horse == 3
    for letter in ("T", "ｔ", "е", "Е", "τ", "\u05d0", "\u0641", "ㅅ"):
        await ann.type(letter)
        assert (ann.dialogs, ann.app.focused.value) == (["ChatLine"], "")
        await ann.press("escape")
    await ann.type("？")
    assert ann.dialogs == ["Help"]


async def test_a_full_width_rejoin_code(venue):
    ann = await at_table(venue, key=None)
    wide = "".join(chr(ord(character) + 0xFEE0) for character in ann.session.me.code.lower())
    back = await Player.arrive(venue, "x", key=None)
    await back.type("４", wide, "\r")
    await back.sees("YOUR BET")


@pytest.mark.parametrize("digit", ["moved", "8", "0"])
async def test_after_a_horse_that_cannot_be_chosen_enter_waits_for_one_that_can(venue, digit):
    ann = await on_my_move(venue, lambda view: view.moved)
    view, seq = ann.table_session.latest.view, venue.table().state.seq
    await ann.press(str(next(iter(view.moved))) if digit == "moved" else digit, "enter", "enter")
    assert (venue.table().state.seq, "Pick a horse" in ann.text) == (seq, True)
    await ann.press(str(view.choices[-1].horse), "enter")
    assert venue.table().game.race.turns[len(view.turns)].horse == view.choices[-1].horse


async def test_the_same_at_the_bet_panel(venue):
    ann = await at_table(venue)
    await ann.press("3", "enter", "enter")
    await until(lambda: ann.table_session.to_play)
    seq = venue.table().state.seq
    await ann.press("enter", "3", "enter", "enter", "y")
    assert (venue.table().state.seq, "Pick a horse: 1, 2, 4, 5, 6, 7." in ann.text) == (seq, True)


async def at_normal_speed(venue, arrive):
    """The player's own clock is stopped, so that a test says exactly when each key comes."""
    ann = await arrive(venue, clock=(clock := StoppedClock()))
    ann.session.settings.suggested["speed"] = Speed.NORMAL
    clock.advance(5)
    return ann, clock


async def hold_enter(player, clock, delay, interval):
    for pause in [delay, *[interval] * int((1.5 - delay) / interval), 1]:
        await player.press("enter")
        clock.advance(pause)
    await player.settles()


@pytest.mark.parametrize(("delay", "interval"), [(0.25, 0.033), (0.5, 0.09), (0.66, 0.04), (0.03, 0.03)])
async def test_holding_enter_stops_at_it_is_final(venue, delay, interval):
    ann, clock = await at_normal_speed(venue, at_table)
    seq = venue.table().state.seq
    await hold_enter(ann, clock, delay, interval)
    assert (venue.table().state.seq, "It is final" in ann.text) == (seq, True)
    await ann.press("enter")
    assert venue.table().state.seq > seq


async def test_two_presses_place_a_bet_unless_the_second_is_taken_back(venue):
    ann, clock = await at_normal_speed(venue, at_table)
    seq = venue.table().state.seq
    for then, placed in [(["escape"], False), ([], True)]:
        await ann.press("enter")
        clock.advance(0.3)
        await ann.press("enter", *then)
        clock.advance(0.2)
        await ann.settles()
        assert (venue.table().state.seq > seq) == placed


async def test_at_instant_speed_nothing_is_guarded(venue):
    ann = await at_table(venue, clock=StoppedClock())
    await press_enter([ann], lambda player: player.screen == "Race")


async def test_one_enter_rolls_at_once_and_holding_it_moves_no_horse(venue):
    async def arrive(venue, **options):
        ann = await at_table(venue, **options)
        await press_enter([ann], lambda player: "Press Enter to roll" in player.text)
        return ann

    ann, clock = await at_normal_speed(venue, arrive)
    # As if the words had only just appeared, and straight after another Enter.
    ann.app.page._shown_at = ann.visit.enter.pressed_at = clock.now()
    turns = venue.table().game.race.turns
    await hold_enter(ann, clock, 0.5, 0.04)
    assert (venue.table().game.phase, venue.table().game.race.turns) == ("moving", turns)


async def test_the_first_screen_takes_digits_and_arrows_as_keys_only_until_typing_starts(venue):
    ann = await Player.arrive(venue, "ann", environment=XTERM)
    await ann.type("\x1b[C")
    assert "欢迎" in ann.text
    await ann.type(f"1b2?{LEFT * 2}o\r")
    assert (ann.screen, ann.session.me.name, "Lobby" in ann.text) == ("Lobby", "bo2?", True)
