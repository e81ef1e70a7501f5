"""Puzzles and the daily race, in the app and in plain mode."""

from collections import Counter

import pytest

from tests.harness.host import until, until_reaches
from tests.harness.plain import PlainPlayer
from tests.harness.player import AppPlayer, skip_to_standings
from wc_core import reasons
from wc_core.bots import analysis, steady
from wc_core.view import view_of, view_with_history
from wc_net.protocol.practice import OwnPuzzle, Puzzles
from wc_tui.client.puzzle_set import Grade, choose_next, shipped_puzzles

NOTHING_ANSWERED = Puzzles((), (), (), ())


def test_the_shipped_set_has_every_theme_runs_from_easy_to_hard_and_is_seldom_on_the_cursor():
    puzzles = shipped_puzzles()
    grades = [list(Grade).index(puzzle.grade) for puzzle in puzzles]
    on_the_cursor = 0
    for puzzle in puzzles:
        game = puzzle.position()
        view = view_of(game, game.turn)
        best, runner_up = puzzle.choices[:2]
        assert {each.choice for each in puzzle.choices} == set(view.choices)
        assert best.chance - runner_up.chance >= analysis.CLEAR_MARGIN
        assert reasons.theme_of(reasons.reason_for(view, best.choice, runner_up.choice)) == puzzle.theme
        on_the_cursor += best.choice == steady.choose(view)
    assert len({puzzle.id for puzzle in puzzles}) >= 200
    assert set(Counter(puzzle.theme for puzzle in puzzles)) == set(reasons.Theme)
    assert grades == sorted(grades)
    assert set(grades) == {0, 1, 2}
    assert 0 < on_the_cursor < len(puzzles) / 3


@pytest.mark.parametrize("every", [40, pytest.param(1, marks=pytest.mark.slow)])
def test_the_champion_of_today_agrees_with_the_shipped_answers(every):
    for puzzle in shipped_puzzles()[::every]:
        game = puzzle.position()
        assert analysis.rank(view_with_history(game, game.turn))[0].choice == puzzle.choices[0].choice, puzzle.id


def test_a_due_puzzle_comes_first_then_new_ones_with_ones_own_among_them():
    first, second, third = shipped_puzzles()[:3]
    own = OwnPuzzle("game-7", "game", 7, ())
    assert choose_next(NOTHING_ANSWERED) == first
    assert choose_next(Puzzles((), (), (), (own,))) == own
    assert choose_next(Puzzles((), (first.id,), (), (own,))) == second
    assert choose_next(Puzzles((second.id,), (first.id,), (first.id,), ())) == first
    assert choose_next(Puzzles((second.id,), (first.id,), (), ())) == third


async def answer(player, ranked):
    """Make this choice in the puzzle that is on screen."""
    await player.press(str(ranked.horse))
    if ranked.chip is not None:
        player.app.main_screen.move_cursor(ranked.horse, ranked.chip)
        await player.press("enter")
    await player.press("enter")


async def test_an_answer_gets_a_verdict_with_every_choice_and_enter_goes_on_to_the_next(harness):
    first, second = shipped_puzzles()[:2]
    ann = await AppPlayer.arrive(harness, "ann")
    await ann.press("enter", "y", "p")
    await ann.sees("Easy: find the best")
    await answer(ann, first.choices[0])
    await ann.sees("Right: ")
    assert ann.text.count("%") >= len(first.choices)
    await ann.press("escape", "enter")
    await answer(ann, second.choices[1])
    await ann.sees("will come back")
    answers = harness.store.query("SELECT puzzle, is_solved FROM puzzle_answers")
    assert dict(answers) == {first.id: 1, second.id: 0}


async def test_a_puzzle_can_be_played_on(harness):
    ann = await AppPlayer.arrive(harness, "ann")
    await ann.press("enter", "y", "p")
    await answer(ann, shipped_puzzles()[0].choices[0])
    asked = ann.state.table_session.latest.view
    await ann.press("escape", "g")
    await until_reaches(lambda: bool(ann.state.table_session.offered), True)
    assert ann.state.table_session.latest.view != asked


async def test_plain_mode_has_puzzles(harness):
    best = shipped_puzzles()[0].choices[0]
    ann = await PlainPlayer.arrive(harness, "ann")
    await ann.type("puzzle", "find the best")
    await ann.type(f"{best.horse} {best.chip or ''}")
    if best.chip:
        await ann.type("")
    await until(lambda: "Right: " in ann.output)
    assert "type: continue" in ann.output


async def test_the_daily_race_ends_with_the_champion_the_streak_and_a_line_that_names_no_horse(harness):
    ann = await AppPlayer.arrive(harness, "ann")
    await ann.press("enter", "y", "enter")
    await ann.sees("Daily race")
    await skip_to_standings(ann)
    await until_reaches(lambda: "the champion came" in ann.text, True)
    await ann.press("d")
    await ann.sees("1. ann: $")
    (shared,) = [line for line in ann.text.splitlines() if "Winner's Circle 2027-" in line]
    assert "streak 1" in shared
    assert not any(card.name in shared for card in ann.table_session.latest.view.field)


async def test_plain_mode_reads_out_the_daily_races_results(harness):
    ann = await PlainPlayer.arrive(harness, "ann")
    assert "Play the race first" in await ann.type("today")
    await ann.type("daily")
    await ann.press_enter_until("Type rematch")
    await until(lambda: "On your first try" in ann.output)
    assert "Days in a row: 1." in ann.output
