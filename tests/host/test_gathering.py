"""Playing with the others: which table a guest is taken to, when it starts, and what a latecomer gets."""

import pytest

from tests.harness.host import play, until
from wc_core.bots import Level
from wc_core.components import Variant
from wc_net.clock import Speed
from wc_net.host.table.waits import GATHERING_SECONDS
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m


@pytest.fixture
def host(harness):
    """Provide a host that has countdowns, and whose bots wait for its clock."""
    harness.host.services.speed = Speed.NORMAL
    return harness


async def ready_to_play(harness, *names):
    """Have each of these guests ask to play with the others, and say that they are ready."""
    return [await harness.guest(name, c.Gather(), c.Ready()) for name in names]


async def after(harness, seconds, guest):
    """Let some seconds pass, and wait until this guest has been told of whatever happened."""
    harness.clock.advance(seconds)
    await guest.do(c.Ping())


def names_at(guest):
    return [seat.name for seat in guest.table.seats]


async def test_friends_end_up_at_one_table(host):
    ann, _bo, _cy = await ready_to_play(host, "ann", "bo", "cy")
    assert names_at(ann) == ["ann", "bo", "cy"]


async def test_the_countdown_runs_from_the_latest_arrival_and_the_table_fills_to_four(host):
    ann = await host.guest("ann", c.Gather(Level.NOVICE), c.Ready())
    await after(host, GATHERING_SECONDS - 1, ann)
    (bo,) = await ready_to_play(host, "bo")
    assert bo.update.deadline == GATHERING_SECONDS
    await after(host, GATHERING_SECONDS - 1, ann)
    assert ann.table.stage == "waiting"
    await after(host, 1, ann)
    assert ann.table.stage == "playing"
    assert [seat.bot for seat in ann.table.seats] == [None, None, "novice", "novice"]


async def test_after_the_countdown_the_table_waits_for_whoever_is_not_ready(host):
    (ann,) = await ready_to_play(host, "ann")
    bo = await host.guest("bo", c.Gather())
    await after(host, 2 * GATHERING_SECONDS, ann)
    assert ann.table.stage == "waiting"
    await bo.do(c.Ready())
    assert bo.table.stage == "playing"


async def test_there_is_no_countdown_on_an_instant_host(harness):
    (ann,) = await ready_to_play(harness, "ann")
    assert ann.table.stage == "playing"
    assert len(ann.table.seats) == 4


async def test_only_the_owner_starts_at_once(host):
    ann, bo = await ready_to_play(host, "ann", "bo")
    assert await bo.ask(c.Start()) == "not-owner"
    await ann.do(c.Configure(level=Level.NOVICE), c.Start())
    assert ann.table.stage == "playing"
    assert ann.table.seats[-1].bot == "novice"


async def test_a_hold_lasts_through_a_restart_and_ends_with_a_new_countdown(host):
    host.options["speed"] = Speed.NORMAL
    (ann,) = await ready_to_play(host, "ann")
    await ann.do(c.Hold())
    await host.restart()
    ann = await host.guest("ann", c.Join("ascot"))
    await after(host, 3 * GATHERING_SECONDS, ann)
    assert ann.table.stage == "waiting"
    await ann.do(c.Hold(on=False))
    assert ann.update.deadline == GATHERING_SECONDS


async def test_a_named_table_is_joined_but_has_no_countdown(host):
    ann = await host.guest("ann", c.Join("friday"), c.Ready())
    assert await ann.ask(c.Start()) == "not-now"
    (bo,) = await ready_to_play(host, "bo")
    assert bo.table.name == "friday"
    assert bo.table.stage == "playing"
    assert names_at(bo) == ["ann", "bo"]


async def test_private_deserted_and_solo_tables_are_passed_over(host):
    await host.guest("ann", c.NewTable("secret", private=True))
    await host.drop(await host.guest("bo", c.Join("deserted")))
    await host.guest("cy", c.QuickGame())
    di = await host.guest("di", c.Browse())
    assert di.last(m.Lobby).gather_at is None
    await di.do(c.Gather())
    assert names_at(di) == ["di"]


async def test_someone_who_was_removed_opens_another_table(host):
    ann, bo = await ready_to_play(host, "ann", "bo")
    await ann.do(c.Remove("bo"))
    await bo.do(c.Gather())
    assert names_at(bo) == ["bo"]


async def test_a_player_goes_back_to_their_own_game_with_the_others(host):
    _ann, bo = await host.game("ann", "bo")
    await ready_to_play(host, "cy")
    await bo.do(c.Browse())
    assert bo.last(m.Lobby).gather_at == "friday"
    await bo.do(c.Gather())
    assert bo.update.mine == (1,)


async def test_a_rematch_has_no_second_countdown_and_a_newcomer_takes_a_bots_place(host):
    (ann,) = await ready_to_play(host, "ann")
    await ann.do(c.Configure(sprint=True, speed=Speed.INSTANT), c.Ready())
    await after(host, GATHERING_SECONDS, ann)
    await play([ann])
    await ann.do(c.Ready())
    assert ann.table.stage == "playing"
    await play([ann])
    bo = await host.guest("bo", c.Gather())
    assert names_at(bo) == ["ann", "bo", "Clover", "Pepper"]


async def test_someone_seconds_late_is_taken_to_the_game_and_can_have_a_bots_seat(host):
    (ann,) = await ready_to_play(host, "ann")
    await ann.do(c.Start())
    bo = await host.guest("bo", c.Gather())
    assert bo.update.late
    assert bo.table.latecomers == ("bo",)
    await bo.do(c.Sit(1))
    assert not bo.update.late
    assert bo.table.latecomers == ("bo",)


async def test_dealing_again_seats_the_latecomer_in_a_fresh_game_that_is_rated(harness):
    ann, bo = await harness.game("ann", "bo", setup=[c.Configure(sprint=True)])
    await play([ann, bo], lambda: len(ann.view.bets) == 2)
    first_game = ann.table.game
    await harness.guest("eve", c.Join("friday", watch=True))
    assert await ann.ask(c.DealAgain()) == "not-now"
    cy = await harness.guest("cy", c.Join("friday"))
    await ann.do(c.DealAgain())
    assert names_at(ann) == ["ann", "bo", "cy"]
    assert ann.view.bets == ()
    assert harness.store.column("SELECT id FROM games") == [ann.table.game]
    assert ann.table.game != first_game
    await play([ann, bo, cy])
    assert cy.update.result_reason is None


async def test_a_game_that_was_dealt_again_comes_back_after_a_restart(harness):
    ann, _bo = await harness.game("ann", "bo", setup=[c.Configure(variants=(Variant.HIDDEN_BETS,))])
    await harness.guest("cy", c.Join("friday"))
    await ann.do(c.DealAgain())
    field = ann.view.field
    await harness.restart()
    cy = await harness.guest("cy", c.Join("friday"))
    assert cy.update.mine == (2,)
    assert cy.view.field == field


async def test_it_is_too_late_to_deal_again_after_the_first_roll(harness):
    ann, bo = await harness.game("ann", "bo")
    await harness.guest("cy", c.Join("friday"))
    await play([ann, bo], lambda: ann.view.phase == "rolling")
    assert ann.table.latecomers == ("cy",)
    await play([ann, bo], lambda: ann.view.roll)
    assert ann.table.latecomers == ()
    assert await ann.ask(c.DealAgain()) == "not-now"


async def test_adding_a_bot_never_starts_a_game(harness):
    ann = await harness.guest("ann", c.Join("friday"), c.Ready(), c.AddBot())
    assert ann.table.stage == "waiting"
    assert ann.update.actions == (c.Ready(),)


@pytest.mark.parametrize("how", ["leaves", "is removed", "gives way to a bot"])
async def test_losing_the_last_unready_person_never_starts_a_game(harness, how):
    ann, bo, cy = [await harness.guest(name, c.Join("friday")) for name in ("ann", "bo", "cy")]
    await ann.do(c.Ready())
    await bo.do(c.Ready())
    if how == "leaves":
        await cy.do(c.Browse())
    else:
        await ann.do(c.Remove("cy") if how == "is removed" else c.GiveSeat(2))
    await until(lambda: not ann.seat("cy"))
    assert ann.table.stage == "waiting"
    await ann.do(c.Ready())
    assert ann.table.stage == "playing"


async def test_players_keep_their_marks_when_another_leaves(harness):
    ann, bo, cy = await harness.game("ann", "bo", "cy", setup=[c.Configure(sprint=True)])
    await play([ann, bo, cy])
    await ann.do(c.Browse())
    await harness.guest("di", c.Join("friday"))
    await until(lambda: bo.seat("di"))
    assert [(seat.name, seat.mark) for seat in bo.table.seats] == [("bo", 1), ("cy", 2), ("di", 0)]


async def test_an_abandoned_solo_game_is_only_in_its_own_players_list(harness):
    ann = await harness.guest("ann", c.QuickGame())
    bo = await harness.guest("bo", c.Browse())
    assert len(bo.last(m.Lobby).tables) == 1
    await ann.do(c.Browse())
    await after(harness, 1, bo)
    assert bo.last(m.Lobby).tables == ()
    assert len(ann.last(m.Lobby).tables) == 1
    await harness.restart()
    assert (await harness.guest("bo", c.Browse())).last(m.Lobby).tables == ()


async def test_a_fifth_friend_who_is_seconds_late_is_a_latecomer_although_there_is_no_bot(host):
    owner, *_others = [await host.guest(name, c.Gather(), c.Ready()) for name in ("ann", "bo", "cy", "di")]
    await owner.do(c.Start())
    late = await host.guest("ed", c.Gather())
    assert late.table.name == owner.table.name
    assert late.table.latecomers == ("ed",)
