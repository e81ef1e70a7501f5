import re

import pytest

from tests.harness.player import Player, at_table, press_enter, skip_to
from tests.harness.venue import StoppedClock, play, until
from wc_core.components import Variant
from wc_net.clock import Speed
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m


async def test_enter_alone_goes_from_welcome_to_final_standings_and_stays(venue):
    ann, seen = await Player.arrive(venue, "ann", clock=StoppedClock()), []
    assert "Your name: ann" in ann.text
    await press_enter([ann], lambda player: seen.append(player.screen) or "Final standings" in player.text)
    assert list(dict.fromkeys(seen)) == ["Welcome", "Lobby", "Bets", "Race", "Payout", "Standings"]
    await ann.press("enter", "enter")
    assert ann.screen == "Standings"
    await ann.press("r")
    assert ann.screen == "Bets"


async def test_typing_replaces_the_suggested_name_and_a_key_skips_the_welcome_next_time(venue):
    first = await Player.arrive(venue, "ubuntu")
    await first.press(*"Zoë q", "enter")
    again = await Player.arrive(venue, "ubuntu")
    assert (again.screen, again.session.me.name) == ("Lobby", "Zoë q")
    assert "another terminal" in again.text
    assert await first.task == "replaced"


async def test_a_rejoin_code_can_be_looked_up_and_typed(venue):
    ann = await at_table(venue, key=None)
    await ann.press("?")
    assert ann.session.me.code in ann.text
    back = await Player.arrive(venue, "ann", key=None)
    await back.press("4", *ann.session.me.code, "enter")
    await back.sees("YOUR BET")


async def test_the_lobby_is_live_and_joins_a_table(venue):
    bo = await Player.arrive(venue, "bo")
    await bo.press("enter")
    await venue.guest("ann", c.NewTable("Friday night"))
    venue.clock.advance(1)
    await bo.sees("Friday night")
    await bo.press("1", "enter")
    assert "ssh -t -p 2222 192.168.1.5 join friday-night" in bo.text


async def test_the_waiting_room_sets_bots_variants_and_presets(venue):
    ann = await Player.arrive(venue, "ann", "friday")
    assert "f adds bots" in ann.text
    await ann.press("c")
    assert "Rules: Bluff" in ann.text
    await ann.press("3", "b", "b", "x")
    state = venue.table().state
    assert (len(state.seats), state.options.variants) == (2, ("hidden-bets", "crowded-track"))
    await ann.press("x", "enter", "enter", "f")
    assert (ann.screen, len(venue.table().state.seats)) == ("Bets", 4)


async def test_a_bet_shows_what_it_pays_and_must_be_confirmed(venue):
    ann = await at_table(venue)
    await ann.press("7", "c")
    terms = re.findall(r"(1st Win|2nd Place|3rd Show|pace chip|last) +(\S+)", ann.text)
    assert [amount for _label, amount in terms] == ["$500", "$350", "$250", "+$100", "-$100"]
    await ann.press("enter")
    assert "It is final" in ann.text
    await ann.press("escape", "6", "enter", "enter")
    assert [(bet.horse, bet.chip) for bet in venue.table().game.race.bets if bet.seat == 0] == [(6, 1)]
    await until(lambda: ann.table_session.to_play)
    await ann.press("6")
    assert "already backed" in ann.text


async def test_keys_pressed_before_a_choice_is_drawn_are_dropped(venue):
    ann = await at_table(venue)
    bets = venue.table().game.race.bets
    await ann.type("\r" * 10)
    await ann.press("escape")
    assert venue.table().game.race.bets == bets


async def test_the_roll_and_each_landing_are_shown_before_the_move(venue):
    ann = await at_table(venue)
    await press_enter([ann], lambda player: "YOUR MOVE" in player.text)
    view = ann.table_session.latest.view
    assert view.roll.upper() in ann.text
    for landing in view.landings:
        row = next(line for line in ann.text.splitlines()[10:] if view.field[landing.horse - 1].name in line)
        assert f"+{landing.end - view.positions[landing.horse - 1]}" + f"→{landing.end}" * (landing.end > 0) in row
        assert ("✕" in row) == (landing.end < landing.aim)
    horse = view.landings[-1].horse
    await ann.press(str(horse), "enter")
    assert venue.table().game.race.turns[len(view.turns)].horse == horse


async def test_typing_in_chat_never_bets_or_leaves(venue):
    ann = await at_table(venue)
    seq = venue.table().state.seq
    await ann.press("t", *"3 q? [/] 加油", "enter")
    await ann.type("\x1b[200~1\r\r\r\x1b[201~")
    await ann.sees("<ann> 3 q? [/] 加油")
    await ann.press("a")
    await ann.sees("ann cheers")
    assert (venue.table().state.seq, ann.dialogs) == (seq, [])


async def test_the_payout_stays_until_dismissed_even_when_the_next_race_begins(venue):
    bo = await venue.guest("bo", c.Join("friday"), c.Ready())
    ann = await Player.arrive(venue, "ann", "friday")
    while ann.screen != "Payout":
        await ann.press("enter")
        await play([bo], lambda: not bo.update.actions)
    venue.clock.advance(30)
    await ann.sees("The next race has begun")
    assert "Race 1 of 3  ·  Payout" in ann.text
    await ann.press("enter")
    assert ann.screen == "Bets"


async def test_help_is_on_every_screen(venue):
    ann, helped = await Player.arrive(venue, "ann"), set()
    while "Standings" not in helped:
        if ann.screen not in helped:
            helped.add(ann.screen)
            await ann.press("?")
            assert "$500  $350  $250  $200  $150" in ann.text
            await ann.press("escape")
        if ann.screen == "Race":
            await skip_to(ann)
        else:
            await ann.press("enter")
    assert len(helped) == 6


@pytest.mark.parametrize("key", ["q", "ctrl+c"])
async def test_leaving_is_offered_first(venue, key):
    ann = await at_table(venue)
    await ann.press(key, "escape", key)
    assert "Your seat is kept" in ann.text
    await ann.press("enter")
    assert await ann.task == "quit"


async def test_the_owners_menu(venue):
    ann = await Player.arrive(venue, "ann", "friday")
    bo = await venue.guest("bo", c.Join("friday"), c.Ready())
    await ann.sees("bo")
    await ann.press("enter", "m", "c", "p")
    assert "Paused" in ann.text
    assert venue.table().state.options.clock == 15
    await venue.drop(bo)
    await ann.sees("bo (away)")
    venue.clock.advance(60)
    await ann.press("m", "g", "1", "1", "y")
    assert venue.table().state.seats[1].player is None


async def test_a_latecomer_takes_over_a_bot(venue):
    await at_table(venue)
    bo = await Player.arrive(venue, "bo", "friday")
    assert "watching" in bo.text
    await bo.press("m", "enter")
    assert "bo takes over from Dusty" in bo.text


async def test_hidden_chips_can_be_covered(venue):
    ann = await at_table(venue, "2")
    await ann.press("7", "enter", "enter")
    await until(lambda: ann.table_session.to_play)
    assert "(1) (0)" in ann.text
    await ann.press("v")
    assert ("(?) (?) (?)" in ann.text, "Your bet: ?" in ann.text) == (True, True)
    assert (re.findall(r"●[\d?]", ann.text), "wins $" in ann.text) == (["●?"], False)


async def test_people_at_one_keyboard_never_see_each_others_chips(venue):
    venue.host.services.shared_keyboard = True
    ann = await Player.arrive(venue, "ann", "friday", alone=True)
    await ann.press("2", "n", *"bo", "enter")
    holder, handovers = None, 0
    while handovers < 20:
        view = ann.table_session.playback.scene.view
        if ann.screen == "HandOver":
            assert f"Pass the keyboard to {['ann', 'bo'][view.turn]}" in ann.text
            holder, handovers = view.turn, handovers + 1
        elif view:
            assert {bet.seat for bet in view.bets if bet.chip is not None} <= {holder}
        await ann.press("enter")
    assert ann.table_session.latest.view.turns


async def test_a_horse_moves_space_by_space_and_a_key_skips_without_choosing(venue):
    venue.host.services.speed = Speed.FAST
    ann, bo = await venue.game("ann", "bo", setup=[c.Configure(variants=(Variant.CROWDED_TRACK,))])
    await play([ann, bo], lambda: any(each.end - bo.view.positions[each.horse - 1] > 4 for each in bo.view.landings))
    mover, other = (ann, "bo") if ann.update.actions else (bo, "ann")
    landing = max(mover.view.landings, key=lambda each: each.end - mover.view.positions[each.horse - 1])
    start = mover.view.positions[landing.horse - 1]
    app = await Player.arrive(venue, other)
    playback = app.table_session.playback
    await mover.do(c.MoveHorse(mover.update.seq, landing.horse))
    await until(lambda: playback.animating)
    assert start < playback.scene.view.positions[landing.horse - 1] < landing.end
    playback._timer.cancel()
    for size, layout in [((120, 40), "FINISH"), ((80, 24), "gates"), ((50, 20), "▚")]:
        await app.resize(*size)
        assert (layout in app.text, playback.animating) == (True, True)
    await app.press("enter")
    assert playback.scene.view.positions[landing.horse - 1] == landing.end
    assert venue.table().game.phase == "rolling"
    assert mover.last(m.Error) is None


async def test_a_window_that_is_too_small_says_so_and_takes_no_choice(venue):
    ann = await at_table(venue)
    await ann.press("enter")
    seq = venue.table().state.seq
    await ann.resize(40, 12)
    await ann.press("enter", "enter")
    assert ("40x20" in ann.text, venue.table().state.seq) == (True, seq)
    await ann.resize(80, 24)
    assert "It is final" in ann.text
    await ann.resize(3, 2)
    await ann.press("q")
    assert await ann.task == "quit"


async def test_a_stalled_table_is_taken_over_from_the_menu(venue):
    await venue.guest("bo", c.Join("friday"))
    ann = await Player.arrive(venue, "ann", "friday")
    await ann.press("enter")
    venue.clock.advance(180)
    await ann.sees("The table has stalled")
    await ann.press("m", "t")
    await ann.sees("ann now owns the table")


async def test_unseating_a_player_is_asked_about_and_is_not_told_as_their_watching(venue):
    ann = await Player.arrive(venue, "ann", "friday")
    bo = await venue.guest("bo", c.Join("friday"), c.Ready())
    await ann.press("enter", "m", "x", "1")
    assert ("not raise" in ann.text, bo.update.mine) == (True, (1,))
    await ann.press("y", "l")
    await ann.sees("Dusty takes over from bo")
    assert "is watching" not in ann.text
