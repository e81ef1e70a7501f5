"""What an operator can do from the app."""

import re

from tests.harness.host import until
from tests.harness.player import AppPlayer
from wc_net.protocol import commands as c


async def test_an_operator_admits_announces_and_bans_from_their_menu(harness):
    await harness.operator("op")
    op = await AppPlayer.arrive(harness, "op")
    troll = await harness.guest("troll", c.NewTable("rude"), c.Say("rude words"))
    await op.press("o", "k")
    new = await AppPlayer.arrive(harness, "new", "friday")
    await new.sees("have to knock")
    await op.sees("new is knocking")
    await op.press("r", "1", "y")
    await new.sees("Waiting room")
    await op.type("a", "Pizza!\r")
    await new.sees("op announces: Pizza!")
    number = re.search(r"(\d)  troll \(rude\)", op.text)[1]
    await op.press(number, "b", "y")
    await until(lambda: troll.disconnected)
    await op.sees("Unban troll")
