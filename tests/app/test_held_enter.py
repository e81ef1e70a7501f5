"""Enter that is held down, or typed ahead, never makes a choice that the player has not seen."""

import pytest

from tests.harness.player import at_table, press_enter
from tests.harness.venue import StoppedClock
from wc_net.clock import Speed


async def test_keys_pressed_before_a_choice_is_drawn_are_dropped(venue):
    ann = await at_table(venue)
    bets = venue.table().game.race.bets
    await ann.type("\r" * 10)
    await ann.press("escape")
    assert venue.table().game.race.bets == bets


async def at_normal_speed(venue, arrive):
    """Start an app with `arrive` and set it to normal speed. Return it and its clock.

    The clock moves only when the test says, so the test decides exactly when each key comes.
    """
    clock = StoppedClock()
    ann = await arrive(venue, clock=clock)
    ann.session.settings.suggested["speed"] = Speed.NORMAL
    clock.advance(5)
    return ann, clock


async def hold_enter(player, clock, delay, interval):
    """Hold Enter down for a second and a half, on a keyboard that repeats after `delay` and at every `interval`."""
    for pause in [delay, *[interval] * int((1.5 - delay) / interval), 1]:
        await player.press("enter")
        clock.advance(pause)
    await player.settles()


@pytest.mark.parametrize(("delay", "interval"), [(0.25, 0.033), (0.5, 0.09), (0.66, 0.04), (0.03, 0.03)])
async def test_holding_enter_stops_at_it_is_final(venue, delay, interval):
    ann, clock = await at_normal_speed(venue, at_table)
    seq = venue.table().state.seq
    await hold_enter(ann, clock, delay, interval)
    assert venue.table().state.seq == seq
    assert "It is final" in ann.text
    await ann.press("enter")
    assert venue.table().state.seq > seq


async def test_two_presses_place_a_bet_unless_the_second_is_taken_back(venue):
    ann, clock = await at_normal_speed(venue, at_table)
    seq = venue.table().state.seq
    for then, placed in [(["escape"], False), ([], True)]:
        await ann.press("enter")
        clock.advance(0.3)
        await ann.press("enter", *then)
        clock.advance(0.2)
        await ann.settles()
        assert (venue.table().state.seq > seq) == placed


async def test_at_instant_speed_a_quick_enter_is_never_ignored(venue):
    ann = await at_table(venue, clock=StoppedClock())
    await press_enter([ann], lambda player: player.screen == "Race")


async def test_one_enter_rolls_at_once_and_holding_it_moves_no_horse(venue):
    async def arrive(venue, **options):
        ann = await at_table(venue, **options)
        await press_enter([ann], lambda player: "Press Enter to roll" in player.text)
        return ann

    ann, clock = await at_normal_speed(venue, arrive)
    # Pretend that the prompt has only just appeared, straight after another Enter.
    ann.app.main_screen._choice_shown_at = ann.state.enter_guard.pressed_at = clock.now()
    turns = venue.table().game.race.turns
    await hold_enter(ann, clock, 0.5, 0.04)
    assert venue.table().game.phase == "moving"
    assert venue.table().game.race.turns == turns
