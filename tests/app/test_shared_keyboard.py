"""Several people playing at one keyboard."""

from tests.harness.host import play
from tests.harness.player import AppPlayer, press_enter
from wc_net.protocol import commands as c


async def test_two_people_can_share_a_keyboard_at_a_hosted_table(harness):
    bo = await harness.guest("bo", c.Join("friday"), c.Ready())
    ann = await AppPlayer.arrive(harness, "ann", "friday")
    await ann.type("n", "kid\r", "\r")
    await play([bo], lambda: not bo.update.actions)
    await press_enter([ann], lambda player: "kid: YOUR BET" in player.text)
    assert [seat.name for seat in bo.table.seats] == ["bo", "ann", "kid"]


async def test_people_at_one_keyboard_never_see_each_others_chips(harness):
    harness.host.services.shared_keyboard = True
    ann = await AppPlayer.arrive(harness, "ann", "friday", alone=True)
    await ann.press("2", "n", *"bo", "enter")
    holder = None
    handovers = 0
    while handovers < 20:
        view = ann.table_session.playback.scene.view
        if ann.screen == "HandOver":
            assert f"Pass the keyboard to {['ann', 'bo'][view.turn]}" in ann.text
            holder = view.turn
            handovers = handovers + 1
        elif view:
            assert {bet.seat for bet in view.bets if bet.chip is not None} <= {holder}
        await ann.press("enter")
    assert ann.table_session.latest.view.turns
