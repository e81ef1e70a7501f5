"""The report on a finished game."""

from textual.app import ComposeResult

from wc_tui.actions import lists
from wc_tui.client.app_state import AppState
from wc_tui.client.game_review import GameReview
from wc_tui.drawing import report
from wc_tui.drawing.line import Line
from wc_tui.screens.bindings import bindings_for
from wc_tui.screens.game import GameScreen
from wc_tui.text.i18n import Translator
from wc_tui.widgets.lines import Lines, Prose
from wc_tui.widgets.scroll import SCROLL_KEYS, ScrollArea


def _report(width: int, _: Translator, review: GameReview, seat: int, height: int, _progress: float) -> list[Line]:
    """Draw the report. `_progress` is there so that it is drawn again as more of the review comes."""
    return report.report(_, review, seat, width, height)


class ReviewScreen(GameScreen):
    """Shows each player's chances through a game, and the moments that mattered."""

    OWN_KEYS = SCROLL_KEYS
    BINDINGS = bindings_for(OWN_KEYS, lists.REVIEW)
    AUTO_FOCUS = "ScrollArea"

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        assert state.review
        self._review = state.review
        self._report = Prose()

    def compose_body(self) -> ComposeResult:
        yield ScrollArea(self._report)

    def heading(self) -> tuple[str, ...]:
        return (self._("Review"),)

    def show_body(self) -> None:
        review = self._review
        self._report.show(Lines(_report, self._, review, review.seat, self.body_rows, review.progress))
