"""Which typed keys the app takes as commands, in any keyboard layout."""

from tests.harness.player import XTERM, AppPlayer, on_my_bet

LEFT = "\x1b[D"


async def test_no_part_of_a_sequence_is_a_command(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday")
    said = ann.table_session.phrase_count
    await ann.type("\x1bf\x1bb\x1b[[B\x1bO2P\x1bO2Q\x1bq\x1b\r")
    state = harness.table().state
    assert len(state.seats) == 1
    assert state.options.variants == ()
    assert ann.dialogs == []
    assert ann.table_session.phrase_count == said
    assert "when you are ready" in ann.text
    await ann.type("\x1b[[A")
    assert ann.dialogs == ["Help"]


async def test_a_command_is_the_same_in_any_width_layout_and_script(harness):
    ann = await on_my_bet(harness)
    for digit in ("３", "\x1bOs", "\u0663", "३", "๓"):
        await ann.type("1", digit)
        assert ann.app.main_screen.horse == 3
    for letter in ("T", "ｔ", "е", "Е", "τ", "\u05d0", "\u0641", "ㅅ"):
        await ann.type(letter)
        assert ann.dialogs == ["ChatLine"]
        assert ann.app.focused.value == ""
        await ann.press("escape")
    await ann.type("？")
    assert ann.dialogs == ["Help"]


async def test_the_first_screen_takes_digits_and_arrows_as_keys_only_until_typing_starts(harness):
    ann = await AppPlayer.arrive(harness, "ann", environment=XTERM)
    await ann.type("\x1b[C")
    assert "欢迎" in ann.text
    await ann.type(f"1b2?{LEFT * 2}o\r")
    assert ann.screen == "Lobby"
    assert ann.session.me.name == "bo2?"
    assert "Lobby" in ann.text
