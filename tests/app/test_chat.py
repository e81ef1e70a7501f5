"""Chat at a table and in the lobby: editing a message, quick phrases and muting."""

import re

from tests.harness.host import until
from tests.harness.player import XTERM, AppPlayer, on_my_bet, on_my_move
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m

LEFT = "\x1b[D"


async def test_editing_in_chat(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday")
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
        # It all comes in one packet, so that nothing has time to settle in between.
        await ann.type("t" + typed)
        assert ann.dialogs == ["ChatLine"]
        assert ann.app.focused.value == draft
        await ann.press("escape")
    assert len(harness.table().state.seats) == 1
    assert b"\x1b]" not in ann.terminal.output


async def test_typing_in_chat_never_bets_or_leaves(harness):
    ann = await on_my_bet(harness)
    seq = harness.table().state.seq
    await ann.press("t", *"3 q? [/] 加油", "enter")
    await ann.type("\x1b[200~1\r\r\r\x1b[201~")
    await ann.sees("<ann> 3 q? [/] 加油")
    await ann.press("a")
    await ann.sees("ann cheers")
    assert harness.table().state.seq == seq
    assert ann.dialogs == []


async def test_alt_backspace_on_your_move_deletes_a_word_and_moves_no_horse(harness):
    ann = await on_my_move(harness)
    seq = harness.table().state.seq
    await ann.type("tgood lick", b"\x1b\x7f", "luck\r\r")
    await ann.sees("<ann> good luck")
    assert harness.table().state.seq == seq


async def test_a_draft_outlives_the_screen_under_it(harness):
    bo = await harness.guest("bo", c.Join("friday"))
    ann = await AppPlayer.arrive(harness, "ann", "friday")
    await ann.press("enter", "t", *"helo", "left")
    await bo.do(c.Ready())
    await ann.sees("Race 1 of 3")
    await ann.press("l", "enter")
    assert ann.screen == "Bets"
    assert ann.dialogs == []
    assert "<ann> hello" in ann.text


async def test_a_quick_phrase_is_read_in_each_readers_language(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday", environment=XTERM | {"LANG": "zh_CN"})
    bo = await AppPlayer.arrive(harness, "bo", "friday")
    newer_client = await harness.guest("cy", c.Join("friday"))
    await bo.press("w", "2")
    await ann.sees("<bo> 哎哟！")
    await ann.press("w", "1")
    await bo.sees("<ann> Good luck!")
    await newer_client.do(c.Say("Howdy", "from-a-later-release"))
    await ann.sees("<cy> Howdy")
    assert [line.text for line in newer_client.all(m.Chat)] == ["Ouch!", "祝好运！", "Howdy"]


async def test_lobby_chat_appears_when_someone_speaks_and_can_be_wiped_or_muted(harness):
    op = await harness.operator("op")
    ann = await AppPlayer.arrive(harness, "ann")
    await ann.press("enter")
    assert not re.search("operator|mute|knock", ann.text)
    troll = await harness.guest("troll", c.Browse(), c.Say("rude words"))
    await ann.sees("<troll> rude words")
    await op.do(c.WipeChat("troll"))
    await until(lambda: "rude" not in ann.text)
    await troll.do(c.Say("more"))
    await ann.sees("more")
    await ann.type("m", "1", "z", "c", "peace\r")
    await ann.sees("<ann> peace")
    assert "<troll>" not in ann.text
