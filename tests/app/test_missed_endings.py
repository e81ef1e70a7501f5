"""Whoever played a game sees its last payout and its standings once, whenever they return."""

import pytest

from tests.harness.host import play, until
from tests.harness.plain import PlainPlayer
from tests.harness.player import AppPlayer
from tests.host.helpers import ask_for_link_code
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m


async def finish_and_drop(harness):
    """Have ann and bo finish a sprint, and then drop ann's connection. Return bo."""
    ann, bo = await harness.game("ann", "bo", setup=[c.Configure(sprint=True)])
    await play([ann, bo])
    await harness.drop(ann)
    return bo


async def drop(player):
    """Close an app's connection without its leaving, and wait for the app to end."""
    player.session.connection.close()
    await player.task


async def see_the_end(ann):
    """Check that the payout is on screen, and go on to the standings."""
    await ann.sees("Payout")
    await ann.press("enter")
    await ann.sees("Final standings")


async def test_after_a_rivals_rematch_the_end_is_shown_and_r_joins_in(harness):
    bo = await finish_and_drop(harness)
    await bo.do(c.Ready())
    ann = await AppPlayer.arrive(harness, "ann")
    await see_the_end(ann)
    await ann.press("r")
    assert ann.screen == "Bets"


@pytest.mark.parametrize("rematch", [True, False])
async def test_the_end_is_not_shown_twice(harness, rematch):
    bo = await finish_and_drop(harness)
    if rematch:
        await bo.do(c.Ready())
    ann = await AppPlayer.arrive(harness, "ann")
    await see_the_end(ann)
    await drop(ann)
    ann = await AppPlayer.arrive(harness, "ann")
    assert ann.screen == ("WaitingRoom" if rematch else "Lobby")


async def test_a_reload_at_the_standings_stays_at_the_standings(harness):
    await finish_and_drop(harness)
    ann = await AppPlayer.arrive(harness, "ann", "friday")
    await see_the_end(ann)
    await drop(ann)
    assert (await AppPlayer.arrive(harness, "ann", "friday")).screen == "Standings"


async def test_the_end_is_shown_after_the_table_has_closed_and_the_host_has_restarted(harness):
    bo = await finish_and_drop(harness)
    harness.clock.advance(harness.host.services.grace)
    await bo.do(c.Browse())
    assert not harness.store.query("SELECT 1 FROM tables")
    await harness.restart()
    ann = await AppPlayer.arrive(harness, "ann")
    await see_the_end(ann)
    await ann.press("enter")
    assert ann.screen == "Lobby"


async def test_an_erased_rivals_name_is_not_in_a_missed_ending(harness):
    bo = await finish_and_drop(harness)
    await bo.ask(c.Erase())
    ann = await harness.guest("ann", c.Browse())
    assert [seat.name for seat in ann.last(m.Ending).update.table.seats] == ["ann", "Player 2"]


async def test_a_missed_ending_follows_a_merge(harness):
    await finish_and_drop(harness)
    cy = await harness.guest("cy", c.Rename("cy"))
    ann = await harness.guest("ann", c.Rejoin(await ask_for_link_code(cy)), c.Browse())
    assert ann.last(m.Ending).update.mine == (0,)


async def test_leaving_a_finished_table_counts_as_having_seen_its_end(harness):
    bo = await finish_and_drop(harness)
    await bo.do(c.Browse(), c.Browse())
    assert bo.last(m.Ending) is None


async def test_plain_mode_reads_out_a_missed_ending_once(harness):
    bo = await finish_and_drop(harness)
    await bo.do(c.Ready())
    ann = await PlainPlayer.arrive(harness, "ann")
    await until(lambda: "Final standings" in ann.output)
    await until(lambda: not harness.store.query("SELECT 1 FROM unseen_endings"))
    assert ann.output.count("Payout:") == 1
    assert "Press Enter when you are ready" in ann.output.splitlines()[-1]


async def test_enter_joins_a_rematch_that_a_rival_has_asked_for(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday", clock=harness.clock)
    bo = await harness.guest("bo", c.Join("friday"))
    ann.session.send(c.Configure(sprint=True))
    await until(lambda: bo.table.sprint)
    await bo.do(c.Ready())
    while ann.screen != "Standings":
        await (bo.do(bo.update.actions[0]) if bo.update.actions and not bo.view.payout else ann.press("enter"))
        await ann.settles()
    await bo.do(c.Ready())
    await ann.sees("Press Enter to join")
    harness.clock.advance(1)
    await ann.press("enter")
    await until(lambda: bo.table.stage == "playing")
    assert bo.table.games == 1
