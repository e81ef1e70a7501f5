"""The bet panel."""

from collections.abc import Hashable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size

from wc_net.protocol.commands import PlaceBet
from wc_tui.client.phrase import Phrase, horse_name, phrase
from wc_tui.client.visit import Visit
from wc_tui.drawing import course, stake, talk
from wc_tui.drawing.line import EMPTY, Line, gap
from wc_tui.drawing.stake import Stake
from wc_tui.screens.course import COURSE_KEYS, HORSE_KEYS, CoursePage
from wc_tui.text.i18n import N_, Translator
from wc_tui.widgets.drawing import Drawing
from wc_tui.widgets.group import Group

BET_KEYS = (
    Binding("enter,y", "confirm", N_("confirm")),
    Binding("escape,n,backspace", "think_again", N_("back"), key_display="Esc n"),
    *HORSE_KEYS,
    Binding("c,tab,right", "chip(1)", N_("chip"), key_display="c ←→"),
    Binding("left", "chip(-1)"),
    Binding("enter", "bet", N_("bet")),
)


def _panel(size: Size, _: Translator, shown: Stake, banner: Phrase | None) -> list[Line]:
    return [talk.banner(_, banner, size.width), *stake.panel(_, shown, size.width)]


class Bets(CoursePage):
    BINDINGS = [*BET_KEYS, *COURSE_KEYS]
    DEFAULT_CLASSES = "course bets"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._panel = Drawing("stake")
        self._chip = 0
        self._confirming = False

    def compose_body(self) -> ComposeResult:
        yield self.track
        yield Group(self.cards, self.purses, id="cards")
        yield self._panel
        yield Group(self.talk, id="talk")

    def point_at(self, horse: int | None, chip: int | None = None) -> None:
        self.horse, self._confirming = horse, False
        if chip is not None:
            self._chip = chip

    def choice(self) -> Hashable:
        return (self.update.seq, self._confirming) if self.choosing else None

    def why_not(self, horse: int) -> str:
        return self._("You have already backed {horse}.", horse=horse_name(self.view, horse))

    def call_to_play(self) -> str:
        return self._("YOUR BET")

    def _stake(self) -> Stake:
        return Stake(self.view, self.cursor, self._chip, self.table_session.covered)

    def stake(self) -> tuple[Line, ...]:
        return tuple(stake.terms(self._, self._stake(), "chalk", "haze")) if course.has_oval(*self.app.size) else ()

    def show_body(self) -> None:
        super().show_body()
        self._panel.draw(_panel, self._, self._stake(), self.scene.banner)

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
