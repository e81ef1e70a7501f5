"""Provide the widgets for the horse cards in a race, the bet panel, and the players' money."""

from textual import events
from textual.geometry import Size
from textual.message import Message

from wc_core.components import HORSES
from wc_net.protocol.messages import Odds, Update
from wc_tui.drawing import bet_board, cards, purses, touch_bets
from wc_tui.drawing.bet_card import BetPanelState
from wc_tui.drawing.line import Line, centred
from wc_tui.drawing.race_frame import RaceFrame
from wc_tui.text.i18n import Translator
from wc_tui.widgets.drawing import Drawing
from wc_tui.widgets.track import HorseClicked

_OddsByHorse = tuple[Odds, ...] | None
_MAX_WIDTH_FOR_LEFT_ALIGNED_MONEY = 100


def _draw_cards(
    size: Size, _: Translator, update: Update, cursor: int | None, covered: bool, odds: _OddsByHorse, with_odds: bool
) -> list[Line]:
    return cards.draw_card_table(_, update, size.width, cursor, covered, odds, with_odds)


class HorseCards(Drawing):
    """The widget with the table of horse cards that goes with the oval."""

    def show(self, frame: RaceFrame) -> None:
        """Show the cards for one frame of a race."""
        update = frame.scene.update
        self.draw(_draw_cards, frame.translator, update, frame.cursor, frame.covered, frame.odds, frame.with_odds)

    def on_click(self, event: events.Click) -> None:
        """Post `HorseClicked` for a click on a horse's row. The first row is the heading."""
        if event.y in HORSES:
            self.post_message(HorseClicked(event.y))


def _draw_bet_panel(size: Size, betting: BetPanelState, rows: int) -> list[Line]:
    return bet_board.draw_bet_panel(betting, size.width, rows)


class ChipClicked(Message):
    """The message that a chip in the player's hand was clicked. `chip` is its number."""

    def __init__(self, chip: int) -> None:
        super().__init__()
        self.chip = chip


class BetBoard(Drawing):
    """The widget with the bet panel: the horses' cards and the betting slip."""

    def show(self, betting: BetPanelState, rows: int) -> None:
        """Show the panel in a layout that takes at most `rows` rows."""
        self._betting = betting
        self._rows = rows
        self.draw(_draw_bet_panel, betting, rows)

    def target_at(self, x: int, y: int) -> tuple[type[ChipClicked | HorseClicked], int] | None:
        """Return the kind of message that a click on this cell posts and the chip's or horse's number, or None."""
        width = self.size.width
        if self._betting.is_touch:
            chip = touch_bets.chip_at(self._betting, width, self._rows, x, y)
        else:
            chip = bet_board.chip_at(self.line_at(y), x)
        if chip is not None:
            return ChipClicked, chip
        horse = bet_board.horse_at(self._betting, width, self._rows, x, y)
        return (HorseClicked, horse) if horse else None

    def on_click(self, event: events.Click) -> None:
        """Post `ChipClicked` or `HorseClicked` for a click on a chip or a horse."""
        if target := self.target_at(event.x, event.y):
            message, number = target
            self.post_message(message(number))


def _draw_money(size: Size, _: Translator, money: purses.MoneyState, rows: int) -> list[Line]:
    """Draw everyone's money in at most `rows` rows, centred on a wide screen."""
    if rows <= 0:
        return []
    lines = list(purses.draw_money(_, money, size.width, rows))
    return centred(lines, size.width) if size.width > _MAX_WIDTH_FOR_LEFT_ALIGNED_MONEY else lines


class MoneyPanel(Drawing):
    """The widget that shows every player's money."""

    def show(self, _: Translator, money: purses.MoneyState, rows: int) -> None:
        """Show the money in at most `rows` rows."""
        self.draw(_draw_money, _, money, rows)
