"""The settings menu, and what its settings do."""

from tests.harness.host import until
from tests.harness.player import AppPlayer


async def test_settings_take_effect_under_their_menu_and_a_name_can_be_changed(harness):
    ann = await AppPlayer.arrive(harness, "ann")
    await ann.pilot("press", "enter", "s", "down", "right")
    assert ann.app.theme == "light"
    assert ann.app.main_screen.styles.background.hex == "#EBE5D3"
    assert {style for line in ann.app.cells.rows for style in line.styles if "#" in style} == set()
    await ann.pilot("press", "n", *"Bo", "enter")
    again = await AppPlayer.arrive(harness, "ann")
    assert again.session.me.name == "Bo"
    assert again.app.theme == "light"


async def test_rolls_and_forced_moves_can_be_automatic_and_a_bell_rings(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday")
    await ann.press("s", "7", "8", "9", "escape", "b")
    asked = []
    while ann.screen != "Payout":
        await ann.press("enter")
        await until(lambda: ann.screen == "Payout" or len(ann.table_session.offered) > 1)
        asked.append(ann.table_session.latest.view.phase)
    assert "rolling" not in asked
    assert asked.count("moving") > 10
    assert ann.terminal.output.count(b"\a") > 10
