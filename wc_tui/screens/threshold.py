"""Between the welcome and the lobby: a newcomer who may be someone returning, or who has to knock."""

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size

from wc_tui.client.visit import Visit
from wc_tui.dialogs.dialog import open_dialog
from wc_tui.dialogs.prompt import rejoin_prompt
from wc_tui.drawing import bars
from wc_tui.drawing.line import EMPTY, Line, paragraph
from wc_tui.screens.page import VisitPage
from wc_tui.text import wording
from wc_tui.text.i18n import N_
from wc_tui.widgets.choices import Choices
from wc_tui.widgets.drawing import Drawing
from wc_tui.widgets.key_bar import HELP_AND_LEAVE
from wc_tui.widgets.lines import Row

_ANSWERS = (
    Binding("n", "someone_else", N_("No, I am someone else"), show=False),
    Binding("c", "rejoin", N_("Yes, and I have my code"), show=False),
    Binding("a", "claim", N_("Yes: ask the table to let me in"), show=False),
)


def _words(size: Size, words: str) -> list[Line]:
    return [*paragraph(words, size.width, "bold"), EMPTY]


class _Threshold(VisitPage):
    DEFAULT_CLASSES = "threshold"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.words = Drawing()

    def action_rejoin(self) -> None:
        open_dialog(self.app, rejoin_prompt(self.settings), self.session.rejoin)


class Knocking(_Threshold):
    BINDINGS = [Binding("r", "rejoin", N_("rejoin code")), *HELP_AND_LEAVE]

    def compose_body(self) -> ComposeResult:
        yield self.words

    def show_body(self) -> None:
        self.words.draw(_words, self._(wording.KNOCKING))


class IsThatYou(_Threshold):
    BINDINGS = [
        Binding("enter", "select", N_("choose")),
        Binding("down", "step(1)", N_("pick"), key_display="↑↓"),
        *_ANSWERS,
        *HELP_AND_LEAVE,
    ]
    AUTO_FOCUS = "Choices"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._answers = Choices()

    def compose_body(self) -> ComposeResult:
        yield from (self.words, self._answers)

    def enter_words(self) -> str:
        return next((self._(each.description) for each in _ANSWERS if each.action == self._answers.picked), "")

    def show_body(self) -> None:
        self.words.draw(_words, self._(wording.IS_THAT_YOU, name=self.session.me and self.session.me.namesake))
        self._answers.show({each.action: Row(bars.item, each.key, self._(each.description)) for each in _ANSWERS})

    @on(Choices.OptionSelected)
    async def _chosen(self, event: Choices.OptionSelected) -> None:
        await self.run_action(event.option_id or "")

    def action_someone_else(self) -> None:
        self.session.go_on()

    def action_claim(self) -> None:
        self.session.claim()
