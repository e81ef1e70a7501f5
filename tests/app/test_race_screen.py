"""What the race screen shows, and choosing a horse to move."""

import re
from itertools import pairwise

import pytest
from msgspec.structs import replace

from tests.harness.games import VARIANT_SETS, random_game
from tests.harness.player import on_my_bet, on_my_move, press_enter, skip_to
from wc_core import track
from wc_core.actions import Move
from wc_core.components import HOME, Variant
from wc_core.payout import PlacedBet
from wc_core.view import view_of
from wc_net.protocol.messages import SeatInfo, Stage, TableInfo, Update
from wc_tui.client.animation import Scene
from wc_tui.client.running_order import money_changes, order_of_play, outlook
from wc_tui.drawing import lane_board, players
from wc_tui.drawing.race_frame import RaceFrame, choose_race_layout
from wc_tui.text.i18n import translator
from wc_tui.text.wording import RANKS


def rows_of(player, horse):
    """Return the text of a horse's rows in the lanes."""
    width, height = player.terminal.size
    count = choose_race_layout(width, height - 3).rows_per_horse
    first = 2 + (horse - 1) * count
    return "\n".join(player.text.splitlines()[first : first + count])


async def test_the_roll_and_each_landing_are_shown_before_the_move(harness):
    ann = await on_my_bet(harness)
    await press_enter([ann], lambda player: "YOUR MOVE" in player.text)
    view = ann.table_session.latest.view
    assert view.roll.upper() in ann.text
    for landing in view.landings:
        rows = rows_of(ann, landing.horse)
        distance = landing.end - view.positions[landing.horse - 1]
        is_blocked = landing.end < landing.aim
        assert (f"✕{track.blocker(view.positions, landing.aim)}" if is_blocked else f"◇+{distance}") in rows
    horse = view.landings[-1].horse
    await ann.press(str(horse), "enter")
    assert harness.table().game.race.turns[len(view.turns)].horse == horse


@pytest.mark.parametrize("digit", ["moved", "8", "0"])
async def test_after_a_horse_that_cannot_be_chosen_enter_waits_for_one_that_can(harness, digit):
    ann = await on_my_move(harness, lambda view: view.moved)
    view = ann.table_session.latest.view
    seq = harness.table().state.seq
    if digit == "moved":
        digit = str(next(iter(view.moved)))
    await ann.press(digit, "enter", "enter")
    assert harness.table().state.seq == seq
    assert "Pick a horse" in ann.text
    await ann.press(str(view.choices[-1].horse), "enter")
    assert harness.table().game.race.turns[len(view.turns)].horse == view.choices[-1].horse


@pytest.mark.parametrize("size", [(40, 20), (40, 29), (68, 20), (80, 24)], ids=str)
@pytest.mark.parametrize("bots", [1, 5])
async def test_each_horses_rows_have_its_rank_its_spaces_to_go_and_all_of_its_chips(harness, size, bots):
    ann = await on_my_bet(harness, *"b" * (bots - 1), size=size)
    await skip_to(ann, lambda view: view.phase == "moving" and len(view.turns) > 14)
    view = ann.table_session.latest.view
    for rank, horse in zip(RANKS, outlook(view).order, strict=True):
        rows = rows_of(ann, horse)
        chips = [f"{players.MARKS[bet.seat]}{bet.chip}" for bet in view.bets if bet.horse == horse]
        assert rank in rows
        assert re.search(rf"\D{HOME - view.positions[horse - 1]}$", rows, re.MULTILINE)
        assert sorted(re.findall(f"[{players.MARKS}]\\d", rows)) == sorted(chips)


def test_six_chips_on_one_horse_fit_a_phone():
    seats = tuple(SeatInfo(name) for name in "abcdef")
    view = next(view_of(game, 0) for _, game, _ in random_game(6, (), 1) if game.phase == "rolling")
    view = replace(view, bets=tuple(PlacedBet(seat, 1, 2) for seat in range(6)))
    scene = Scene(Update(1, TableInfo("t", "t", Stage.PLAYING, seats), (0,), view), view)
    layout = choose_race_layout(40, 26)
    frame = RaceFrame(translator("en"), scene, view, outlook(view), layout, None, False, False, None, False)
    card = lane_board.draw_board(frame, 40)[1]
    assert len(card) == 40
    assert str(card).endswith("●2▲2■2★2▼2♣2")


@pytest.mark.parametrize("size", [(40, 29), (80, 24), (120, 40)], ids=str)
async def test_a_race_shows_the_money_the_order_of_play_and_what_a_move_would_change(harness, size):
    def changes_money(view):
        return len(view.turns) > 7 and any(money_changes(view, view.landings[0]))

    ann = await on_my_move(harness, lambda view: len(view.choices) > 2 and changes_money(view), size=size)
    view = ann.table_session.latest.view
    await ann.press(str(view.landings[0].horse))
    (row,) = (row for row in ann.text.splitlines() if "This move:" in row)
    shown = [int(amount) for amount in re.findall(r"[+-]\d+", row.replace("$", ""))]
    assert shown == [change for change in money_changes(view, view.landings[0]) if change]
    assert re.search(r"● you.*\(no choice\) │ . .*opens", ann.text)
    for cash in outlook(view).money:
        assert re.search(rf"[+$]{cash}\b", ann.text)


@pytest.mark.parametrize("variants", VARIANT_SETS, ids="+".join)
def test_what_a_move_would_change_and_the_order_of_play_come_true(variants):
    steps = [(action, view_of(game, None, face_up=True)) for action, game, _events in random_game(4, variants, 2)]
    for (_earlier, before), (action, after) in pairwise(steps):
        if not isinstance(action, Move):
            continue
        landing = next(each for each in before.landings if each.horse == action.horse)
        changes = money_changes(before, landing)
        assert tuple(map(sum, zip(outlook(before).money, changes, strict=True))) == outlook(after).money
        play = order_of_play(before)
        assert len(play.seats) == len(before.landings)
        assert after.turn in (None, (*play.seats, play.opener)[1])


@pytest.mark.parametrize("variants", VARIANT_SETS, ids="+".join)
def test_if_it_ended_now_is_what_the_rules_pay_when_it_does(variants):
    for seed in range(6):
        before = None
        for action, game, _events in random_game(5, variants, seed):
            view = view_of(game, None, face_up=True)
            if view.payout:
                at_the_line = replace(before, positions=view.positions, podium=view.podium, pace=view.pace)
                now = outlook(at_the_line, action.horse)
                assert now.order[:3] == view.podium
                assert now.order[-1] == view.payout.last
                assert now.money == view.money
            before = view


def test_with_hidden_bets_the_outlook_uses_only_what_the_viewer_knows():
    game = next(game for _, game, _ in random_game(4, (Variant.HIDDEN_BETS,), 1) if len(game.race.turns) == 20)
    own = outlook(view_of(game, 0))
    watchers = outlook(view_of(game, None))
    assert own.guessed
    assert own != watchers
    assert outlook(view_of(game, 0), covered=True) == watchers
