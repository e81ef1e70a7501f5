"""A tournament runs to its end through late entries, absences, withdrawals and restarts."""

import pytest

from tests.harness.host import play, play_round, until
from tests.host.helpers import advance_time, next_round, placing, set_up_tournament, snapshot, until_seated
from wc_net.host.table.waits import HURRIED_SECONDS, REPEATED_TIMEOUT_SECONDS
from wc_net.host.tournament.director import BREAK_SECONDS, HURRY_AFTER_SECONDS
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.storage import tables as stored_tables


async def test_the_last_round_seats_the_leaders_together_and_the_winner_gets_a_title(harness):
    organiser, people = await set_up_tournament(harness, 9)
    await play_round(people)
    places = {each.name: each.place for each in snapshot(people[0]).standings}
    assert all(each.update.actions == (c.Ready(),) for each in people)
    await next_round(people)
    top, other = ([places[name] for name in table.players] for table in snapshot(organiser).tables)
    assert len(top) == 5
    assert max(top) <= min(other)
    await play_round(people)
    assert snapshot(organiser).stage == "finished"
    assert people[0].update.actions == ()
    assert sum(each.points for each in snapshot(organiser).standings) == pytest.approx(2 * 9 * 50)
    await people[0].do(c.AskHistory())
    history = people[0].last(m.History)
    assert history.titles[0].winners == tuple(each.name for each in snapshot(organiser).champions)
    assert {(e.name, e.points) for e in history.season.standings} == {
        (e.name, e.points) for e in snapshot(organiser).standings
    }
    for each in people:
        await each.do(c.Browse())
    await until(lambda: not stored_tables.latest(harness.store, 9))


async def test_starting_needs_four_entrants_and_the_organiser_unless_they_are_away(harness):
    organiser, people = await set_up_tournament(harness, 3, start=False)
    assert await organiser.ask(c.StartTournament()) == "too-few-entrants"
    await organiser.do(c.AddBot())
    for command in (c.StartTournament(), c.AddBot(), c.Configure(rounds=9), c.Remove("p1"), c.EndTournament()):
        assert await people[0].ask(command) == "not-organiser"
    await harness.drop(organiser)
    await advance_time(harness, 62, people[0])
    assert snapshot(people[0]).may_start
    await people[0].do(c.StartTournament())
    await until_seated(people, 1)
    assert await people[0].ask(c.StartTournament()) == "not-now"


async def test_a_tournament_is_full_at_120_entrants(harness):
    organiser, _ = await set_up_tournament(harness, 1, start=False)
    for _ in range(119):
        harness.host.handle_command(harness.host._people.everyone[0], c.AddBot())
    assert await (await harness.guest("late")).ask(c.Enter("cup")) == "tournament-full"
    await organiser.do(c.Follow("cup"))
    assert len({each.name for each in snapshot(organiser).standings}) == 120


async def test_a_table_belongs_to_the_tournament(harness):
    _organiser, (ann, *_others) = await set_up_tournament(harness, 3, bots=1)
    eve = await harness.guest("eve", c.Join(ann.table.name))
    assert eve.update.mine == ()
    assert ann.table.odds is False
    assert ann.table.take_backs is False
    assert ann.table.clock == 30
    bot = next(at for at, seat in enumerate(ann.table.seats) if seat.bot)
    assert await eve.ask(c.Sit(bot)) == "not-now"
    for command in (c.Configure(paused=True), c.Remove("p1"), c.TakeOver(), c.AddCompanion("kid"), c.Ready()):
        assert await ann.ask(command) == "not-now"
    assert await ann.ask(c.AskAdvice(ann.update.seq)) == "odds-off"


async def test_someone_late_plays_from_the_next_round_until_the_last_is_drawn(harness):
    _organiser, people = await set_up_tournament(harness)
    late = await harness.guest("late", c.Enter("cup"))
    assert late.update is None
    assert snapshot(late).entered is True
    await play_round(people)
    await next_round(people)
    await until_seated([late], 2)
    assert await (await harness.guest("later")).ask(c.Enter("cup")) == "too-late"
    await play_round([*people, late])
    assert placing(late, "late").games == 1
    assert placing(late, "p0").games == 2


async def test_an_absence_earns_nothing_and_whoever_has_gone_home_is_not_drawn_again(harness):
    organiser, (gone, *people) = await set_up_tournament(harness, 5, rounds=3)
    await harness.drop(gone)
    await advance_time(harness, 61, organiser)
    await play_round(people)
    assert placing(organiser, "p0").points == 0
    assert placing(organiser, "p0").money == 0
    assert placing(organiser, "p0").games == 0
    await next_round(people)
    assert placing(organiser, "p0").withdrawn is True
    assert len(people[0].table.seats) == 4
    back = await harness.guest("p0", c.Enter("cup"))
    await play_round(people)
    await next_round(people)
    await until_seated([back], 3)


async def test_a_short_drop_costs_nothing(harness):
    organiser, (ann, *people) = await set_up_tournament(harness)
    await harness.drop(ann)
    await advance_time(harness, 10, organiser)
    ann = await harness.guest("p0", c.Enter("cup"))
    await play_round([ann, *people])
    assert placing(ann, "p0").games == 1


async def test_withdrawing_forfeits_the_game_and_keeps_the_points(harness):
    organiser, people = await set_up_tournament(harness, 5, rounds=3)
    await play_round(people)
    points = placing(people[0], "p0").points
    await next_round(people)
    await people[0].do(c.Withdraw(), c.Enter("cup"))
    assert snapshot(people[0]).table is None
    assert sum(bool(seat.bot) for seat in people[1].table.seats) == 1
    await play_round(people[1:])
    await next_round(people[1:])
    await until_seated(people, 3)
    assert placing(organiser, "p0").points == points
    assert placing(organiser, "p0").games == 1


async def test_when_everyone_withdraws_it_ends_with_no_champion(harness):
    organiser, people = await set_up_tournament(harness)
    for each in people:
        await each.do(c.Withdraw())
    await until(lambda: snapshot(organiser).stage == "finished")
    assert snapshot(organiser).champions == ()
    assert snapshot(organiser).round == 1


async def test_the_break_ends_by_itself_but_not_while_everyone_is_away(harness):
    _organiser, people = await set_up_tournament(harness, rounds=3)
    await play_round(people)
    await advance_time(harness, BREAK_SECONDS + 1, people[0])
    await until_seated(people, 2)
    await play_round(people)
    before = snapshot(people[0]).standings
    await harness.restart(down_for=9999)
    organiser = await harness.guest("organiser", c.Follow("cup"))
    await advance_time(harness, 2 * BREAK_SECONDS, organiser)
    people = [await harness.guest(f"p{n}", c.Enter("cup")) for n in range(4)]
    assert snapshot(people[3]).round == 2
    assert snapshot(people[3]).standings == before
    await next_round(people)


async def test_a_game_that_ended_as_the_host_died_is_scored_once(harness):
    _organiser, people = await set_up_tournament(harness)
    harness.host.tournaments.stop()
    await play(people)
    for _ in range(2):
        await harness.restart()
        organiser = await harness.guest("organiser", c.Follow("cup"))
        await until(lambda organiser=organiser: not snapshot(organiser).running)
        assert [each.games for each in snapshot(organiser).standings] == [1] * 4


async def test_no_table_holds_up_the_room(harness):
    organiser, people = await set_up_tournament(harness, 8, clock=120)
    slow = [each for each in people if each.table.name == people[0].table.name]
    await play([each for each in people if each not in slow])
    await advance_time(harness, HURRY_AFTER_SECONDS + 2, organiser)
    assert slow[0].update.deadline <= HURRIED_SECONDS
    await advance_time(harness, 8 * HURRIED_SECONDS, organiser)
    assert slow[0].update.deadline <= REPEATED_TIMEOUT_SECONDS


async def test_ending_a_tournament_early_drops_the_round_under_way(harness):
    organiser, people = await set_up_tournament(harness, rounds=3)
    await play_round(people)
    await next_round(people)
    await organiser.do(c.EndTournament())
    await until(lambda: people[0].last(m.Left) and snapshot(people[0]).stage == "finished")
    assert [each.games for each in snapshot(organiser).standings] == [1] * 4
    assert stored_tables.latest(harness.store, 9) == []


async def test_an_operator_can_ban_rename_close_a_table_and_delete_a_tournament(harness):
    op = await harness.operator("op")
    organiser, people = await set_up_tournament(harness, 5)
    await op.do(c.Ban("p0"), c.RenamePerson("p1", "nice"), c.CloseTable(people[0].table.name))
    await until(lambda: not snapshot(organiser).running)
    assert "p0" not in [each.name for each in snapshot(organiser).standings]
    assert placing(organiser, "nice").games == 0
    await op.do(c.Unban("p0"))
    await until(lambda: "p0" in [each.name for each in snapshot(organiser).standings])
    await op.do(c.EndTournament("cup"))
    assert await organiser.ask(c.EndTournament("cup")) == "not-operator"
    await op.do(c.EndTournament("cup"))
    assert await organiser.ask(c.Follow("cup")) == "no-such-tournament"


async def test_an_entrant_who_links_a_device_or_erases_themselves_stays_in_the_standings(harness):
    organiser, people = await set_up_tournament(harness)
    await play_round(people)
    owner = await harness.guest("owner", c.AskLink())
    await people[0].do(c.Rejoin(owner.last(m.Link).code), c.Enter("cup"))
    await people[1].ask(c.Erase())
    await organiser.do(c.Follow("cup"))
    assert placing(organiser, "owner").games == 1
    assert placing(organiser, "Player 2").withdrawn is True
    assert len(snapshot(organiser).standings) == 4


async def test_bots_alone_play_it_out_and_win_no_title(harness):
    organiser, _ = await set_up_tournament(harness, 0, bots=13)
    await until(lambda: snapshot(organiser).stage == "finished")
    await organiser.do(c.AskHistory())
    assert [each.games for each in snapshot(organiser).standings] == [2] * 13
    assert organiser.last(m.History).titles == ()


async def test_with_a_full_disk_the_round_is_drawn_later_and_once(harness):
    organiser, people = await set_up_tournament(harness)
    await play_round(people)
    harness.db.execute("PRAGMA query_only = ON")
    for each in people:
        await each.do(c.Ready())
    await advance_time(harness, 5, organiser)
    assert snapshot(organiser).round == 1
    harness.db.execute("PRAGMA query_only = OFF")
    await advance_time(harness, 3, organiser)
    await until_seated(people, 2)


async def test_an_operator_begins_a_new_season_and_the_old_one_is_kept(harness):
    op = await harness.operator("op")
    ann, bo = await harness.game("ann", "bo", setup=[c.Configure(sprint=True), c.AddBot()])
    await play([ann, bo])
    assert await ann.ask(c.NewSeason()) == "not-operator"
    await op.do(c.NewSeason("Spring"), c.AskSeason())
    assert op.last(m.Season) == m.Season(2, 2, "Spring", (), ())
    await op.do(c.AskSeason(1))
    assert sum(each.points for each in op.last(m.Season).standings) == 100
    assert await op.ask(c.AskSeason(3)) == "no-such-season"


async def test_a_keyless_entrant_who_lost_their_code_is_let_back_in_with_their_points(harness):
    organiser, people = await set_up_tournament(harness, 3, start=False)
    kim = await harness.guest("kim", c.Enter("cup"), key=None)
    await organiser.do(c.StartTournament())
    await until_seated(everyone := [kim, *people], 1)
    await play_round(everyone)
    await next_round(everyone)
    await harness.drop(kim)
    back = await harness.guest("kim", c.Claim(), key=None)
    for each in people:
        await each.do(c.Answer(True))
    await play_round([back, *people])
    assert snapshot(back).mine.games == 2
    assert len(snapshot(back).standings) == 4


async def test_for_the_season_whoever_stays_has_beaten_whoever_left(harness):
    _organiser, people = await set_up_tournament(harness, rounds=1)
    await people[0].do(c.Withdraw())
    await play_round(people[1:])
    await people[0].do(c.AskSeason())
    assert sum(each.points for each in people[0].last(m.Season).standings) == pytest.approx(200)
