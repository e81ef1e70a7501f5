"""The organiser's controls, a season's rule, alerts and old chat, in the app and in plain mode."""

import pytest

from tests.harness.alerts import KeptAlerts
from tests.harness.host import until
from tests.harness.plain import PlainPlayer
from tests.harness.player import AppPlayer
from tests.host.helpers import set_up_tournament, snapshot
from wc_net.protocol import commands as c
from wc_tui.actions.corrections import read_result


@pytest.mark.parametrize(
    ("typed", "money"),
    [
        ("ann 1200, bo 0", {"ann": 1200, "bo": 0}),
        ("ann 2 $1,200,Mary Jo 850", {"ann 2": 1200, "Mary Jo": 850}),
        ("欧阳 ３００，bo 50", {"欧阳": 300, "bo": 50}),
        ("ann 100, ann 200", None),
        ("ann, bo", None),
    ],
)
def test_a_typed_result_is_read(typed, money):
    assert read_result(typed) == money


async def test_the_organiser_holds_it_and_enters_a_cardboard_result_from_the_menu(harness):
    _organiser, people = await set_up_tournament(harness)
    boss = await AppPlayer.arrive(harness, "organiser")
    await boss.sees("Round 1 of 2")
    await boss.press("m", "h")
    await boss.sees("Round 1 of 2, on hold")
    await boss.press("m", "a", "1", "y")
    await boss.sees("on cardboard")
    await boss.press("m", "a", "1")
    await boss.type("p0 900, zed 100\r")
    await boss.sees("No person in this tournament is called zed")
    await boss.sees("p0 900, zed 100")
    await boss.type("\x15p0 900, p1 100\r")
    await boss.sees("*100")
    await boss.sees("* Round 1, table 1: on cardboard.")
    await until(lambda: snapshot(people[0]).mine.points == 100)
    await boss.press("m", "x", "1", "y")
    await boss.sees("* Round 1, table 1 was struck out.")


async def test_a_latecomer_enters_with_enter_and_a_player_sees_a_hold_and_withdraws_from_their_game(harness):
    organiser, _people = await set_up_tournament(harness)
    late = await AppPlayer.arrive(harness, "late")
    await late.press("enter")
    late.session.go_to_tournament("cup")
    await late.sees("You are not in this tournament")
    await late.press("enter")
    await late.sees("You play from the next round")
    player = await AppPlayer.arrive(harness, "p0")
    await until(lambda: player.session.table_session)
    await organiser.do(c.Hold())
    await player.sees("then on hold")
    await player.press("q", "x", "y")
    await until(lambda: not player.session.tournament.entered)


async def test_plain_mode_organises_and_is_told_of_a_removal(harness):
    organiser, _people = await set_up_tournament(harness, 5, start=False)
    removed = await PlainPlayer.arrive(harness, "p4")
    await organiser.do(c.Remove("p4"), c.StartTournament())
    await until(lambda: "The organiser has removed you from Cup." in removed.output)
    boss = await PlainPlayer.arrive(harness, "organiser")
    await boss.type("hold", "on hold")
    await boss.type("rounds 4", "Round 1 of 4")
    assert "No such table" in await boss.type("strike 2")
    await boss.type("cardboard 1 p0 900, p1 100", "p0, 100 points*")
    await boss.type("strike 1.1", "To do it, type: strike 1.1 yes")
    await boss.type("strike 1.1 yes", "table 1 was struck out")


async def test_an_operator_chooses_a_seasons_rule_and_its_table_shows_it(harness):
    await harness.operator("op")
    operator = await AppPlayer.arrive(harness, "op")
    await operator.press("o", "e", "2", "2")
    await operator.type("3\r")
    await operator.type("Winter\r")
    await operator.sees("The new season has begun")
    reader = await PlainPlayer.arrive(harness, "ann")
    assert "Only tournaments' games count. Each player's best 3 are added up." in await reader.type("season")


async def test_alerts_are_in_the_settings_only_on_a_host_that_sends_them(harness):
    ann = await AppPlayer.arrive(harness, "ann")
    await ann.press("enter", "s")
    assert "Alerts" not in ann.text
    sender = KeptAlerts()
    harness.host.services.alert_sender = sender
    bo = await AppPlayer.arrive(harness, "bo")
    await bo.press("enter", "s", "a", "1")
    await bo.sees("ntfy.invalid/wc-")
    reader = await PlainPlayer.arrive(harness, "bo")
    await reader.type("alerts test", "A test is on its way.")
    assert [alert.language for alert in sender.sent] == ["en"]


async def test_old_chat_has_its_time_and_only_what_was_missed_is_read_out_after_a_restart(harness):
    ann, bo = await harness.game("ann", "bo", setup=[c.Configure(wait=True), c.Say("first")])
    await harness.drop(bo)
    harness.clock.advance(24 * 3600)
    await ann.do(c.Say("second"))
    await harness.restart()
    reader = await PlainPlayer.arrive(harness, "bo")
    await until(lambda: "<ann> second" in reader.output)
    assert "<ann> first" not in reader.output
    times = [line.partition(" <ann>")[0] for line in (await reader.type("log")).splitlines() if "<ann>" in line]
    assert [len(time) for time in set(times)] == [len("01-15 08:00")] * 2
