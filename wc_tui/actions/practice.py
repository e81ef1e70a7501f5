"""What there is to do alone between game nights: the daily race, and puzzles."""

from dataclasses import replace
from functools import partial

from wc_core.bots import BOT_NAMES
from wc_core.record import RecordError, read_record
from wc_core.view import view_of
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code
from wc_net.protocol.messages import GameRecord
from wc_net.protocol.practice import DailyResults, OwnPuzzle, Puzzles
from wc_tui.actions.action import ActionError, Frontend, PlayerAction, items_of
from wc_tui.actions.prompts import Menu, TextQuestion
from wc_tui.client import daily_text, hints
from wc_tui.client.app_state import AppState
from wc_tui.client.phrase import Phrase
from wc_tui.client.puzzle import Problem, Puzzle, PuzzleStep
from wc_tui.client.puzzle_set import ShippedPuzzle, choose_next
from wc_tui.text import wording
from wc_tui.text.i18n import N_

_LONGEST_LINE_TO_SHARE = 100


def _daily_race_label(state: AppState) -> str:
    results = state.session.daily_results
    if results and results.played:
        return state.translator("Today's race again, for practice")
    return state.translator("Today's race")


DAILY_RACE = PlayerAction("daily", lambda ui: ui.send(c.Daily()), _daily_race_label, keys="d")


def results_at_table(state: AppState) -> DailyResults | None:
    """Return the results of the daily race that has finished at the player's table, if there are any."""
    table_session = state.session.table_session
    race = table_session.latest.table.daily if table_session and not table_session.is_in_a_game else None
    results = state.session.daily_results
    return results if race and results and results.day == race.day else None


def _show_results(ui: Frontend) -> None:
    """Show the results of the daily race at the player's table, or else today's."""

    def phrases() -> list[Phrase]:
        results = ui.session.daily_results
        return daily_text.report(results) if results else []

    def show(refusal: str | None = None) -> None:
        if not refusal:
            ui.show_phrases(ui._("Daily race"), phrases)

    if results_at_table(ui.state):
        show()
    else:
        ui.session.send(c.AskDaily(), show)


DAILY_RESULTS = PlayerAction("today", _show_results, N_("Today's results"), keys="r")


def _has_a_line_to_copy(state: AppState) -> bool:
    """Return whether the player has a score to share, and a browser, whose screen cannot be copied from by touch."""
    results = state.session.daily_results
    return state.session.settings.in_browser and results is not None and results.you is not None


def _share(ui: Frontend) -> None:
    """Put the line to paste into a chat in a text field, from which it can be copied."""
    results = ui.session.daily_results
    shared = daily_text.line_to_share(results) if results else None
    if shared is None:
        raise ActionError(ui._("Play the race first, so that nothing is spoiled."))
    line = shared.text(ui._)
    question = TextQuestion(
        ui._("Share your result"), ui._("Copy this line into a chat."), _LONGEST_LINE_TO_SHARE, line
    )
    ui.ask_text(question, ui.tell_if_unseen)


SHARE = PlayerAction("share", _share, N_("Share your result"), keys="c", when=_has_a_line_to_copy)


def _open_shipped_puzzle(ui: Frontend, puzzle: ShippedPuzzle) -> None:
    """Open a shipped puzzle, with the player's name on the seat that is to choose."""
    game = puzzle.position()
    names = list(BOT_NAMES[: game.seats])
    names[game.turn or 0] = ui.session.me.name if ui.session.me else ""
    ui.state.open_puzzle(Problem(puzzle.id, game, tuple(names), puzzle.choices, puzzle.grade))


def _own_problem(puzzle: OwnPuzzle, sent: GameRecord) -> Problem | None:
    """Return the position before one of the player's mistakes, or None if the record and the puzzle do not agree."""
    try:
        record = read_record(sent.json)
    except RecordError:
        return None
    positions = [game for _action, game, _events in record.steps()]
    if not 0 < puzzle.step < len(positions):
        return None
    game = positions[puzzle.step - 1]
    ranking = hints.legal_ranking(view_of(game, game.turn), puzzle.choices)
    return Problem(puzzle.id, game, record.players, ranking, None) if len(ranking) > 1 else None


def _open_own_puzzle(ui: Frontend, puzzle: OwnPuzzle, sent: GameRecord) -> None:
    """Open a puzzle from one of the player's games, whose record the host has sent."""
    if problem := _own_problem(puzzle, sent):
        ui.state.open_puzzle(problem)
    else:
        ui.tell([wording.refusal(ui._, Code.UNREADABLE)])


def _open_next_puzzle(ui: Frontend) -> None:
    """Ask the host how the player has done so far, and open their next puzzle."""

    def open_next(progress: Puzzles) -> None:
        puzzle = choose_next(progress)
        if isinstance(puzzle, ShippedPuzzle):
            _open_shipped_puzzle(ui, puzzle)
        else:
            ui.session.fetch(c.AskRecord(puzzle.game), GameRecord, partial(_open_own_puzzle, ui, puzzle))

    ui.session.fetch(c.AskPuzzles(), Puzzles, open_next)


PUZZLE = PlayerAction("puzzle", _open_next_puzzle, N_("A puzzle"), keys="p")


def is_answered(state: AppState) -> bool:
    """Return whether the player has answered a puzzle, and has not played on."""
    return isinstance(state.place, Puzzle) and state.place.step is PuzzleStep.ANSWERED


def _answered_puzzle(ui: Frontend) -> Puzzle:
    """Return the puzzle that the player has just answered."""
    puzzle = ui.state.place
    if not (isinstance(puzzle, Puzzle) and is_answered(ui.state)):
        raise ActionError(ui._("That is for just after you have answered a puzzle."))
    return puzzle


NEXT_PUZZLE = replace(PUZZLE, label=N_("next puzzle"), keys="enter", when=is_answered, is_final=True)
PLAY_ON = PlayerAction("continue", lambda ui: _answered_puzzle(ui).play_on(), N_("play on"), keys="g", when=is_answered)
VERDICT = PlayerAction(
    "answer",
    lambda ui: ui.show_phrases(ui._("Puzzle"), _answered_puzzle(ui).verdict),
    N_("answer"),
    keys="r",
    when=is_answered,
)

_ACTIONS = (DAILY_RACE, PUZZLE, DAILY_RESULTS, SHARE)


def _open_menu(ui: Frontend) -> None:
    """Open the menu of the daily race and puzzles, once the host has said how the player stands today."""

    def notes() -> list[str]:
        results = ui.session.daily_results
        about = ui._("One race a day, with the same horses and rolls for everyone. Your first try counts.")
        return [about, daily_text.streak(results).text(ui._)] if results and results.streak else [about]

    def show(refusal: str | None) -> None:
        if not refusal:
            ui.open_menu(Menu(lambda: ui._("Daily race and puzzles"), lambda: items_of(ui, _ACTIONS), notes))

    ui.session.send(c.AskDaily(), show)


PRACTICE_MENU = PlayerAction("practice", _open_menu, N_("Daily race and puzzles"), keys="y", contains=_ACTIONS)
