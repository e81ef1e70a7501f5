"""The tutorial: the real screens, with a coach speaking under them."""

from collections.abc import Hashable
from functools import lru_cache

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size

from wc_core.components import Card
from wc_tui.client.tutorial import CARD, STEPS, Step, Tutorial
from wc_tui.client.visit import Visit
from wc_tui.drawing import lessons
from wc_tui.drawing.line import Line, gap, paragraph, tall, text, wrap
from wc_tui.screens.bets import BET_KEYS, Bets
from wc_tui.screens.payout import Payout
from wc_tui.screens.race import RACE_KEYS, Race
from wc_tui.screens.table import TablePage
from wc_tui.text.i18n import N_, Translator
from wc_tui.widgets.drawing import MIN_WIDTH, Drawing
from wc_tui.widgets.group import Group
from wc_tui.widgets.key_bar import HELP_AND_LEAVE

_WIDTH_FOR_A_MARGIN = 60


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


def _speech(_: Translator, width: int, step: Step) -> list[Line]:
    count = text(f" {STEPS.index(step) + 1}/{len(STEPS)}", "goldink bold").fit(7)
    if width < _WIDTH_FOR_A_MARGIN:
        return [gap(1) + line for line in wrap(count.cut(1) + text(_(step.words), "goldink"), width - 2)]
    first, *rest = paragraph(_(step.words), width - len(count) - 1, "goldink")
    return [count + first, *(gap(len(count)) + line for line in rest)]


@lru_cache(maxsize=32)
def _coach_rows(_: Translator, width: int) -> int:
    """Enough for any step, so that nothing jumps."""
    return max(2, *(len(_speech(_, width, step)) for step in STEPS))


def _coach(size: Size, _: Translator, step: Step | None) -> list[Line]:
    lines = tall(_speech(_, size.width, step) if step else (), _coach_rows(_, size.width))
    return [line.fit(size.width).on("gold" if step else "panel") for line in lines]


class _Coached(TablePage, inherit_bindings=False):
    """Turns a table's screen into the tutorial's."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        assert isinstance(visit.detour, Tutorial)
        self._tutorial, self._coach = visit.detour, Drawing("coach")
        self.add_class("coached", update=False)

    def compose(self) -> ComposeResult:
        yield self.title_bar
        with Group(id="body"):
            yield from self.compose_body()
        yield from (self._coach, self.prompt_bar, self.key_bar)

    @property
    def rows(self) -> int:
        return super().rows - _coach_rows(self._, max(MIN_WIDTH, self.app.size.width))

    @property
    def _coach_waits(self) -> bool:
        """Whether the coach's words need only be read."""
        step = self._tutorial.step
        return step is not None and step.action is None

    def choice(self) -> Hashable:
        return self._tutorial.step if self._coach_waits else super().choice()

    def enter_words(self) -> str:
        return "" if self._coach_waits else super().enter_words()

    def prompt(self) -> Line:
        return text(" " + self._("Press Enter to go on."), "accent bold") if self._coach_waits else super().prompt()

    def show(self) -> None:
        super().show()
        self._coach.draw(_coach, self._, self._tutorial.step)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._coach_waits if action == "go_on" else super().check_action(action, parameters)

    def action_go_on(self) -> None:
        self.commit(self.visit.end_detour if self._tutorial.step is STEPS[-1] else self._tutorial.advance)

    def action_end(self) -> None:
        self.visit.end_detour()


def _finish(size: Size, _: Translator, rows: int, ascii_only: bool) -> list[Line]:
    return lessons.finish(_, size.width, rows, ascii_only=ascii_only)


def _card(size: Size, _: Translator, horse: int, card: Card, rows: int, ascii_only: bool) -> list[Line]:
    return lessons.card(_, horse, card, size.width, rows, ascii_only=ascii_only)


class TutorialPicture(_Coached):
    """A race, and then one card, before the whole table."""

    BINDINGS = _keys()

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._picture = Drawing()

    def compose_body(self) -> ComposeResult:
        yield self._picture

    def heading(self) -> tuple[str, ...]:
        return (self.update.table.title,)

    def show_body(self) -> None:
        view, horse = self.scene.view, CARD.horse
        if view and horse and not self._tutorial.is_at_the_goal:
            self._picture.draw(_card, self._, horse, view.field[horse - 1], self.rows, self.settings.ascii_only)
        else:
            self._picture.draw(_finish, self._, self.rows, self.settings.ascii_only)


class TutorialBets(_Coached, Bets):
    BINDINGS = _keys(*BET_KEYS)

    def spotlight(self) -> int | None:
        return super().spotlight() or (self._tutorial.step.horse if self._tutorial.step else None)


class TutorialRace(_Coached, Race):
    BINDINGS = _keys(*RACE_KEYS)


class TutorialPayout(_Coached, Payout):
    BINDINGS = _keys()
