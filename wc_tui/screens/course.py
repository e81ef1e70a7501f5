"""What the bets and the race share: the cursor on a horse, and hints."""

from collections.abc import Hashable

from textual.binding import Binding

from wc_core.actions import Choice
from wc_core.bots import steady
from wc_core.components import HORSES
from wc_core.view import View
from wc_net.protocol.errors import Code
from wc_net.protocol.messages import Hint
from wc_tui.client import hints
from wc_tui.client.visit import Visit
from wc_tui.drawing import bars, players, talk
from wc_tui.drawing.line import EMPTY, Line, gap, join, text
from wc_tui.screens.table import LESSER_KEYS, TABLE_KEYS, TablePage
from wc_tui.text import wording
from wc_tui.text.i18n import N_
from wc_tui.text.names import player_name
from wc_tui.widgets.commentary_log import CommentaryLog
from wc_tui.widgets.drawing import MIN_WIDTH
from wc_tui.widgets.horse_cards import Purses
from wc_tui.widgets.track import HorseClicked

HORSE_KEYS = (
    Binding("down", "step(1)", N_("horse"), key_display="1-7"),
    Binding("up", "step(-1)"),
    *(Binding(str(digit), f"pick({digit})") for digit in range(10)),
)
COURSE_KEYS = (
    Binding("h", "hint", N_("hint")),
    Binding("h", "no_hints"),
    *TABLE_KEYS,
    Binding("o", "odds", N_("odds or pays")),
    *LESSER_KEYS,
)


def _piece(seat: int) -> Line:
    return players.token(seat).fit(3, "^", f"on {players.colour(seat, on_grass=True)}")


class CoursePage(TablePage):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.horse: int | None = None
        """None after the digit of a horse that cannot be chosen, so that Enter does not play another."""
        self.purses, self.talk = Purses(), CommentaryLog()
        self._suggested_for: Hashable = None
        self._followed: Hint | None = None
        self._with_odds = True

    @property
    def view(self) -> View:
        assert self.scene.view
        return self.scene.view

    @property
    def to_play(self) -> bool:
        return self.table_session.to_play and self.scene is self.table_session.playback.scene

    @property
    def choosing(self) -> bool:
        return self.to_play and bool(self.view.choices)

    @property
    def cursor(self) -> int | None:
        return self.horse if self.choosing else None

    def point_at(self, horse: int | None, chip: int | None = None) -> None:
        self.horse = horse

    def why_not(self, horse: int) -> str:
        raise NotImplementedError

    def call_to_play(self) -> str:
        raise NotImplementedError

    @property
    def with_odds(self) -> bool:
        return self.update.has_odds and self._with_odds

    @property
    def rows_for_a_hint(self) -> int:
        """How many it takes from the body. The talk gives way to it, and then the money."""
        return max(0, len(bars.prompt_lines(self.hint_line(), max(MIN_WIDTH, self.app.size.width))) - 1)

    def show_horses(self) -> None:
        raise NotImplementedError

    def show_body(self) -> None:
        at_table, update = self.table_session, self.update
        if self.choosing and self._suggested_for != (turn := (id(at_table), update.seq)):
            self._suggested_for = turn
            usual: Choice = at_table.suggestion or steady.choose(self.view)
            self.point_at(usual.horse, getattr(usual, "chip", None))
        if (hint := at_table.hint) and hint is not self._followed:
            self._followed = hint
            self.point_at(hint.horse, hint.chip)
        self.show_horses()

    def status(self) -> Line:
        update, status, turn = self.update, self.countdown(), self.view.turn or 0
        if self.to_play:
            name = f"{update.table.seats[turn].name}: " if len(update.mine) > 1 else ""
            return status + _piece(turn) + text(f" {name}{self.call_to_play()} ", "goldink on gold bold")
        if len(update.mine) == 1:
            return status + text(self._("you") + " ", "haze") + _piece(update.mine[0])
        return status if update.mine else status + text(self._("watching") + " ", "haze")

    def hint_line(self) -> Line:
        hint = self.table_session.hint
        if hint is None or hint.horse != self.horse:
            return EMPTY
        said = hints.hint(self.view, self.update.table.seats, hint, covered=self.table_session.covered)
        return join(gap(1) + talk.spoken(self._, each) for each in said)

    def waiting_for(self, doing: str) -> Line:
        seat = self.update.table.seats[self.view.turn or 0]
        note = players.presence(self._, seat)
        return text(" " + self._(doing, name=player_name(seat)), "dim") + text(f" ({note})" if note else "", "bad")

    def ask_for_a_horse(self) -> Line:
        horses = ", ".join(map(str, self._open_horses()))
        return text(" " + self._("Pick a horse: {horses}.", horses=horses), "accent bold")

    def _open_horses(self) -> list[int]:
        return sorted({choice.horse for choice in self.view.choices})

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "step" | "pick" | "no_hints":
                return self.choosing
            case "hint":
                return self.choosing and self.update.has_odds
            case "odds":
                return self.update.has_odds
        return super().check_action(action, parameters)

    def action_step(self, direction: int) -> None:
        horses = self._open_horses()[::direction]
        self.point_at(horses[(horses.index(self.horse) + 1) % len(horses)] if self.horse in horses else horses[0])

    def action_pick(self, horse: int) -> None:
        if horse in self._open_horses():
            self.point_at(horse)
        else:
            self.point_at(None)
            self.session.on_notice(self.why_not(horse) if horse in HORSES else self._("The horses are 1 to 7."))

    def on_horse_clicked(self, event: HorseClicked) -> None:
        if self.choosing:
            self.action_pick(event.horse)
        else:
            self.on_key()

    def action_hint(self) -> None:
        is_asked = self.table_session.ask_hint()
        self.session.on_notice("" if is_asked else self._(wording.HINT_WARNING))

    def action_no_hints(self) -> None:
        self.session.on_notice(wording.refusal(self._, Code.ODDS_OFF))

    def action_odds(self) -> None:
        self._with_odds = not self._with_odds
