"""A puzzle at a local table: one position, one choice, the verdict, and then the rest of the game if it is wanted."""

from enum import Enum, auto
from typing import NamedTuple

from wc_core import reasons
from wc_core.actions import Action, Choice
from wc_core.review import Ranking
from wc_core.state import Game
from wc_core.view import view_of
from wc_net.protocol import commands as c
from wc_net.workers import Workers
from wc_tui.client import hints
from wc_tui.client.local_game import LocalGame
from wc_tui.client.phrase import Phrase, Term, phrase
from wc_tui.client.puzzle_set import Grade
from wc_tui.client.session import Session
from wc_tui.text.i18n import N_
from wc_tui.text.practice import GRADES, THEMES


class Problem(NamedTuple):
    """A position, with each seat's name and what each choice is worth. One from the player's own game has no grade."""

    id: str
    game: Game
    names: tuple[str, ...]
    ranking: Ranking
    grade: Grade | None


class PuzzleStep(Enum):
    """How far a player has got with a puzzle."""

    ASKING = auto()
    ANSWERED = auto()
    PLAYING_ON = auto()


class Puzzle(LocalGame):
    """Takes the player's choice as their answer, and plays it only if they go on."""

    def __init__(self, session: Session, workers: Workers, problem: Problem) -> None:
        self.step = PuzzleStep.ASKING
        self.is_verdict_unseen = False
        """Whether the player has answered, and the app has yet to open the verdict."""
        self._problem = problem
        self._view = view_of(problem.game, problem.game.turn)
        self._answer: Choice | None = None
        super().__init__(
            session, workers, session.settings.translator("Puzzle"), problem.game, problem.names, odds=False
        )
        self.table_session.add_phrase(self._introduction())
        self._table.start()

    @property
    def is_solved(self) -> bool:
        return self._answer == self._problem.ranking[0].choice

    @property
    def outcome(self) -> str:
        place, money = self._result_in(self._table.game)
        return self._session.settings.translator("You are {place}, with {money}.", place=place, money=money)

    def verdict(self) -> list[Phrase]:
        """Say whether the answer was the best, why the best is, and what every choice is worth."""
        view = self._view
        ranking = self._problem.ranking
        best, runner_up = ranking[:2]
        seats = self.table_session.latest.table.seats
        # A wrong answer is best explained by what it lacks, if a rule can say.
        wrong = None if self.is_solved else self._answer
        other = wrong if wrong and reasons.reason_for(view, best.choice, wrong) else runner_up.choice
        lines = [
            hints.describe_best(view, best, N_("Right: ") if self.is_solved else N_("The best was: ")),
            hints.why(view, seats, best.choice, other),
        ]
        if reason := reasons.reason_for(view, best.choice, runner_up.choice):
            lines.append(phrase(N_("Theme: {theme}."), "note", theme=Term(THEMES[reasons.theme_of(reason)])))
        if not self.is_solved:
            lines.append(phrase(N_("This one will come back another day."), "note"))
        return [*lines, phrase(""), *hints.ranked_list(view, ranking, self._answer)]

    def play_on(self) -> None:
        """Play the player's answer, and go on with the game."""
        assert self._answer
        self.step = PuzzleStep.PLAYING_ON
        super()._play_own_turn(self._answer)

    def _introduction(self) -> Phrase:
        """Say what is asked, in the one line that a small screen has room for."""
        grade = self._problem.grade
        source = Term(GRADES[grade] if grade else N_("Your own game"))
        template = N_("{source}: find the best move.") if self._view.roll else N_("{source}: find the best bet.")
        return phrase(template, "big", source=source)

    def _is_allowed(self, command: c.Offered) -> bool:
        return self.step is not PuzzleStep.ANSWERED

    def _play_own_turn(self, action: Action) -> None:
        if self.step is PuzzleStep.PLAYING_ON:
            super()._play_own_turn(action)
            return
        assert isinstance(action, Choice)
        self._answer = action
        self.step = PuzzleStep.ANSWERED
        self.is_verdict_unseen = True
        self._table.restart_turn()
        self._session.send(c.AnswerPuzzle(self._problem.id, self.is_solved))
