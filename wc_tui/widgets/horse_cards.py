"""Provide the widgets for the horse cards in a race, the bet panel, and the players' money."""

from textual import events
from textual.geometry import Size
from textual.message import Message

from wc_core.components import HORSES
from wc_net.protocol.messages import Odds, Update
from wc_tui.drawing import bet_board, cards, players
from wc_tui.drawing.bet_card import BetPanelState
from wc_tui.drawing.course import RaceFrame
from wc_tui.drawing.line import Line, centred
from wc_tui.text.i18n import Translator
from wc_tui.widgets.drawing import Drawing
from wc_tui.widgets.track import HorseClicked

_OddsByHorse = tuple[Odds, ...] | None
_MAX_WIDTH_FOR_LEFT_ALIGNED_MONEY = 100


def _first_visible_horse(height: int, update: Update, cursor: int | None) -> int:
    """Return the horse in the table's first row. In the tutorial, a phone has rows for only some of the horses."""
    yet_to_move = (horse for horse in HORSES if update.view and horse not in update.view.moved)
    horse_to_show = cursor or next(yet_to_move, 1)
    rows_below_heading = height - 1
    first_horse_of_last_page = len(HORSES) - rows_below_heading + 1
    return max(1, min(horse_to_show - 1, first_horse_of_last_page))


def _draw_cards(
    size: Size, _: Translator, update: Update, cursor: int | None, covered: bool, odds: _OddsByHorse, with_odds: bool
) -> list[Line]:
    """Draw the table's heading, and as many of the horses' rows as fit."""
    heading, *rows = cards.draw_card_table(_, update, size.width, cursor, covered, odds, with_odds)
    first_horse = _first_visible_horse(size.height, update, cursor)
    return [heading, *rows[first_horse - 1 :]][: size.height]


def _draw_highlight(size: Size, frame: RaceFrame) -> list[Line]:
    return frame.draw_highlight(size.width, size.height)


class HorseCards(Drawing):
    """The widget with the table of horse cards in a race. It also shows highlights, unless the oval does."""

    def show(self, frame: RaceFrame, odds: _OddsByHorse, with_odds: bool) -> None:
        """Show the cards for one frame of a race. `with_odds` keeps columns for `odds`, which may not have come yet."""
        scene = frame.scene
        self._shown_update = scene.update
        self._selected_horse = frame.cursor
        if scene.banner and scene.runner and not frame.plan.shape:
            self.draw(_draw_highlight, frame)
        else:
            self.draw(_draw_cards, frame.translator, scene.update, frame.cursor, frame.covered, odds, with_odds)

    def on_click(self, event: events.Click) -> None:
        """Post `HorseClicked` for a click on a horse's row."""
        if event.y == 0:
            return
        horse = _first_visible_horse(self.size.height, self._shown_update, self._selected_horse) + event.y - 1
        if horse in HORSES:
            self.post_message(HorseClicked(horse))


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

    def on_click(self, event: events.Click) -> None:
        """Post `ChipClicked` or `HorseClicked` for a click on a chip or a horse."""
        chip = bet_board.chip_at(self._lines(self.drawn_size), event.x, event.y)
        if chip is not None:
            self.post_message(ChipClicked(chip))
        elif horse := bet_board.horse_at(self._betting, self.size.width, self._rows, event.x, event.y):
            self.post_message(HorseClicked(horse))


def _draw_money(size: Size, _: Translator, money: players.MoneyState, rows: int) -> list[Line]:
    """Draw everyone's money in at most `rows` rows, centred on a wide screen."""
    if rows <= 0:
        return []
    lines = list(players.draw_money(_, money, size.width, rows))
    return centred(lines, size.width) if size.width > _MAX_WIDTH_FOR_LEFT_ALIGNED_MONEY else lines


class MoneyPanel(Drawing):
    """The widget that shows every player's money."""

    def show(self, _: Translator, money: players.MoneyState, rows: int) -> None:
        """Show the money in at most `rows` rows."""
        self.draw(_draw_money, _, money, rows)
