"""The names of horses and bots, and the words that describe a horse."""

from wc_core.bots import BOT_NAMES
from wc_core.components import CARDS
from wc_net.protocol import messages as m
from wc_tui.text import names, wording
from wc_tui.text.i18n import translator


def test_every_horse_and_bot_has_a_chinese_name_and_a_person_keeps_theirs():
    assert tuple(card.name for card in CARDS) == names.HORSES
    assert BOT_NAMES == names.BOTS
    for translate in map(translator, ("zh_CN", "zh_TW")):
        translated = {translate(name) for name in (*names.HORSES, *names.BOTS)}
        assert len([name for name in translated if not name.isascii()]) == 34
        assert names.translated_player_name(translate, m.SeatInfo("Maple")) == "Maple"
        assert names.translated_horse_name(translate, "Win") == "Win"


def test_a_horses_character_describes_its_card():
    by_name = {card.name: wording.running_style(card) for card in CARDS}
    assert by_name["Sysonby"] == "steady runner"
    assert by_name["Regret"] == "all or nothing"
    assert by_name["Alsab"] == "needs luck"
    assert by_name["Whirlaway"] == "up and down"
