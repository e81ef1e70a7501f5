"""Getting a game started with friends, in the app and in plain mode."""

from tests.harness.host import until
from tests.harness.plain import PlainPlayer
from tests.harness.player import AppPlayer
from wc_net.clock import Speed
from wc_net.host.table.waits import GATHERING_SECONDS
from wc_net.protocol import commands as c


async def gather(harness, name, **options):
    """Start an app on a host that has countdowns, and press Enter for the name and in the lobby."""
    harness.host.services.speed = Speed.NORMAL
    player = await AppPlayer.arrive(harness, name, **options)
    # Without animations, keys need no pause between them.
    player.session.settings.chosen["speed"] = "instant"
    await player.press("enter", "enter")
    return player


async def test_the_lobbys_first_row_says_who_is_waiting(harness):
    await gather(harness, "ann")
    bo = await AppPlayer.arrive(harness, "bo")
    await bo.press("enter")
    assert "Waiting at Ascot: ann." in bo.text


async def test_the_countdown_is_shown_and_enter_never_cuts_it_short(harness):
    ann = await gather(harness, "ann")
    await ann.press("enter", "enter", "enter")
    assert "Starting in" in ann.text
    assert "free, or a bot: steady" in ann.text
    harness.clock.advance(GATHERING_SECONDS)
    await until(lambda: ann.screen == "Bets")


async def test_the_owner_holds_the_start_and_then_starts_at_once(harness):
    ann = await gather(harness, "ann")
    bo = await gather(harness, "bo")
    await ann.press("h", "d")
    await bo.sees("The start is on hold.")
    assert "free, or a bot: expert" in bo.text
    await ann.press("o")
    await until(lambda: bo.screen == "Bets")


async def test_enter_takes_the_seat_that_a_latecomer_is_offered(harness):
    await harness.game("ann", "bo", setup=[c.AddBot()])
    cy = await AppPlayer.arrive(harness, "cy", "friday")
    await cy.sees("Press Enter to take Dusty's seat.")
    await cy.press("enter")
    assert cy.table_session.latest.mine == (2,)


async def test_the_owner_is_told_of_a_latecomer_and_deals_again(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday")
    await ann.press("b", "enter")
    cy = await harness.guest("cy", c.Join("friday"))
    await ann.sees("cy came late: d deals again.")
    await ann.press("d", "y")
    await until(lambda: cy.update.mine == (2,))
    await ann.press("l")
    assert "The cards are dealt again" in ann.text


async def test_a_new_games_rules_and_bots_are_chosen_in_one_menu(harness):
    ann = await AppPlayer.arrive(harness, "ann", size=(40, 29))
    await ann.press("enter", "a")
    assert "Crowded track: no blocking" in ann.text
    await ann.press("r", "3", "d", "d", "d", "g")
    table = ann.table_session.latest.table
    assert table.sprint
    assert table.variants == ("crowded-track",)
    assert table.seats[1].bot == "novice"


async def test_in_play_enter_is_still_a_game_against_bots(harness):
    ann = await AppPlayer.arrive(harness, "ann", alone=True)
    await ann.press("enter", "enter")
    assert ann.screen == "Bets"


async def test_plain_mode_gathers_and_says_only_what_has_changed(harness):
    harness.host.services.speed = Speed.NORMAL
    ann = await PlainPlayer.arrive(harness, "ann")
    await ann.type("", "The table fills to four with steady bots.")
    await ann.type("", "Starting in 20 s.")
    start = len(ann.output)
    await harness.guest("bo", c.Gather())
    await until(lambda: "2: bo." in ann.output)
    assert "1: ann" not in ann.output[start:]
    await ann.type("start", "the horses are in the gates")


async def test_plain_mode_offers_a_latecomer_a_seat(harness):
    await harness.game("ann", "bo", setup=[c.AddBot()])
    cy = await PlainPlayer.arrive(harness, "cy", "friday")
    await until(lambda: "Press Enter to take Dusty's seat." in cy.output)
    await cy.type("", "cy takes over from Dusty.")
