"""The daily race is the same for everyone, counts once, and is not spoiled."""

from random import Random

import pytest

from tests.harness.host import HostHarness, play, until, until_reaches
from wc_core import daily
from wc_core.bots import Level
from wc_net.host.daily import streak
from wc_net.limits import MAX_TABLES_EACH
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m

DAY = 24 * 3600


async def finish_daily_race(harness, name):
    """Connect a guest, and have them play today's race to its end with the first action offered each time."""
    guest = await harness.guest(name, c.Daily())
    await play([guest])
    await until(lambda: guest.all(m.DailyResults))
    return guest


async def test_two_hosts_give_the_same_race_through_a_restart_and_across_midnight(harness, tmp_path_factory):
    ann = await finish_daily_race(harness, "ann")
    other = HostHarness(tmp_path_factory.mktemp("other"), rng=Random(99))
    bo = await other.guest("bo", c.Daily())
    await play([bo], lambda: len(bo.view.turns) > 10)
    name = bo.table.name
    await other.restart(down_for=DAY)
    bo = await other.guest("bo", c.Join(name))
    await play([bo])
    await until(lambda: bo.all(m.DailyResults))
    assert bo.view == ann.view
    assert bo.last(m.DailyResults).day == ann.last(m.DailyResults).day
    assert bo.last(m.DailyResults).streak == 1
    await bo.do(c.Daily())
    assert bo.view.field != ann.view.field
    assert not bo.table.daily.practice
    await other.close()


def test_a_days_race_never_changes():
    game = daily.play("2027-01-15", Level.STEADY)
    assert [card.name for card in game.race.field][:2] == ["Equipoise", "Discovery"]
    assert len(game.race.turns) == 64
    assert game.money == (700, 750, 200, 200)


async def test_the_first_try_has_no_help_is_resumed_and_is_not_rated(harness):
    ann = await harness.guest("ann", c.Daily())
    await play([ann], lambda: len(ann.view.turns) > 4 and ann.view.choices)
    game = ann.table.game
    assert await ann.ask(c.AskAdvice(ann.update.seq, hint=True)) == "odds-off"
    assert await ann.ask(c.TakeBack()) == "not-now"
    await ann.do(c.Browse(), c.Daily())
    assert ann.table.game == game
    await play([ann])
    await ann.do(c.AskHistory())
    assert ann.update.result_reason == "daily"
    assert ann.last(m.History).you.rating is None


@pytest.mark.parametrize(
    "command",
    [
        c.Configure(odds=True),
        c.Configure(take_backs=True),
        c.Configure(clock=30),
        c.Assist(0),
        c.GiveSeat(1),
        c.AddBot(),
    ],
    ids=repr,
)
async def test_nothing_about_it_can_be_changed(harness, command):
    ann = await harness.guest("ann", c.Daily())
    assert await ann.ask(command) == "not-now"
    assert ann.last(m.Error).reason == "daily"


@pytest.mark.parametrize("again", [c.Ready(), c.Daily()], ids=repr)
async def test_a_later_try_is_practice_with_hints_and_leaves_the_score(harness, again):
    ann = await finish_daily_race(harness, "ann")
    first = ann.last(m.DailyResults).you
    await ann.do(again)
    assert ann.table.daily.practice
    assert ann.update.has_odds
    await until(lambda: ann.update.actions)
    await ann.do(ann.update.actions[-1])
    await play([ann])
    await ann.do(c.AskDaily())
    assert ann.last(m.DailyResults).table == (first,)


async def test_giving_up_uses_up_the_first_try(harness):
    ann = await harness.guest("ann", c.Daily(), c.Browse(give_up=True), c.AskDaily(), c.Daily())
    assert ann.last(m.DailyResults).played
    assert ann.last(m.DailyResults).you is None
    assert ann.table.daily.practice


async def test_nobody_sees_anothers_before_finishing_their_own(harness):
    ann = await finish_daily_race(harness, "ann")
    bo = await harness.guest("bo")
    looks = [c.Join(ann.table.name, watch=True), c.AskRecord(ann.table.game), c.AskReview(ann.table.game)]
    for start in (c.Browse(), c.Daily()):
        await bo.do(start, c.AskDaily())
        assert [await bo.ask(look) for look in looks] == ["not-now"] * 3
        assert bo.last(m.DailyResults).table == ()
    assert bo.last(m.Lobby).tables == ()
    await play([bo])
    await bo.do(*looks[:2], c.AskDaily())
    assert bo.update.mine == ()
    assert [score.name for score in bo.last(m.DailyResults).table] == ["ann", "bo"]


async def test_the_results_come_again_with_the_champions_score(harness):
    ann = await finish_daily_race(harness, "ann")
    await until_reaches(lambda: ann.last(m.DailyResults).champion is not None, True)
    results = ann.last(m.DailyResults)
    assert results.champion.money == daily.play(results.day, Level.CHAMPION).money[0]


async def test_banned_and_erased_players_leave_the_days_table(harness):
    operator = await harness.operator("op")
    ann, bo, _cy = [await finish_daily_race(harness, name) for name in ("ann", "bo", "cy")]
    await operator.do(c.Ban("cy"))
    await bo.ask(c.Erase())
    await ann.do(c.AskDaily())
    assert [score.name for score in ann.last(m.DailyResults).table] == ["ann"]


@pytest.mark.parametrize(
    ("days", "expected"), [([], 0), ([3], 1), ([1, 2], 2), ([1, 2, 3], 3), ([1, 3], 1), ([1], 0)], ids=str
)
def test_a_streak_runs_up_to_today_or_yesterday(days, expected):
    assert streak({f"2027-03-0{day}" for day in days}, "2027-03-03") == expected


async def test_closing_the_page_at_each_days_end_never_fills_up_a_players_seats(harness):
    for _day in range(MAX_TABLES_EACH + 1):
        ann = await finish_daily_race(harness, "ann")
        await harness.drop(ann)
        await harness.restart(down_for=DAY)
    assert ann.last(m.DailyResults).streak == MAX_TABLES_EACH + 1


async def test_linking_two_players_keeps_the_earlier_first_try(harness):
    ann = await finish_daily_race(harness, "ann")
    score = ann.last(m.DailyResults).you
    harness.clock.advance(1)
    phone = await harness.guest("phone", c.Daily(), c.AskLink())
    await ann.do(c.Rejoin(phone.last(m.Link).code), c.AskDaily())
    assert ann.last(m.DailyResults).you.money == score.money


async def test_a_try_that_is_finished_days_late_gets_no_score(harness):
    ann = await harness.guest("ann", c.Daily())
    name = ann.table.name
    await harness.restart(down_for=2 * DAY)
    ann = await harness.guest("ann", c.Join(name))
    await play([ann])
    assert (await until(lambda: ann.last(m.DailyResults))).you is None


async def test_practice_adds_nothing_to_a_players_totals_and_no_daily_race_is_in_the_season(harness):
    ann = await finish_daily_race(harness, "ann")
    await ann.do(c.Daily())
    await play([ann])
    await ann.do(c.AskHistory())
    assert ann.last(m.History).you.games == 1
    assert ann.last(m.History).season.standings == ()
