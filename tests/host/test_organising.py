"""An organiser holds a tournament, changes its rounds and corrects its results, and entrants are told what happens."""

import logging

import pytest

from tests.harness.host import play_round, until
from tests.host.helpers import advance_time, next_round, set_up_tournament, snapshot, until_seated
from wc_net.host.tournament.director import BREAK_SECONDS
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.protocol.tournaments import CorrectedTable


def points(guest):
    """Return each entrant's points, by name."""
    return {each.name: each.points for each in snapshot(guest).standings}


async def test_a_hold_keeps_the_next_round_back_through_a_restart_until_it_is_released(harness):
    organiser, people = await set_up_tournament(harness)
    assert await people[0].ask(c.Hold()) == "not-organiser"
    await organiser.do(c.Browse(), c.Hold(tournament="cup"))
    await play_round(people)
    await harness.restart()
    people = [await harness.guest(f"p{n}", c.Enter("cup"), c.Ready()) for n in range(4)]
    await advance_time(harness, BREAK_SECONDS + 2, people[0])
    assert snapshot(people[0]).held
    assert snapshot(people[0]).round == 1
    assert snapshot(people[0]).deadline is None
    await harness.guest("organiser", c.Hold(on=False, tournament="cup"))
    await until_seated(people, 2)


async def test_a_held_tournament_does_not_start(harness):
    organiser, _people = await set_up_tournament(harness, start=False)
    await organiser.do(c.Hold())
    assert await organiser.ask(c.StartTournament()) == "not-now"
    assert organiser.last(m.Error).reason == "held"


async def test_a_round_can_be_added_during_the_last_and_its_players_are_offered_it(harness):
    organiser, people = await set_up_tournament(harness, rounds=1)
    await organiser.do(c.Join(people[0].table.name, watch=True), c.Configure(rounds=2))
    await play_round(people)
    assert people[0].update.actions == (c.Ready(),)
    await next_round(people)
    assert await organiser.ask(c.Configure(rounds=1)) == "not-now"
    assert organiser.last(m.Error).reason == "round-drawn"


async def test_cutting_the_rounds_to_those_played_ends_it_and_no_other_option_changes(harness):
    organiser, people = await set_up_tournament(harness, rounds=3)
    await play_round(people)
    assert await organiser.ask(c.Configure(rounds=2, odds=True)) == "not-now"
    await organiser.do(c.Configure(rounds=1))
    await until(lambda: snapshot(organiser).stage == "finished")
    assert snapshot(organiser).champions


async def test_a_struck_result_leaves_the_standings_the_season_and_the_title(harness, caplog):
    caplog.set_level(logging.INFO)
    organiser, people = await set_up_tournament(harness, rounds=1)
    await play_round(people)
    await organiser.do(c.Strike(1), c.AskHistory())
    assert set(points(organiser).values()) == {0}
    assert all(each.corrected for each in snapshot(organiser).standings)
    assert snapshot(organiser).corrections == (CorrectedTable(1, 1, "struck"),)
    assert organiser.last(m.History).season.standings == ()
    assert organiser.last(m.History).titles == ()
    assert "round 1, table 1: struck out, by 'organiser'" in caplog.text


async def test_striking_a_running_game_ends_it_and_withdraws_nobody(harness):
    organiser, people = await set_up_tournament(harness)
    await organiser.do(c.Strike(1))
    await until(lambda: all(each.last(m.Left) for each in people))
    await next_round(people)
    assert snapshot(organiser).earlier_rounds[0][0].correction == "struck"
    assert snapshot(people[0]).earlier_rounds == ()


async def test_the_last_round_waits_for_a_cardboard_table_whose_result_scores_and_is_not_rated(harness):
    organiser, people = await set_up_tournament(harness, rounds=1)
    await organiser.do(c.Cardboard(1))
    await until(lambda: all(each.last(m.Left) for each in people))
    await harness.restart()
    organiser = await harness.guest("organiser", c.Follow("cup"))
    ann = await harness.guest("p0", c.Enter("cup"))
    await advance_time(harness, 3, organiser)
    assert snapshot(organiser).stage == "playing"
    await organiser.do(c.Cardboard(1, money={"P0": 900, "p1": 300, "p2": 300}))
    await until(lambda: snapshot(organiser).stage == "finished")
    assert points(organiser) == {"p0": 100, "p1": 25, "p2": 25, "p3": 0}
    await ann.do(c.AskHistory())
    history = ann.last(m.History)
    assert history.titles[0].winners == ("p0",)
    assert [each.points for each in history.season.standings] == [100, 25, 25]
    assert history.you.rating is None


@pytest.mark.parametrize(
    ("number", "money", "refusal"),
    [(3, {}, "no-such-table"), (1, {"p0": 1}, "too-few-names"), (1, {"p0": 1, "zed": 2}, "no-such-person")],
)
async def test_a_cardboard_result_that_makes_no_sense_is_refused(harness, number, money, refusal):
    organiser, _people = await set_up_tournament(harness)
    code = await organiser.ask(c.Cardboard(number, money=money))
    assert (organiser.last(m.Error).reason or code) == refusal


async def test_nobody_can_have_two_results_in_one_round(harness):
    organiser, _people = await set_up_tournament(harness, 8)
    first, second = snapshot(organiser).tables
    assert await organiser.ask(c.Cardboard(1, money={first.players[0]: 1, second.players[0]: 2})) == "not-now"
    assert organiser.last(m.Error).reason == "at-another-table"


async def test_whoever_is_removed_or_loses_their_tournament_is_told_once_even_if_away(harness):
    organiser, people = await set_up_tournament(harness, start=False)
    await harness.drop(people[2])
    await organiser.do(c.Remove("p0"))
    await until(lambda: people[0].last(m.Dismissed) == m.Dismissed("removed", "Cup"))
    await organiser.do(c.EndTournament())
    await until(lambda: people[1].last(m.Dismissed) == m.Dismissed("deleted", "Cup"))
    await harness.restart()
    returned = await harness.guest("p2", c.Browse(), c.Join("friday"))
    assert returned.all(m.Dismissed) == [m.Dismissed("deleted", "Cup")]
    assert organiser.all(m.Dismissed) == []


async def test_entering_again_in_a_break_does_not_go_back_to_the_last_payout(harness):
    _organiser, people = await set_up_tournament(harness)
    await play_round(people)
    await people[0].do(c.Withdraw())
    updates = len(people[0].all(m.Update))
    await people[0].do(c.Enter("cup"))
    assert len(people[0].all(m.Update)) == updates


async def test_whoever_is_left_out_of_a_cardboard_result_stays_at_the_table_and_is_marked(harness):
    organiser, _people = await set_up_tournament(harness)
    assert await organiser.ask(c.Cardboard(1, money={"p0": 900, "P0": 1, "p1": 300})) == "bad-message"
    await organiser.do(c.Cardboard(1, money={"p0": 900, "p1": 300}))
    assert sorted(snapshot(organiser).tables[0].players) == ["p0", "p1", "p2", "p3"]
    assert all(each.corrected for each in snapshot(organiser).standings)


async def test_an_entrant_can_release_the_hold_of_an_organiser_who_was_erased(harness):
    organiser, people = await set_up_tournament(harness)
    await organiser.do(c.Hold())
    await organiser.ask(c.Erase())
    await people[0].do(c.Hold(on=False))
    assert not snapshot(people[0]).held
