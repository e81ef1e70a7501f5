"""What an operator can do from the app."""

import re

from tests.harness.player import Player
from tests.harness.venue import until
from wc_net.protocol import commands as c


async def test_an_operator_admits_announces_and_bans_from_their_menu(venue):
    await venue.operator("op")
    op = await Player.arrive(venue, "op")
    troll = await venue.guest("troll", c.NewTable("rude"), c.Say("rude words"))
    await op.press("o", "k")
    new = await Player.arrive(venue, "new", "friday")
    await new.sees("have to knock")
    await op.sees("new is knocking")
    await op.press("r", "1", "y")
    await new.sees("Waiting room")
    await op.type("a", "Pizza!\r")
    await new.sees("op announces: Pizza!")
    number = re.search(r"(\d)  troll \(rude\)", op.text)[1]
    await op.press(number, "b", "y")
    await until(lambda: troll.gone)
    await op.sees("Unban troll")
