"""How an update is animated, and the commentary that goes with it."""

import itertools

import pytest

from tests.harness.games import updates
from tests.harness.host import play, until
from tests.harness.player import XTERM, AppPlayer
from wc_core.components import Variant
from wc_core.events import CameHome, Moved, PaceTaken, RaceEnded, Rolled
from wc_net.clock import Speed
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_tui.client import commentary
from wc_tui.client.animation import animate
from wc_tui.client.playback import Playback
from wc_tui.client.settings import Settings
from wc_tui.drawing.highlight import draw_highlight
from wc_tui.text.i18n import translator

ENGLISH = translator("en")


def last_animation_of(name, is_wanted):
    """Return the last update of a recorded game that has a wanted event, and the beats that animate it."""
    game_updates = updates(name)
    index = max(index for index, update in enumerate(game_updates) if any(map(is_wanted, update.events)))
    return game_updates[index], list(animate(game_updates[index - 1], game_updates[index]))


def test_a_blocked_horse_runs_up_and_falls_back():
    def falls_back_three(event):
        return isinstance(event, Moved) and event.aim - event.end == 3

    update, beats = last_animation_of("blocked-falls-back-three", falls_back_three)
    move = update.events[0]
    path = [beat.scene.view.positions[move.horse - 1] for beat in beats]
    assert path == [*range(move.start + 1, move.aim), *range(move.aim, move.end - 1, -1)]


def beats_of(name, event_type):
    """Return the beats that animate the last event of this type in a recorded game."""
    _update, beats = last_animation_of(name, lambda event: isinstance(event, event_type))
    return beats


def test_the_die_tumbles():
    assert len({beat.scene.tumbling for beat in beats_of("game-classic", Rolled)}) == 4


@pytest.mark.parametrize("event_type", [PaceTaken, CameHome])
def test_taking_the_pace_chip_and_finishing_each_have_a_banner(event_type):
    assert any(beat.scene.banner for beat in beats_of("game-classic", event_type))


def test_hidden_chips_are_turned_over_one_by_one_and_only_at_the_payout():
    beats = beats_of("game-hidden-bets", RaceEnded)
    assert {beat.scene.turned for beat in beats if beat.scene.view.payout} == set(range(8))
    assert all(None in {bet.chip for bet in beat.scene.view.bets} for beat in beats if not beat.scene.view.payout)


def test_winnings_are_counted_up_in_steps():
    assert len({beat.scene.counted for beat in beats_of("game-hidden-bets", RaceEnded)}) > 5


def test_a_win_names_its_backers_and_what_they_get():
    game_updates = updates("game-betting-slips")
    index = next(
        index for index, update in enumerate(game_updates) if any(isinstance(e, CameHome) for e in update.events)
    )
    scene = [beat.scene for beat in animate(game_updates[index - 1], game_updates[index]) if beat.scene.banner][-1]
    shown = " ".join(map(str, draw_highlight(ENGLISH, scene, 100, 9, covered=False, ascii_only=False)))
    prize = next(u.view.payout for u in game_updates if u.view.payout).prizes[0]
    seats = scene.update.table.seats
    backers = [bet for bet in scene.view.bets if bet.horse == prize.horse]
    assert backers
    assert all(f"{seats[b.seat].name} +${b.units * (prize.rate + prize.pace)}" in shown for b in backers)


def test_the_commentary_words_each_kind_of_event_in_several_ways():
    said = {
        phrase.template
        for name in ("game-classic", "game-betting-slips", "game-hidden-bets", "pace-and-win-in-one-move")
        for before, update in itertools.pairwise(updates(name))
        for beat in animate(before, update)
        for phrase in beat.phrases
        if phrase.text(translator("zh_TW"))
    }
    for lines in (
        commentary._HELD_BACK,
        commentary._LEAD,
        commentary._BURST,
        commentary._OFF_LAST,
        commentary._BLOCKED,
    ):
        assert len(said & set(lines)) > 1
    assert said & set(commentary._RECORD_BURST)


@pytest.mark.parametrize("reduced", ["off", "on"])
async def test_reduced_motion_keeps_the_moments_and_drops_the_movement(reduced):
    game_updates = updates("pace-on-exactly-18")
    settings = Settings(XTERM)
    settings.chosen["reduced-motion"] = reduced
    playback = Playback(game_updates[-2], settings, lambda phrase: None, lambda: None)
    playback.skip()
    playback.push(game_updates[-1])
    assert playback.animating
    assert bool(playback.scene.banner) == (reduced == "on")
    playback.stop()


async def test_a_horse_moves_space_by_space_and_a_key_skips_without_choosing(harness):
    harness.host.services.speed = Speed.FAST
    ann, bo = await harness.game("ann", "bo", setup=[c.Configure(variants=(Variant.CROWDED_TRACK,))])
    await play([ann, bo], lambda: any(each.end - bo.view.positions[each.horse - 1] > 4 for each in bo.view.landings))
    mover, other = (ann, "bo") if ann.update.actions else (bo, "ann")
    landing = max(mover.view.landings, key=lambda each: each.end - mover.view.positions[each.horse - 1])
    start = mover.view.positions[landing.horse - 1]
    app = await AppPlayer.arrive(harness, other)
    playback = app.table_session.playback
    await mover.do(c.MoveHorse(mover.update.seq, landing.horse))
    await until(lambda: playback.animating)
    assert start < playback.scene.view.positions[landing.horse - 1] < landing.end
    playback._timer.cancel()
    for size, layout in [((120, 40), "FINISH"), ((80, 24), "gates"), ((50, 20), "▚")]:
        await app.resize(*size)
        assert layout in app.text
        assert playback.animating
    await app.press("enter")
    assert playback.scene.view.positions[landing.horse - 1] == landing.end
    assert harness.table().game.phase == "rolling"
    assert mover.last(m.Error) is None
