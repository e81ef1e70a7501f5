"""The report on a finished game."""

from textual.app import ComposeResult
from textual.geometry import Size

from wc_tui.actions import lists
from wc_tui.actions.reviews import GO_TO_MOMENT
from wc_tui.client.app_state import AppState
from wc_tui.client.game_review import GameReview
from wc_tui.drawing import report
from wc_tui.drawing.line import Line
from wc_tui.screens.bindings import bindings_for
from wc_tui.screens.game import GameScreen
from wc_tui.text.i18n import Translator
from wc_tui.widgets.drawing import ClickableDrawing
from wc_tui.widgets.scroll import SCROLL_KEYS, ScrollArea


def _report(
    size: Size, _: Translator, review: GameReview, seat: int, height: int, is_touch: bool, _progress: float
) -> list[Line]:
    """Draw the report. `_progress` is there so that it is drawn again as more of the review comes."""
    blocks = report.report(_, review, seat, size.width, height, is_touch=is_touch)
    return [line for block in blocks for line in block.lines]


class ReviewScreen(GameScreen):
    """Shows each player's chances through a game, and the moments that mattered."""

    OWN_KEYS = SCROLL_KEYS
    BINDINGS = bindings_for(OWN_KEYS, lists.REVIEW)
    AUTO_FOCUS = "ScrollArea"

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        assert state.review
        self._review = state.review
        self._report = ClickableDrawing(self._moment_at, self._go_to_moment)

    def compose_body(self) -> ComposeResult:
        yield ScrollArea(self._report)

    def heading(self) -> tuple[str, ...]:
        return (self._("Review"),)

    def show_body(self) -> None:
        review = self._review
        self._report.draw(_report, self._, review, review.seat, self.body_rows, self.settings.is_touch, review.progress)

    def _moment_at(self, _x: int, y: int) -> int | None:
        """Return the number of the moment that this row of the report describes, or None."""
        review = self._review
        width = self._report.size.width
        blocks = report.report(self._, review, review.seat, width, self.body_rows, is_touch=self.settings.is_touch)
        moments_by_row = [block.moment for block in blocks for _line in block.lines]
        return moments_by_row[y] if y < len(moments_by_row) else None

    def _go_to_moment(self, number: int) -> None:
        self.perform(GO_TO_MOMENT, str(number))
        self.session.changed()
