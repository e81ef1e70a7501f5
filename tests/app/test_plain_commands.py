"""What plain mode's commands do at a table and in a review."""

import pytest

from tests.app.test_actions import (
    as_an_operator,
    at_a_bet,
    at_a_tournaments_table,
    in_a_replay,
    in_a_review,
    in_a_tournament,
    in_the_lobby,
    in_the_waiting_room,
)
from tests.harness.host import play
from tests.harness.plain import PlainPlayer
from wc_net.protocol import commands as c


def own_bets(harness):
    """Return the horse and the chip of each of the first seat's bets."""
    return [(bet.horse, bet.chip) for bet in harness.table().game.race.bets if bet.seat == 0]


async def test_a_seat_is_given_up_only_with_yes(harness):
    ann = await at_a_bet(harness)
    assert "To do it, type: giveup yes" in await ann.type("giveup")
    assert ann.session.table_session.is_in_a_game
    await ann.type("giveup yes", "Lobby.")
    assert not any(table.mine for table in ann.session.lobby.tables)


@pytest.mark.parametrize("arrive", [in_the_waiting_room, at_a_bet])
async def test_private_on_makes_this_table_private(harness, arrive):
    ann = await arrive(harness)
    await ann.type("private on")
    table = ann.session.table_session.latest.table
    assert f"Private: {table.code}." in ann.output
    assert table.name == "friday"
    assert table.code in await ann.type("seats")
    await ann.type("private off")
    assert ann.session.table_session.latest.table.code is None


async def test_private_with_a_name_does_not_leave_a_table(harness):
    ann = await at_a_bet(harness)
    assert await ann.type("private saturday") == "Type it like this: private on|off\n"
    assert ann.session.table_session.latest.table.name == "friday"


async def test_private_with_a_name_makes_a_table_from_the_lobby(harness):
    ann = await in_the_lobby(harness)
    await ann.type("private saturday night")
    assert ann.session.table_session.latest.table.title == "saturday night"
    assert ann.session.table_session.latest.table.code


async def test_the_invitation_is_repeated(harness):
    harness.web = "http://192.0.2.1:2280"
    ann = await at_a_bet(harness)
    said = await ann.type("invite")
    assert "join friday" in said
    assert "http://192.0.2.1:2280/join/friday" in said


async def test_the_log_is_read_again(harness):
    ann = await at_a_bet(harness)
    await ann.type("say good luck", "<ann> good luck")
    said = await ann.type("log")
    assert "in the gates" in said
    assert said.endswith("<ann> good luck\n")


async def test_each_horses_present_payout_is_told(harness):
    ann = await at_a_bet(harness)
    await ann.type("7 2")
    await ann.type("", "Your bet")
    lines = (await ann.type("pays")).splitlines()
    rates = ann.session.table_session.latest.view.rates(7)
    unbacked = set(range(1, 8)) - {bet.horse for bet in ann.session.table_session.latest.view.bets}
    assert len(lines) == 8
    assert lines[min(unbacked)].endswith("Win $500, Place $350, Show $250.")
    assert rates[0] < 500
    assert lines[7].endswith(f"(7): Win ${rates[0]}, Place ${rates[1]}, Show ${rates[2]}.")


async def test_a_bots_level_is_told(harness):
    ann = await PlainPlayer.arrive(harness, "ann", "friday")
    await ann.type("bot novice")
    assert "2: Dusty, novice bot" in await ann.type("seats")


async def test_a_different_bet_replaces_the_one_that_is_being_confirmed(harness):
    ann = await at_a_bet(harness)
    await ann.type("3 2", "(3)? It is final")
    await ann.type("5 1", "(5)? It is final")
    await ann.type("5 1", "(5)? It is final")
    await ann.type("")
    assert own_bets(harness) == [(5, 1)]


async def test_after_an_impossible_bet_the_one_before_it_is_not_left_pending(harness):
    ann = await at_a_bet(harness)
    await ann.type("3 2", "It is final")
    await ann.type("9 1", "Your bet")
    await ann.type("", "It is final")
    assert own_bets(harness) == []


async def test_covered_chips_are_not_said(harness):
    ann = await PlainPlayer.arrive(harness, "ann", "friday")
    for line in ("bot", "variant 2", "cover"):
        await ann.type(line)
    await ann.type("", "You hold ?, ?, ?, ?.")
    said = await ann.type("7 2", "Bet ? on")
    assert "$" not in said
    await ann.type("", "Your bet")
    assert "ann face down" in await ann.type("bets")
    await ann.type("uncover")
    assert "ann 2" in await ann.type("bets")


async def test_a_changed_option_is_told(harness):
    ann = await in_the_waiting_room(harness)
    assert "Turn clock: 45 s." in await ann.type("clock 45")


@pytest.mark.parametrize(
    ("line", "usage"),
    [("clock soon", "clock SECONDS"), ("bot genius", "bot [novice|steady|expert|champion]"), ("give 9", "give [SEAT]")],
)
async def test_wrong_arguments_get_the_usage(harness, line, usage):
    ann = await in_the_waiting_room(harness)
    assert f"Type it like this: {usage}" in await ann.type(line)


async def test_a_command_for_another_place_says_so(harness):
    ann = await in_the_waiting_room(harness)
    assert "for another part of the game" in await ann.type("tables")


async def test_a_command_that_is_not_the_players_to_give_gets_the_hosts_reason(harness):
    await harness.guest("bo", c.Join("friday"))
    ann = await PlainPlayer.arrive(harness, "ann", "friday")
    assert await ann.type("clock 30") == "Only the table's owner can do that.\n"


async def test_the_last_prompt_offers_the_review(harness):
    ann = await in_a_review(harness)
    assert await ann.type("back") == "Type rematch, review or lobby, or press Enter to quit.\n"


async def test_a_replay_goes_forward_and_back(harness):
    ann = await in_a_replay(harness)
    first_bet = await ann.type("", "Step 2 of")
    await ann.type("", "Step 3 of")
    assert (await ann.type("previous")).endswith(first_bet)
    assert "Final standings" in await ann.type("last", "That was the last step.")
    await ann.type("", "Turning points")


async def test_a_review_goes_to_one_of_its_moments(harness):
    ann = await in_a_review(harness)
    listed = (await ann.type("go")).splitlines()
    mistake = next(line for line in listed if "gave away" in line)
    await ann.type(mistake.partition(":")[0], "which gives away")


async def test_a_rematch_ends_the_review(harness):
    ann = await in_a_replay(harness)
    await ann.type("rematch", "Your bet")
    assert ann.state.place is ann.session.table_session


@pytest.mark.parametrize(
    ("arrive", "line", "answer"),
    [
        (at_a_bet, "cover", "You have no hidden chips."),
        (in_a_replay, "hint", "Odds and hints are off"),
        (in_the_waiting_room, "hint", "A hint is for when you have a bet or a move to choose."),
        (in_the_lobby, "private on", "You are not at a table."),
        (in_the_lobby, "review", "You have not finished a game yet."),
        (in_the_lobby, "set speed", "Speed: slow."),
        (in_the_lobby, "set theme pink", "Type one of these: dark, light, colour-blind."),
        (in_a_tournament, "clock off", "Turn clock: 120 s."),
        (in_a_replay, "go 1", "Step "),
        (at_a_tournaments_table, "invite", "tournament cup"),
        (as_an_operator, "person bo", "rename bo = NEW: Rename"),
        (in_the_waiting_room, "clock 601", "Type it like this: clock SECONDS"),
        (in_the_waiting_room, "give 5", "There is no such seat."),
    ],
    ids=lambda value: getattr(value, "__name__", value),
)
async def test_a_command_gets_an_answer_that_suits_its_place(harness, arrive, line, answer):
    player = await arrive(harness)
    assert answer in await player.type(line, answer)


async def test_someone_who_comes_in_mid_race_hears_how_the_game_stands(harness):
    people = await harness.game("bo", "cy")
    await play(people, lambda: people[0].view.turns)
    ann = await PlainPlayer.arrive(harness, "ann", "friday")
    assert "Race 1 of 3" in ann.output
    assert "(7): no chips." in ann.output
    assert "Money: bo $0, cy $0." in ann.output
    assert "Waiting for " in await ann.type("")


async def test_a_turn_ends_a_review_without_reading_it_again(harness):
    ann = await in_a_review(harness)
    start = len(ann.output)
    ann.session.send(c.QuickGame())
    await ann.type("seats", "Your bet")
    assert "Turning points" not in ann.output[start:]
