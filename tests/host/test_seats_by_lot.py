"""With `shuffle` on, each game draws its seats afresh, and people keep their marks."""

from tests.harness.host import play, until
from wc_net.protocol import commands as c


def marks(table):
    return {seat.name: index if seat.mark is None else seat.mark for index, seat in enumerate(table.seats)}


async def test_each_game_has_its_own_order_and_everyone_keeps_their_mark_and_their_own_seat(harness):
    setup = [c.Configure(sprint=True, shuffle=True), c.AddCompanion("kid"), c.AddBot()]
    ann, bo = await harness.game("ann", "bo", setup=setup)
    orders = set()
    for _game in range(4):
        names = [seat.name for seat in ann.table.seats]
        orders.add(tuple(names))
        assert marks(ann.table) == {"ann": 0, "bo": 1, "kid": 2, "Dusty": 3}
        assert [names[seat] for seat in ann.update.mine] == ["ann", "kid"]
        await play([ann, bo])
        await ann.do(c.Ready())
        await bo.do(c.Ready())
        await until(lambda: ann.table.stage == "playing")
    assert len(orders) > 1
