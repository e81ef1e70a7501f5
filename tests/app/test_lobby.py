"""The lobby's list of tables, and its cursor."""

from tests.harness.host import until
from tests.harness.player import AppPlayer
from wc_net.protocol import commands as c


async def test_the_lobby_is_live_and_joins_a_table(harness):
    bo = await AppPlayer.arrive(harness, "bo")
    await bo.press("enter")
    await harness.guest("ann", c.NewTable("Friday night"))
    harness.clock.advance(1)
    await bo.sees("Friday night")
    await bo.press("1", "enter")
    assert "ssh -t -p 2222 192.168.1.5 join friday-night" in bo.text


async def test_the_lobbys_cursor_runs_through_its_lists_and_keeps_to_its_table(harness):
    bo = await harness.guest("bo", c.NewTable("one"))
    cy = await harness.guest("cy", c.NewTable("two"))
    ann = await AppPlayer.arrive(harness, "ann")
    await ann.press("enter")

    def row_at_cursor():
        (row,) = (line.partition("▸")[2] for line in ann.text.splitlines() if "▸" in line)
        return row.split()[1]

    rows = []
    for _ in range(8):
        await ann.press("down")
        rows.append(row_at_cursor())
    assert rows == ["one", "two", "Quick", "New", "Join", "Daily", "Tutorial:", "Your"]
    await ann.pilot("press", "down", "down", "down")
    last = row_at_cursor()
    owner, other = (bo, cy) if last == "one" else (cy, bo)
    for leaver, row in ((other, last), (owner, "with")):
        tables = len(ann.session.lobby.tables)
        await leaver.do(c.Browse())
        harness.clock.advance(1)
        await until(lambda tables=tables: len(ann.session.lobby.tables) < tables)
        await ann.settles()
        assert row_at_cursor() == row


async def test_a_long_list_of_tables_is_paged_and_the_menu_stays_in_view(harness):
    for number in range(30):
        await harness.guest(f"p{number}", c.NewTable(f"t{number}"))
    ann = await AppPlayer.arrive(harness, "ann", size=(40, 20))
    await ann.press("enter", *["down"] * 30)
    assert "t29" in ann.text
    assert "Your games" in ann.text
    await ann.press("enter")
    assert ann.table_session.latest.table.name == "t29"
