"""Nobody can pass for someone else by a name that only looks the same."""

import pytest

from wc_net import codes
from wc_net.lookalikes import LookalikeSet
from wc_net.protocol import commands as c
from wc_net.storage.rows import Player

ALIKE = [
    ("Anna", "\u0410nna"),
    ("Anna", "Anna\u034f"),
    ("Anna", "An\U000e0100na"),
    ("Anna", "ANNA"),
    ("Anna", "Ａｎｎａ"),
    ("Bo", "\u0412\u03bf"),
    ("Bo", "B0"),
    ("Ian", "lan"),
    ("Ian", "ian"),
    ("Amy", "Arny"),
    ("Вера", "вера"),
    ("Zoë", "Zo\u0451"),
    ("一郎", "ー郎"),
    ("lo", "\u05d5o"),
]


@pytest.mark.parametrize(("first", "second"), ALIKE, ids=ascii)
def test_names_that_look_alike_count_as_the_same(first, second):
    assert second in LookalikeSet([first])
    assert first in LookalikeSet([second])


@pytest.mark.parametrize(("first", "second"), [("Anna", "Anne"), ("Zoe", "Zoë"), ("Mia", "Mla"), ("小明", "小红")])
def test_names_that_look_different_count_as_different(first, second):
    assert second not in LookalikeSet([first])


@pytest.mark.parametrize("name", ["\u0410nna", "Anna\u034f"], ids=ascii)
@pytest.mark.parametrize("anna_is", ["here", "away", "from before a restart"])
async def test_a_look_alike_gets_a_number(harness, name, anna_is):
    anna = await harness.guest("Anna", c.Join("friday"))
    if anna_is == "away":
        await harness.drop(anna)
    elif anna_is != "here":
        await harness.restart()
    assert (await harness.guest(name, key="eve")).me.name == f"{name} 2"


async def test_a_look_alike_of_a_bots_name_gets_a_number(harness):
    ann = await harness.guest("ann", c.Join("friday"), c.AddBot())
    eve = await harness.guest("Dust\u0443", c.Join("friday"))
    assert [seat.name for seat in eve.table.seats] == [ann.me.name, "Dusty", "Dust\u0443 2"]


async def test_look_alikes_that_were_already_stored_keep_their_names(harness):
    with harness.store.transaction():
        for name in ("Ian", "lan"):
            harness.store.save_player(Player(name, name, name, None))
    for name in ("Ian", "lan"):
        guest = await harness.guest("whoever", key=name)
        assert guest.me.name == name
        await harness.drop(guest)


@pytest.mark.parametrize("typed", ["７ＧＭＲ－ＧＥＮ２", "７ｇｍｒーｇｅｎ２", "٧GMR-GEN٢", "7gmr–gen2"])
def test_a_code_is_read_in_any_width_and_any_scripts_digits(typed):
    assert codes.looks_like_code(typed)
    assert codes.normalise(typed) == "7GMR-GEN2"


async def test_a_name_that_was_given_up_is_forgotten(harness):
    ann = await harness.guest("ann", c.Rename("ann"))
    for name in ("Anna", "\u0410nna", "Ann\u0430", "Bo"):
        await ann.do(c.Rename(name))
    assert list(harness.store._spellings.values()) == [{"bo": 1}]
