"""Going over a finished game: its report, and every step of it on the real screens."""

from textual.app import ComposeResult
from textual.binding import Binding

from wc_core import review
from wc_core.actions import Choice
from wc_tui.client.game_review import GameReview
from wc_tui.client.visit import Visit
from wc_tui.drawing import report, talk
from wc_tui.drawing.line import Line, gap, text
from wc_tui.screens.bets import Bets
from wc_tui.screens.page import VisitPage
from wc_tui.screens.payout import Payout
from wc_tui.screens.race import Race
from wc_tui.screens.table import TablePage
from wc_tui.text.i18n import N_, Translator
from wc_tui.widgets.key_bar import HELP_AND_LEAVE
from wc_tui.widgets.lines import Lines, Prose
from wc_tui.widgets.scroll import SCROLL_KEYS, Scroll


def _review_of(visit: Visit) -> GameReview:
    assert isinstance(visit.detour, GameReview)
    return visit.detour


def _report(width: int, _: Translator, past: GameReview, seat: int, height: int, _progress: float) -> list[Line]:
    return report.report(_, past, seat, width, height)


class Review(VisitPage):
    BINDINGS = [
        Binding("enter,right", "step_through", N_("replay")),
        Binding("z,escape", "leave_review", N_("back")),
        *(Binding(str(number), f"go({number})", N_("go there"), key_display="1-7") for number in range(1, 8)),
        Binding("t", "try_again", N_("try again")),
        Binding("w", "next_player", N_("next player")),
        *SCROLL_KEYS,
        Binding("s", "app.settings"),
        *HELP_AND_LEAVE,
    ]
    AUTO_FOCUS = "Scroll"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._past, self._report = _review_of(visit), Prose()

    def compose_body(self) -> ComposeResult:
        yield Scroll(self._report)

    def heading(self) -> tuple[str, ...]:
        return (self._("Review"),)

    def follow(self) -> None:
        self._past = _review_of(self.visit)
        super().follow()

    def show_body(self) -> None:
        past = self._past
        self._report.show(Lines(_report, self._, past, past.seat, self.rows, past.progress))

    @property
    def _costliest(self) -> list[int]:
        return review.costliest(self._past.assessments, self._past.seat, 1) if self._past.progress == 1 else []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "go":
            return bool(report.moments(self._past, self._past.seat))
        return action != "try_again" or bool(self._costliest)

    def action_try_again(self) -> None:
        self.visit.try_again(self._past, self._costliest[0])

    def action_step_through(self) -> None:
        self._past.on_track = True

    def action_go(self, number: int) -> None:
        past = self._past
        for at in report.moments(past, past.seat)[number - 1 : number]:
            past.go(at - 1)
            past.on_track = True

    def action_next_player(self) -> None:
        self._past.seat = (self._past.seat + 1) % len(self._past.record.players)

    def action_leave_review(self) -> None:
        self.visit.end_detour()


class _Stepping(TablePage, inherit_bindings=False):
    """Turns a table's screen into the review's."""

    BINDINGS = [
        Binding("enter,right,space,n", "step_on(1)", N_("step"), key_display="Enter →"),
        Binding("r,z,escape", "report", N_("report")),
        Binding("t", "try_again", N_("try again")),
        Binding("b,left,backspace", "step_on(-1)", N_("step back"), key_display="b ←"),
        *(Binding(str(race), f"race({race})", N_("race"), key_display="1-3") for race in (1, 2, 3)),
        Binding("home", "start"),
        Binding("end", "finish"),
        Binding("s", "app.settings"),
        *HELP_AND_LEAVE,
    ]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._past = _review_of(visit)

    def enter_words(self) -> str:
        return ""

    def status(self) -> Line:
        return text(f"{self._past.at + 1}/{len(self._past.steps)} ", "barink")

    def prompt(self) -> Line:
        """What is known about the choice that comes next, or else how the game stands."""
        past, known = self._past, self._past.assessments
        if past.better(past.at + 1):
            return gap(1) + talk.spoken(self._, report.coming_mistake(past, past.at + 1), "bad")
        if past.at >= len(known):
            return text(" " + self._("Working it out:") + f" {past.progress:.0%}", "dim")
        shares = zip(past.record.players, known[past.at].chances, strict=True)
        return text(" " + "  ".join(f"{name} {chance:.0%}" for name, chance in shares), "info")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "try_again":
            return any(isinstance(step[0], Choice) for step in self._past.steps[self._past.at + 1 :][:1])
        if action == "race":
            return not self._past.record.game.sprint
        return super().check_action(action, parameters)

    def action_try_again(self) -> None:
        self.visit.try_again(self._past, self._past.at + 1)

    def action_step_on(self, direction: int) -> None:
        self._past.step(direction)

    def action_race(self, race: int) -> None:
        starts = (at for at, (_, game, _) in enumerate(self._past.steps) if len(game.races) == race)
        self._past.go(next(starts, self._past.at))

    def action_start(self) -> None:
        self._past.go(0)

    def action_finish(self) -> None:
        self._past.go(len(self._past.steps))

    def action_report(self) -> None:
        self._past.on_track = False


class ReviewBets(_Stepping, Bets):
    pass


class ReviewRace(_Stepping, Race):
    pass


class ReviewPayout(_Stepping, Payout):
    pass
