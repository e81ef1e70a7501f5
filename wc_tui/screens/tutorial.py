"""The tutorial: the real screens, with a coach speaking over them."""

from collections.abc import Hashable

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size

from wc_tui.client.tutorial import STEPS, Tutorial
from wc_tui.client.visit import Visit
from wc_tui.drawing.bars import prompt_lines
from wc_tui.drawing.line import Line, gap, paragraph, tall, text
from wc_tui.screens.bets import BET_KEYS, Bets
from wc_tui.screens.payout import Payout
from wc_tui.screens.race import RACE_KEYS, Race
from wc_tui.screens.table import TablePage
from wc_tui.text.i18n import N_
from wc_tui.widgets.drawing import Drawing
from wc_tui.widgets.key_bar import HELP_AND_LEAVE


def _keys(*choosing: Binding) -> list[BindingType]:
    """Enter comes first, so that a short key bar keeps it."""
    return [
        Binding("enter", "go_on", N_("go on")),
        *(binding for binding in choosing if binding.key.startswith("enter")),
        Binding("z", "end", N_("end the tutorial")),
        *(binding for binding in choosing if not binding.key.startswith("enter")),
        Binding("escape", "end"),
        Binding("p", "payout_table"),
        Binding("s", "app.settings"),
        *HELP_AND_LEAVE,
    ]


def _coach(size: Size, number: int, words: str) -> list[Line]:
    if not words:
        return []
    count = text(f" {number}/{len(STEPS)} ", "goldink bold")
    first, *rest = paragraph(words, min(size.width, 110) - len(count) - 1, "goldink")
    lines = [count + first, *(gap(len(count)) + line for line in rest)]
    return [line.fit(size.width).on("gold") for line in tall(lines, max(3, len(lines)))]


class _Coached(TablePage, inherit_bindings=False):
    """Turns a table's screen into the tutorial's."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        assert isinstance(visit.detour, Tutorial)
        self._tutorial, self._coach = visit.detour, Drawing("coach")

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._coach

    @property
    def _coach_waits(self) -> bool:
        """Whether the coach's words need only be read."""
        step = self._tutorial.step
        return step is not None and step.action is None

    def choice(self) -> Hashable:
        return self._tutorial.step if self._coach_waits else super().choice()

    def show(self) -> None:
        super().show()
        step = self._tutorial.step
        self._coach.draw(_coach, self._tutorial.at + 1, self._(step.words) if step else "")
        # The coach keeps clear of the prompt, unless it is the coach who is to be answered.
        self._coach.styles.margin = (
            0,
            0,
            1 if self._coach_waits else 1 + len(prompt_lines(self.prompt(), self.app.size.width)),
            0,
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._coach_waits if action == "go_on" else super().check_action(action, parameters)

    def action_go_on(self) -> None:
        self.commit(self.visit.end_detour if self._tutorial.step is STEPS[-1] else self._tutorial.advance)

    def action_end(self) -> None:
        self.visit.end_detour()


class TutorialBets(_Coached, Bets):
    BINDINGS = _keys(*BET_KEYS)


class TutorialRace(_Coached, Race):
    BINDINGS = _keys(*RACE_KEYS)


class TutorialPayout(_Coached, Payout):
    BINDINGS = _keys()
