"""Enter that is held down, or typed ahead, never makes a choice that the player has not seen."""

import pytest

from tests.harness.host import ManualClock, until
from tests.harness.player import on_my_bet, press_enter
from wc_net.clock import Speed
from wc_net.protocol import commands as c


async def test_keys_pressed_before_a_choice_is_drawn_are_dropped(harness):
    ann = await on_my_bet(harness)
    bets = harness.table().game.race.bets
    await ann.type("\r" * 10)
    await ann.press("escape")
    assert harness.table().game.race.bets == bets


async def at_normal_speed(harness, arrive):
    """Start an app with `arrive` and set it to normal speed. Return it and its clock.

    The clock moves only when the test says, so the test decides exactly when each key comes.
    """
    clock = ManualClock()
    ann = await arrive(harness, clock=clock)
    ann.session.send(c.Configure(speed=Speed.NORMAL))
    await until(lambda: ann.session.settings.suggested["speed"] == Speed.NORMAL)
    clock.advance(5)
    return ann, clock


async def hold_enter(player, clock, delay, interval):
    """Hold Enter down for a second and a half, on a keyboard that repeats after `delay` and at every `interval`."""
    for pause in [delay, *[interval] * int((1.5 - delay) / interval), 1]:
        await player.press("enter")
        clock.advance(pause)
    await player.settles()


@pytest.mark.parametrize(("delay", "interval"), [(0.25, 0.033), (0.5, 0.09), (0.66, 0.04), (0.03, 0.03)])
async def test_holding_enter_stops_at_it_is_final(harness, delay, interval):
    ann, clock = await at_normal_speed(harness, on_my_bet)
    seq = harness.table().state.seq
    await hold_enter(ann, clock, delay, interval)
    assert harness.table().state.seq == seq
    assert "It is final" in ann.text
    await ann.press("enter")
    assert harness.table().state.seq > seq


async def test_two_presses_place_a_bet_unless_the_second_is_taken_back(harness):
    ann, clock = await at_normal_speed(harness, on_my_bet)
    seq = harness.table().state.seq
    for then, placed in [(["escape"], False), ([], True)]:
        await ann.press("enter")
        clock.advance(0.3)
        await ann.press("enter", *then)
        clock.advance(0.2)
        await ann.settles()
        assert (harness.table().state.seq > seq) == placed


async def test_at_instant_speed_a_quick_enter_is_never_ignored(harness):
    ann = await on_my_bet(harness, clock=ManualClock())
    await press_enter([ann], lambda player: player.screen == "Race")


async def test_one_enter_rolls_at_once_and_holding_it_moves_no_horse(harness):
    async def arrive(harness, **options):
        ann = await on_my_bet(harness, **options)
        ann.session.settings.chosen["auto-roll"] = "off"
        await press_enter([ann], lambda player: "Press Enter to roll" in player.text)
        return ann

    ann, clock = await at_normal_speed(harness, arrive)
    # Pretend that the prompt has only just appeared, straight after another Enter.
    ann.app.main_screen._choice_shown_at = ann.state.enter_guard.pressed_at = clock.now()
    turns = harness.table().game.race.turns
    await hold_enter(ann, clock, 0.5, 0.04)
    assert harness.table().game.phase == "moving"
    assert harness.table().game.race.turns == turns
