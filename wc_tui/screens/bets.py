"""The bet panel."""

from collections.abc import Hashable

from textual.app import ComposeResult
from textual.binding import Binding

from wc_net.protocol.commands import PlaceBet
from wc_tui.client.app_state import AppState
from wc_tui.client.phrase import horse_name, phrase
from wc_tui.drawing import players, purses, talk, touch_bets
from wc_tui.drawing.bet_card import BetPanelState
from wc_tui.drawing.line import EMPTY, Line, gap
from wc_tui.screens.horse_choice import HORSE_KEYS, HorseChoiceScreen
from wc_tui.screens.table import table_bindings
from wc_tui.text.i18n import N_
from wc_tui.text.names import translated_horse_name
from wc_tui.widgets.group import Group
from wc_tui.widgets.horse_cards import BetBoard, ChipClicked

# The money, and a line of commentary or a long prompt.
_ROWS_UNDER_THE_BOARD = 2
_ROWS_FOR_COMMENTARY_AND_MARGINS = 3


class BetsScreen(HorseChoiceScreen):
    """The player picks a horse and a chip, presses Enter, and presses it again to confirm."""

    OWN_KEYS = (
        Binding("enter,y", "confirm", N_("confirm")),
        Binding("enter", "bet", N_("bet")),
        Binding("escape,n,backspace", "cancel", N_("back"), key_display="Esc n"),
        *HORSE_KEYS,
        Binding("c,tab,right", "chip(1)", N_("chip"), key_display="c ←→"),
        Binding("left", "chip(-1)"),
    )
    BINDINGS = table_bindings(OWN_KEYS)
    DEFAULT_CLASSES = "bets"

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._board = BetBoard()
        self._chip = 0
        self._is_confirming = False

    def compose_body(self) -> ComposeResult:
        yield self._board
        yield self.purses
        yield Group(self.commentary, id="talk")

    @property
    def _chip_as_shown(self) -> str | int:
        return "?" if self.table_session.covered else self._chip

    def move_cursor(self, horse: int | None, chip: int | None = None) -> None:
        self.horse = horse
        self._is_confirming = False
        if chip is not None:
            self._chip = chip

    def own_choice(self) -> Hashable:
        return (self.update.seq, self._is_confirming) if self.is_choosing else None

    def why_not(self, horse: int) -> str:
        return self._("You have already backed {horse}.", horse=horse_name(self.view, horse))

    def own_enter_button(self) -> str:
        if self.cursor is None:
            return ""
        line = N_("Confirm {chip} on {horse}") if self._is_confirming else N_("Bet {chip} on {horse}")
        return self._(
            line, chip=self._chip_as_shown, horse=translated_horse_name(self._, self.view.field[self.cursor - 1].name)
        )

    def turn_label(self) -> str:
        return self._("YOUR BET")

    @property
    def _board_rows(self) -> int:
        """The most rows that the board may take. On a phone, a horse to tap matters more than the tutorial's money."""
        takes_all = self.settings.is_touch and self.has_class("coached")
        return self.body_rows if takes_all else self.body_rows - _ROWS_UNDER_THE_BOARD

    @property
    def has_horses_out_of_view(self) -> bool:
        rows = self._board_rows
        return self.settings.is_touch and touch_bets.has_horses_out_of_view(self._panel_state(), self.body_width, rows)

    def _panel_state(self) -> BetPanelState:
        """Gather all that the bet panel is drawn from."""
        table_session = self.table_session
        return BetPanelState(
            self._,
            self.view,
            players.marks_of(self.update.table.seats),
            self.cursor or self.mode.horse_to_look_at(),
            self._chip,
            table_session.covered,
            self.shows_odds,
            table_session.odds,
            self.settings.ascii_only,
            self.settings.is_touch,
        )

    def show_body(self) -> None:
        _ = self._
        self._board.show(self._panel_state(), self._board_rows)
        spare_rows = self.body_rows - self._board.height_at(self.body_width)
        rows_beside_commentary = max(1, spare_rows - _ROWS_FOR_COMMENTARY_AND_MARGINS)
        rows_beside_hint = spare_rows - self.rows_for_a_long_prompt - self.purses.styles.margin.top
        self.purses.show(_, purses.MoneyState.of(self.update, self.view), min(rows_beside_commentary, rows_beside_hint))
        self.commentary.show(_, self.table_session, self.scene.banner)

    def own_prompt(self) -> Line:
        if not self.is_choosing:
            return (
                EMPTY if self.table_session.playback.animating else self.waiting_line(N_("{name} is choosing a bet."))
            )
        if self.horse is None:
            return self.pick_a_horse_line()
        if self._is_confirming:
            line = N_("Bet {chip} on {horse}? It is final. Enter confirms.")
        elif hint := self.hint_line():
            return hint
        else:
            line = N_("Your bet: {chip} on {horse}")
        said = phrase(line, "big", chip=self._chip_as_shown, horse=horse_name(self.view, self.horse))
        return gap(1) + talk.draw_phrase(self._, said)

    def is_own_key_offered(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "bet":
                return self.cursor is not None and not self._is_confirming
            case "confirm" | "cancel":
                return self.is_choosing and self._is_confirming
        return super().is_own_key_offered(action, parameters)

    def on_chip_clicked(self, event: ChipClicked) -> None:
        if self.is_choosing and event.chip in self.view.hand:
            self.move_cursor(self.horse, event.chip)

    def action_chip(self, direction: int) -> None:
        """Move the cursor to the next or the previous chip in the player's hand."""
        hand = sorted(set(self.view.hand), reverse=True)
        index = hand.index(self._chip) if self._chip in hand else 0
        self.move_cursor(self.horse, hand[(index + direction) % len(hand)])

    def action_bet(self) -> None:
        """Ask the player to confirm the bet under the cursor."""
        self._is_confirming = self.was_seen()

    def action_cancel(self) -> None:
        """Go back from confirming a bet to choosing one."""
        self._is_confirming = False

    def action_confirm(self) -> None:
        self.make_final_choice(self._place_bet)

    def _place_bet(self) -> None:
        self._is_confirming = False
        self.table_session.act(PlaceBet(self.update.seq, self.horse or 0, self._chip))
