"""The tutorial's first two lessons, which have pictures. The rest are on the table's own screens."""

from textual.app import ComposeResult
from textual.geometry import Size

from wc_core.components import Card
from wc_tui.client.app_state import AppState
from wc_tui.client.tutorial import Tutorial
from wc_tui.client.tutorial_script import CARD
from wc_tui.drawing import lessons
from wc_tui.drawing.line import Line
from wc_tui.screens.table import TableScreen
from wc_tui.text.i18n import Translator
from wc_tui.widgets.drawing import Drawing


def _finish(size: Size, _: Translator, rows: int, ascii_only: bool) -> list[Line]:
    return lessons.finish(_, size.width, rows, ascii_only=ascii_only)


def _card(size: Size, _: Translator, horse: int, card: Card, rows: int, ascii_only: bool) -> list[Line]:
    return lessons.card(_, horse, card, size.width, rows, ascii_only=ascii_only)


class TutorialPictureScreen(TableScreen):
    """Shows the finish of a race, and then one horse's card."""

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        assert isinstance(state.place, Tutorial)
        self._tutorial = state.place
        self._picture = Drawing()

    def compose_body(self) -> ComposeResult:
        yield self._picture

    def heading(self) -> tuple[str, ...]:
        return (self.update.table.title,)

    def show_body(self) -> None:
        view = self.scene.view
        ascii_only = self.settings.ascii_only
        if view and CARD.horse and not self._tutorial.is_at_the_goal:
            self._picture.draw(_card, self._, CARD.horse, view.field[CARD.horse - 1], self.body_rows, ascii_only)
        else:
            self._picture.draw(_finish, self._, self.body_rows, ascii_only)
