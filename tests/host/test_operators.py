"""An operator can moderate people and tables, and make newcomers knock."""

import logging

import pytest

from tests.harness.host import until
from tests.harness.processes import cli
from tests.host.helpers import chat_texts
from wc_core.components import Variant
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m

OPERATOR_COMMANDS = [
    *(c.AskClub(), c.Silence("op"), c.Ban("op"), c.Unban("op"), c.RenamePerson("op", "x"), c.WipeChat("op")),
    *(c.RenameTable("t", "u"), c.CloseTable("t"), c.Announce("x"), c.Door(True), c.LetIn("op")),
]


@pytest.fixture
async def op(harness):
    return await harness.operator("op")


@pytest.mark.parametrize("key", ["", None], ids=["key", "keyless"])
async def test_the_command_line_works_while_the_host_runs(harness, key):
    def operator(*words):
        done = cli("operator", "--data-dir", harness.path, *words)
        return done.returncode, done.stdout + done.stderr

    ann = await harness.guest("Ann", key=key)
    assert [await ann.ask(command) for command in OPERATOR_COMMANDS] == ["not-operator"] * len(OPERATOR_COMMANDS)
    assert operator("add", "ann")[0] == 0
    assert operator("list") == (0, "Ann\n")
    await ann.do(c.AskClub(), c.Browse())
    assert ann.last(m.Lobby).operator
    assert operator("remove", "ann")[0] == 0
    assert operator("list") == (0, "")
    assert await ann.ask(c.AskClub()) == "not-operator"
    if key is None:
        failures = [operator(*words.split()) for words in ("add nobody", "remove ann", "add")]
        assert [(status, words.count("\n")) for status, words in failures] == [(1, 1), (1, 1), (2, 1)]


def test_the_command_line_names_a_folder_that_no_host_has_used(tmp_path):
    done = cli("operator", "list", "--data-dir", tmp_path)
    assert done.returncode == 1
    assert "no host has used" in done.stderr
    assert list(tmp_path.iterdir()) == []


async def test_a_ban_frees_the_seats_lasts_and_is_logged(harness, op, caplog):
    caplog.set_level(logging.INFO)
    ann, troll = await harness.game("ann", "troll")
    await troll.do(c.NewCode())
    await op.do(c.Ban("troll"))
    await until(lambda: troll.disconnected and ann.table.seats[1].bot)
    assert troll.last(m.Goodbye).code == "banned"
    assert "operator 'op' banned 'troll'" in caplog.text
    assert await op.ask(c.Ban("op")) == "not-now"
    await harness.restart()
    again = await harness.connect("troll")
    assert await again.ask(c.Hello((1,))) == "lost"
    assert again.last(m.Goodbye).code == "banned"
    assert await (await harness.guest("x")).ask(c.Rejoin(troll.me.code)) == "banned"
    await harness.guest("op", c.Unban("troll"))
    assert (await harness.guest("troll")).me.known


async def test_an_operator_can_mute_wipe_rename_and_announce(harness, op):
    ann, troll = await harness.game("ann", "troll")
    await troll.do(c.Say("rude"))
    await op.do(c.Silence("troll"), c.WipeChat("troll"), c.RenamePerson("troll", "Kit"), c.Announce("Pizza!"))
    await until(lambda: ann.seat("Kit") and ann.last(m.Chat).announcement and troll.me.name == "Kit")
    assert ann.last(m.Wipe).names == ("troll",)
    await harness.restart()
    ann, troll = [await harness.guest(name, c.Join("friday")) for name in ("ann", "troll")]
    rude = (c.Say("x"), c.React("groan"), c.Rename("rude"), c.NewTable("rude"))
    assert [await troll.ask(command) for command in rude] == ["muted"] * 4
    assert chat_texts(ann) == []


async def test_a_table_is_renamed_everywhere_and_closed_for_good(harness, op):
    troll = await harness.guest("troll", c.NewTable("kid is a loser"), c.Say("hi"), c.AddBot(), c.Ready())
    await op.do(c.RenameTable("kid is a loser", "Table two"))
    await until(lambda: troll.table.name == "table-two")
    await troll.do(troll.update.actions[0])
    await harness.restart()
    assert "loser" not in "".join(harness.db.iterdump())
    troll = await harness.guest("troll", c.Join("table-two"))
    op = await harness.guest("op")
    assert troll.update.mine == (0,)
    assert chat_texts(troll) == ["hi"]
    await op.do(c.CloseTable("table-two"))
    await until(lambda: troll.last(m.Left))
    await harness.restart()
    op = await harness.guest("op", c.Browse())
    assert op.last(m.Lobby).tables == ()
    assert await op.ask(c.CloseTable("table-two")) == "no-such-table"


async def test_an_operator_sees_every_table_and_no_chip_or_code(harness, op):
    ann, _bo = await harness.game("ann", "bo", setup=[c.Configure(variants=(Variant.HIDDEN_BETS,), private=True)])
    await op.do(c.AskClub())
    club = op.last(m.Club)
    assert [(each.name, each.table) for each in club.people] == [("op", None), ("ann", "friday"), ("bo", "friday")]
    assert [table.name for table in club.tables] == ["friday"]
    assert ann.table.code not in repr(op.received)
    assert await op.ask(c.Join("friday", watch=True)) == "code-needed"
    assert op.all(m.Update) == []


async def test_newcomers_knock_and_known_players_walk_in(harness, op):
    regular = await harness.guest("regular", c.QuickGame(), key=None)
    await op.do(c.Door(knock=True))
    await harness.restart()
    op = await harness.guest("op", c.Browse())
    new = await harness.guest("new", c.Rename("Nell"))
    troll = await harness.guest("troll", c.Rename("troll"))
    assert [await new.ask(each) for each in (c.Join("friday"), c.Browse(), c.Say("x"), c.AskLink())] == ["knock"] * 4
    assert await troll.ask(c.Browse()) == "knock"
    assert new.me.outside is True
    assert new.all(m.Lobby) == []
    await op.do(c.LetIn("Nell"), c.LetIn("troll", agree=False))
    await until(lambda: new.update and troll.disconnected)
    assert [knock.name for knock in op.all(m.Knock)] == ["Nell", "troll"]
    assert new.table.name == "friday"
    assert await (await harness.guest("troll")).ask(c.Browse()) == "knock"
    await harness.guest("new", c.Browse())
    await harness.guest("x", c.Rejoin(regular.me.code), c.Browse(), key=None)


async def test_the_lobby_has_a_chat_and_anyone_can_mute_someone_for_themselves(harness):
    ann, bo, cy = [await harness.guest(name, c.Browse()) for name in ("ann", "bo", "cy")]
    seated = await harness.guest("di", c.Join("friday"))
    await bo.do(c.Say("one"))
    await ann.do(c.Mute("bo"))
    await bo.do(c.Say("two"))
    await until(lambda: chat_texts(cy) == ["one", "two"])
    assert chat_texts(ann) == ["one"]
    assert ann.last(m.Wipe).names == ("bo",)
    assert cy.all(m.Wipe) == []
    assert chat_texts(seated) == []
    await harness.restart()
    ann = await harness.guest("ann", c.Browse())
    assert chat_texts(ann) == []
    assert ann.me.muting == ("bo",)
    await ann.do(c.Mute("bo", on=False), c.Browse())
    assert chat_texts(ann) == ["one", "two"]


async def test_muting_someone_who_knocks_does_not_let_them_in(harness):
    op = await harness.operator("op")
    await op.do(c.Door(True))
    await harness.guest("troll")
    assert await op.ask(c.Silence("troll")) == "not-now"
    assert (await harness.guest("troll")).me.outside


async def test_a_companion_can_be_renamed(harness):
    op = await harness.operator("op")
    carl, _bo = await harness.game("carl", "bo", setup=[c.AddCompanion("rude")])
    await op.do(c.RenamePerson("rude", "kid"))
    await until(lambda: [seat.name for seat in carl.table.seats] == ["carl", "bo", "kid"])
