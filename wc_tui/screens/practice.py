"""A second try at a game: the real screens, with no host behind them."""

from textual.binding import Binding, BindingType

from wc_tui.client.visit import Visit
from wc_tui.drawing.line import Line, text
from wc_tui.screens.bets import BET_KEYS, Bets
from wc_tui.screens.payout import Payout
from wc_tui.screens.race import RACE_KEYS, Race
from wc_tui.screens.table import TablePage
from wc_tui.text.i18n import N_
from wc_tui.widgets.key_bar import HELP_AND_LEAVE

# Not Esc, which takes back a bet that is not yet confirmed: one press too many would lose the try.
_END = Binding("z", "end", N_("back to the review"))
_ADVICE = (Binding("h", "hint", N_("hint")), _END, Binding("o", "odds", N_("odds or pays")))


def _keys(*playing: Binding) -> list[BindingType]:
    return [
        *playing,
        Binding("p", "payout_table"),
        Binding("s", "app.settings"),
        *HELP_AND_LEAVE,
    ]


class _Practising(TablePage, inherit_bindings=False):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        assert visit.practice
        self.practice = visit.practice

    def action_end(self) -> None:
        self.visit.end_practice()


class PracticeBets(_Practising, Bets):
    BINDINGS = _keys(*BET_KEYS, *_ADVICE)


class PracticeRace(_Practising, Race):
    BINDINGS = _keys(*RACE_KEYS, *_ADVICE)


class PracticePayout(_Practising, Payout):
    BINDINGS = _keys(Binding("enter", "go_on", N_("go on")), _END)

    def enter_words(self) -> str:
        return self._("Review") if self.practice.is_over else super().enter_words()

    def prompt(self) -> Line:
        if not self.practice.is_over or self.table_session.playback.animating:
            return super().prompt()
        return text(" " + self.practice.outcome, "accent bold")

    def action_go_on(self) -> None:
        self.commit(self.visit.end_practice if self.practice.is_over else self.table_session.dismiss_payout)
