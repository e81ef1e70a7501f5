"""The screens for a newcomer who has to knock, or who may be a player coming back."""

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size

from wc_tui.actions import lists
from wc_tui.actions.action import PlayerAction
from wc_tui.client.app_state import AppState
from wc_tui.drawing.line import EMPTY, Line, paragraph
from wc_tui.screens.bindings import bindings_for
from wc_tui.screens.game import GameScreen
from wc_tui.text import wording
from wc_tui.text.i18n import N_
from wc_tui.widgets.choices import Choices
from wc_tui.widgets.drawing import Drawing
from wc_tui.widgets.lines import ListRow, menu_row

_ANSWERS = {action.verb: action for action in lists.IDENTITY_ANSWERS}


def _message(size: Size, words: str) -> list[Line]:
    return [*paragraph(words, size.width, "bold"), EMPTY]


def _note(size: Size, words: str) -> list[Line]:
    return [EMPTY, *paragraph(words, size.width, "dim")]


class KnockingScreen(GameScreen):
    """Tells a newcomer that they are waiting for an operator."""

    BINDINGS = bindings_for((), lists.KNOCKING)
    DEFAULT_CLASSES = "identity"

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._message = Drawing()

    def compose_body(self) -> ComposeResult:
        yield self._message

    def show_body(self) -> None:
        self._message.draw(_message, self._(wording.KNOCKING))


class IsThatYouScreen(GameScreen):
    """Asks a newcomer whether they are the absent player whose name they gave."""

    OWN_KEYS = (Binding("enter", "select", N_("choose")), Binding("down", "step(1)", N_("pick"), key_display="↑↓"))
    BINDINGS = bindings_for(OWN_KEYS, lists.CONFIRMING_IDENTITY)
    DEFAULT_CLASSES = "identity"
    AUTO_FOCUS = "Choices"

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._message = Drawing()
        self._answers = Choices()
        self._note = Drawing()

    def compose_body(self) -> ComposeResult:
        yield self._message
        yield self._answers
        yield self._note

    def own_enter_button(self) -> str:
        picked = self._answers.picked
        return _ANSWERS[picked].label_for(self.state) if picked else ""

    def show_body(self) -> None:
        namesake = self.session.me.namesake if self.session.me else None
        self._message.draw(_message, self._(wording.IS_THAT_YOU, name=namesake))
        # In a browser the likeliest answer is the last, since each chat app has a browser of its own.
        verbs = reversed(_ANSWERS) if self.settings.in_browser else _ANSWERS
        self._answers.show({verb: self._row_for(_ANSWERS[verb]) for verb in verbs})
        self._note.draw(_note, self._(wording.TO_BE_THE_SAME_PLAYER))

    def _row_for(self, action: PlayerAction) -> ListRow:
        return menu_row(action.keys, action.label_for(self.state), is_touch=self.settings.is_touch)

    @on(Choices.OptionSelected)
    def _handle_selection(self, event: Choices.OptionSelected) -> None:
        self.perform(_ANSWERS[event.option_id or ""])
