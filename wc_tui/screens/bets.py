"""The bet panel."""

from collections.abc import Hashable

from textual.app import ComposeResult
from textual.binding import Binding

from wc_net.protocol.commands import PlaceBet
from wc_tui.client.phrase import horse_name, phrase
from wc_tui.client.visit import Visit
from wc_tui.drawing import players, talk
from wc_tui.drawing.bet_card import Betting
from wc_tui.drawing.line import EMPTY, Line, gap
from wc_tui.screens.course import COURSE_KEYS, HORSE_KEYS, CoursePage
from wc_tui.screens.table import ANSWER_KEYS
from wc_tui.text.i18n import N_
from wc_tui.text.names import of_horse
from wc_tui.widgets.drawing import MIN_WIDTH
from wc_tui.widgets.group import Group
from wc_tui.widgets.horse_cards import BetBoard, ChipClicked

BET_KEYS = (
    Binding("enter,y", "confirm", N_("confirm")),
    Binding("escape,n,backspace", "think_again", N_("back"), key_display="Esc n"),
    Binding("enter", "bet", N_("bet")),
    *HORSE_KEYS,
    Binding("c,tab,right", "chip(1)", N_("chip"), key_display="c ←→"),
    Binding("left", "chip(-1)"),
)
# The money, and a line of talk or a long prompt.
_UNDER_THE_BOARD = 2
_TALK_AND_MARGINS = 3


class Bets(CoursePage):
    BINDINGS = [*ANSWER_KEYS, *BET_KEYS, *COURSE_KEYS]
    DEFAULT_CLASSES = "bets"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._board = BetBoard()
        self._chip = 0
        self._confirming = False

    def compose_body(self) -> ComposeResult:
        yield from (self._board, self.purses, Group(self.talk, id="talk"))

    def point_at(self, horse: int | None, chip: int | None = None) -> None:
        self.horse, self._confirming = horse, False
        if chip is not None:
            self._chip = chip

    def choice(self) -> Hashable:
        return (self.update.seq, self._confirming) if self.choosing else None

    def why_not(self, horse: int) -> str:
        return self._("You have already backed {horse}.", horse=horse_name(self.view, horse))

    def enter_words(self) -> str:
        if self.cursor is None:
            return ""
        chip, horse = "?" if self.table_session.covered else self._chip, self.view.field[self.cursor - 1].name
        line = N_("Confirm {chip} on {horse}") if self._confirming else N_("Bet {chip} on {horse}")
        return self._(line, chip=chip, horse=of_horse(self._, horse))

    def on_chip_clicked(self, event: ChipClicked) -> None:
        if self.choosing and event.chip in self.view.hand:
            self.point_at(self.horse, event.chip)

    def call_to_play(self) -> str:
        return self._("YOUR BET")

    def spotlight(self) -> int | None:
        return self.cursor

    def show_horses(self) -> None:
        _, view, at_table = self._, self.view, self.table_session
        betting = Betting(
            _,
            view,
            self.spotlight(),
            self._chip,
            at_table.covered,
            self.with_odds,
            at_table.odds,
            self.settings.ascii_only,
        )
        self._board.show(betting, self.rows - _UNDER_THE_BOARD)
        left = self.rows - self._board.height_at(max(MIN_WIDTH, self.app.size.width))
        rows = min(max(1, left - _TALK_AND_MARGINS), left - self.rows_for_a_hint - self.purses.styles.margin.top)
        self.purses.show(_, players.Purses.of(self.update, view), rows)
        self.talk.show(_, at_table, self.scene.banner)

    def prompt(self) -> Line:
        if hold_up := self.hold_up():
            return hold_up
        if not self.choosing:
            return EMPTY if self.table_session.playback.animating else self.waiting_for(N_("{name} is choosing a bet."))
        if self.horse is None:
            return self.ask_for_a_horse()
        if not self._confirming and (hint := self.hint_line()):
            return hint
        line = N_("Your bet: {chip} on {horse}")
        if self._confirming:
            line = N_("Bet {chip} on {horse}? It is final. Enter confirms.")
        chip = "?" if self.table_session.covered else self._chip
        return gap(1) + talk.spoken(self._, phrase(line, "big", chip=chip, horse=horse_name(self.view, self.horse)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "chip":
                return self.choosing
            case "bet":
                return self.choosing and self.horse is not None and not self._confirming
            case "confirm" | "think_again":
                return self.choosing and self._confirming
        return super().check_action(action, parameters)

    def action_chip(self, direction: int) -> None:
        hand = sorted(set(self.view.hand), reverse=True)
        at = hand.index(self._chip) if self._chip in hand else 0
        self.point_at(self.horse, hand[(at + direction) % len(hand)])

    def action_bet(self) -> None:
        self._confirming = self.was_seen()

    def action_think_again(self) -> None:
        self._confirming = False

    def action_confirm(self) -> None:
        def place() -> None:
            self._confirming = False
            self.table_session.act(PlaceBet(self.update.seq, self.horse or 0, self._chip))

        self.commit(place)
